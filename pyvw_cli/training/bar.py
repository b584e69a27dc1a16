"""The bar that a long run shows on a terminal."""

import contextlib
import math
import os
import sys
import time
from typing import Any

from pyvw_cli.core import messages

_SECONDS_BEFORE_BAR = 1.0


class ProgressBar:
    """Throughput and time left. It appears only on a terminal, and only once a run proves long."""

    def __init__(self, total_bytes: int | None) -> None:
        self._total, self._done = total_bytes, 0
        self._bar: Any = None
        self._showing = contextlib.ExitStack()
        is_wanted = (
            messages.is_reporting() and os.isatty(2) and not (total_bytes is None and os.isatty(0))
        )
        self._due = time.monotonic() + (_SECONDS_BEFORE_BAR if is_wanted else math.inf)

    def advance(self, size: int) -> None:
        self._done += size
        if self._bar is not None:
            self._bar.update(size)
        elif time.monotonic() > self._due:
            from tqdm import tqdm

            self._bar = tqdm(
                total=self._total, initial=self._done, unit="B", unit_scale=True, leave=False
            )
            self._showing.callback(self._bar.close)
            above_bar = messages.writing_with(lambda text: tqdm.write(text, sys.stderr))
            self._showing.enter_context(above_bar)

    def close(self) -> None:
        self._showing.close()
        self._bar = None
