"""Makes the calls that the driver has prepared."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from pyvw_kernels.lang.core import WORD, routine
from pyvw_kernels.memory import CHECKED, Span
from pyvw_kernels.records.calls import Call


@intrinsic
def _invoke(_typing: Any, _code: Any, words: Any) -> Any:
    """In C's convention, a function ignores the words that it does not take."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        result, exception = (cgutils.alloca_once_value(builder, WORD(0)) for _ in range(2))
        given = [result, exception, *cgutils.unpack_tuple(builder, arguments[1])]
        kind = ir.FunctionType(ir.IntType(32), [value.type for value in given])
        status = builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), given)
        if CHECKED:
            with cgutils.if_unlikely(builder, builder.icmp_signed(">", status, status.type(0))):
                context.call_conv.return_user_exc(builder, IndexError)
        return builder.load(result)

    return types.int64(types.int64, words), emit


@routine
def call_each(calls: Span[Call], varying: int) -> int:
    """Returns the last one's result."""
    result = 0
    for index in range(len(calls)):
        call = calls[index]
        w = call.words
        w[call.varying] = varying
        result = _invoke(call.code, (w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7]))
    return result
