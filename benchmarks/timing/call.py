"""Times a call in this process."""

import time
from collections.abc import Callable
from typing import Any

from benchmarks.timing.rounds import Timing


def time_call(work: Callable[..., Any], *arguments: Any) -> Timing:
    seconds: list[float] = []
    recording(work, seconds)(*arguments)
    return Timing(seconds[0])


def recording(work: Callable[..., Any], seconds: list[float]) -> Callable[..., Any]:
    """The same function, which also appends each call's time to `seconds`."""

    def timed(*arguments: Any) -> Any:
        start = time.perf_counter()
        result = work(*arguments)
        seconds.append(time.perf_counter() - start)
        return result

    return timed
