"""The expander for runs that take features out, or must know where each came from."""

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import counts_by_namespace
from pyvw_cli.readers import full_names
from pyvw_cli.readers.features.expander import Expander, interaction_terms
from pyvw_kernels.memory import I64, U8, Span
from pyvw_kernels.records.batch import CONSTANT_NAMESPACE, SLACK
from pyvw_kernels.records.detail import SORTING_KEYS, Detail

_expand = Kernel("features.detailed.expand")
UNIT = _expand.unit

_NO_LIMIT = 1 << 62


class DetailedExpander(Expander):
    """With `traces`, `detail` tells how each of the last call's features was made."""

    def __init__(self, options: Options, room: int, traces: bool = False) -> None:
        super().__init__(options, room)
        limits = counts_by_namespace(options.feature_limit, _NO_LIMIT)
        only_multiplied = b"".join(options.ignore_linear + full_names.interactions(options))
        is_sorted = options.sort_features or options.feature_limit
        self.detail = Detail(
            sorts=options.sort_features,
            hash_mask=(1 << (options.bit_precision if is_sorted else 32)) - 1,
            limits=Span.of(I64, limits),
            is_linear=Span.of(U8, (letter not in only_multiplied for letter in range(256))),
            is_traced=traces,
        )
        if not limits[CONSTANT_NAMESPACE] or CONSTANT_NAMESPACE in only_multiplied:
            self.config.has_constant = False
        self._max_factors = max(map(len, interaction_terms(options)), default=0)

    def _choose_kernel(self) -> tuple[Kernel, tuple[Detail]]:
        detail, size = self.detail, self._features.room + SLACK
        detail.reserve(entries=2 * size, origin_of=size, keys=SORTING_KEYS)
        if detail.is_traced:  # features that are trimmed away have origins too
            detail.reserve(origins=2 * size, prefixes=size * self._max_factors)
        return _expand, (detail,)
