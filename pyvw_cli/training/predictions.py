"""Sends a run's predictions to -p and -r."""

from collections.abc import Callable
from contextlib import ExitStack

from pyvw_cli.core.files import Output
from pyvw_cli.labels.formatting import Formatter
from pyvw_cli.training.trainer import Trainer

Writer = Callable[[memoryview], None]


def write_files(trainer: Trainer, outputs: ExitStack) -> list[Output]:
    """Write -p and -r as the trainer goes, until `outputs` closes."""
    files = []

    def open_file(path: str) -> Writer:
        files.append(outputs.enter_context(Output(path, durable=False)))
        return files[-1].write

    send_lines(trainer, open_file)
    return files


def send_lines(trainer: Trainer, writer_for: Callable[[str], Writer]) -> None:
    """Hand the text of -r and of -p to a writer each, which is asked for by the path."""

    def send(write: Writer, is_raw: bool) -> None:
        formatter = Formatter(trainer.model.label_type, is_raw=is_raw)
        trainer.listeners.append(lambda *evaluated: write(formatter.lines(*evaluated)))

    options = trainer.model.options
    for path, is_raw in ((options.raw_predictions, True), (options.predictions, False)):
        if path:
            send(writer_for(path), is_raw)
