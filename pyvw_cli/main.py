"""The `pyvw` command: picks a subcommand or the trainer, and turns failures into messages."""

import contextlib
import gc
import importlib
import os
import signal
import sys
from collections.abc import Iterator
from typing import NoReturn

from pyvw_cli.commands import SUBCOMMANDS
from pyvw_cli.core.errors import DataError, UsageError, unknown_option
from pyvw_cli.core.streams import prepare_standard_streams
from pyvw_cli.core.version import __version__


def main() -> NoReturn:
    prepare_standard_streams()
    try:
        with _ending_on_signals():
            _dispatch(sys.argv[1:])
            sys.stdout.flush()
    except DataError as error:
        _fail(str(error), error.exit_code)
    except BrokenPipeError:
        _die_of(signal.SIGPIPE)
    except MemoryError:
        _fail("out of memory", 1)
    except RuntimeError as error:
        if not str(error).startswith(("can't start new thread", "can't allocate")):  # no own class
            raise
        _fail("cannot start a thread: out of memory, or past the limit on processes", 1)
    except OSError as error:
        where = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        _fail(f"{where}{error.strerror or error}", 1)
    if "atexit" not in sys.modules:  # nothing asks to be closed, and unloading takes 3 ms
        sys.stderr.flush()
        os._exit(0)
    sys.exit(0)


def _dispatch(arguments: list[str]) -> None:
    if "_PYVW_COMPLETE" in os.environ:
        typed = os.environ.get("COMP_WORDS", "").split()[1:]
        is_past_first = os.environ.get("COMP_CWORD") != "1"
        importlib.import_module("pyvw_cli.commands.help").complete(
            typed[0] if typed and is_past_first else None
        )
    elif arguments and arguments[0] in SUBCOMMANDS:
        _run_subcommand(arguments[0], arguments[1:])
    elif "--help" in arguments or "-h" in arguments:
        importlib.import_module("pyvw_cli.commands.help").show()
    elif "--version" in arguments:
        print(f"pyvw {__version__}")
    else:
        gc.disable()  # imports make no garbage, and looking for it is a tenth of a small run
        run = importlib.import_module("pyvw_cli.commands.train").run
        gc.freeze()
        gc.enable()
        run(arguments)


def _run_subcommand(name: str, arguments: list[str]) -> None:
    import click

    command = importlib.import_module(f"pyvw_cli.commands.{name}").command
    try:
        with command.make_context(
            f"pyvw {name}", arguments, help_option_names=["-h", "--help"]
        ) as context:
            command.invoke(context)
    except click.exceptions.Exit:
        pass
    except click.NoSuchOption as error:
        known = [flag for option in command.params for flag in option.opts if flag[0] == "-"]
        raise unknown_option(error.option_name, known, f"pyvw {name}") from error
    except click.UsageError as error:
        raise UsageError(f"{error.format_message()}\nsee: pyvw {name} --help") from error
    except click.ClickException as error:
        raise DataError(error.format_message()) from error


@contextlib.contextmanager
def _ending_on_signals() -> Iterator[None]:
    """Unwind, and then die of the signal, even if a library has wrapped its exception."""
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> NoReturn:
        received.append(number)
        raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, interrupt)
    try:
        yield
    finally:
        if received:
            _die_of(received[0])


def _die_of(number: int) -> NoReturn:
    """End as the signal would have, which is how make and shells tell an interrupted job."""
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
    os._exit(128 + number)


def _fail(message: str, exit_code: int) -> NoReturn:
    with contextlib.suppress(OSError):
        print(f"pyvw: error: {message}", file=sys.stderr, flush=True)
        sys.stdout.flush()
    # Threads may still be working ahead in a library, which would abort if Python shut down.
    os._exit(exit_code)
