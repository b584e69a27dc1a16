"""What a daemon writes beside its replies. No failure here may stop it."""

import contextlib

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError
from pyvw_cli.core.files import Output
from pyvw_cli.training.predictions import Writer


def log_error(message: str) -> None:
    with contextlib.suppress(OSError):
        messages.write_line(f"pyvw: error: {message}")


class PredictionLogs:
    """The files of -p and -r. One that fails is given up."""

    def __init__(self, resources: contextlib.ExitStack) -> None:
        self._resources = resources
        self._outputs: dict[str, Output] = {}
        self._failed: list[str] = []

    def open(self, path: str) -> Writer:
        if path not in self._outputs:  # or a new model goes on writing it
            output = Output(path, in_place=True, durable=False)
            self._outputs[path] = self._resources.enter_context(output)
        output = self._outputs[path]

        def write(text: memoryview) -> None:
            if path in self._failed:
                return
            try:
                output.write(text)
            except (DataError, OSError) as error:
                self._failed.append(path)
                log_error(f"{error}; the daemon goes on without {path}")

        return write

    def check(self) -> None:
        if self._failed:
            raise DataError(f"predictions are missing from {' and '.join(self._failed)}")
