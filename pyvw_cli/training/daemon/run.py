"""A daemon's life: check the options, load the model, listen, serve, save."""

import contextlib
import functools
import os
import signal
import socket
from collections.abc import Callable, Iterator

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.files import Output, check_outputs, descriptor_named
from pyvw_cli.options.classes import AUTO
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.training import predictions
from pyvw_cli.training.daemon import background
from pyvw_cli.training.daemon.answers import Answerer
from pyvw_cli.training.daemon.logs import PredictionLogs, log_error
from pyvw_cli.training.daemon.reloading import Reloader
from pyvw_cli.training.daemon.server import Server
from pyvw_cli.training.opening import open_model

# These need all the input at once, or its end.
_NOT_SERVED = (
    "data", "cache", "cache_file", "kill_cache", "examples", "passes", "holdout_after",
    "save_per_pass", "shuffle", "report", "plot", "audit", "readable_model", "invert_hash",
    "workers", "scheduler",
)  # fmt: skip


def start(command: Options) -> Callable[[], None]:
    """Check the options, and fork. Call the result once ready, to let the parent exit."""
    _check(command)
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)  # the reader of -p may leave
    signal.signal(signal.SIGUSR1, lambda *_: log_error("not reloaded: that needs -t and a file"))
    return (lambda: None) if command.foreground else background.fork()


@contextlib.contextmanager
def listening(
    command: Options,
    answer: Callable[[list[bytes]], list[bytes]],
    longest_reply: int,
    in_events: bool,
) -> Iterator[tuple[Server, str]]:
    """A server that signals stop, and a line that says where it listens."""
    with _listen(command) as listener:
        server = Server(listener, answer, longest_reply, in_events)
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, server.stop)
        host, port = listener.getsockname()[:2]
        for path, content in ((command.pid_file, os.getpid()), (command.port_file, port)):
            if path:
                with Output(path, durable=False) as output:
                    output.write(b"%d\n" % content)
        yield server, f"listening on {host} port {port}"


def serve(command: Options) -> None:
    detach = start(command)
    options, path = command.without("skip_bad_lines"), command.initial_regressor or ""
    with contextlib.ExitStack() as resources:
        logs = PredictionLogs(resources)
        reload = functools.partial(_reloaded, options, logs)
        models = Reloader(path, lambda: Answerer(*open_model(options)), reload)
        longest = models.current.formatter.longest_line
        in_events = models.current.model.label_type.spans_lines
        server, address = resources.enter_context(
            listening(command, models.answer, longest, in_events)
        )
        predictions.send_lines(models.current, logs.open)
        models.current.progress.print_settings([address])
        if command.testonly:
            models.start()
        detach()
        try:
            server.serve()
        finally:
            answerer = models.current
            if command.final_regressor and answerer.has_model:
                answerer.save()
            elif command.final_regressor:
                messages.warn("nothing was learned, so -f was not written")
    answerer.progress.print_summary()
    logs.check()


def _reloaded(options: Options, logs: PredictionLogs, old: Answerer, is_asked: bool) -> Answerer:
    model, path = open_model(options)[0], options.initial_regressor
    if model.is_from_vw and not is_asked:
        raise DataError(f"vw wrote {path}, with no checksum: send SIGUSR1 once it is whole")
    if model.label_type.spans_lines != old.model.label_type.spans_lines:
        raise DataError(f"{path} takes {model.label_type.name}, and the clients send other lines")
    answerer = Answerer(model, old.progress.stats)
    predictions.send_lines(answerer, logs.open)
    return answerer


def _check(command: Options) -> None:
    for name in command.changed(_NOT_SERVED):
        raise UsageError(
            f"{DECLARED[name].flag} cannot be used with a daemon: it reads only its clients\n"
            "train with -f first, then serve the model with -i"
        )
    if command.classes == AUTO and not (command.initial_regressor or command.class_names):
        raise UsageError(
            "a daemon cannot find the classes; give --named_labels, or a model with -i"
        )
    outputs = {
        "-p": command.predictions,
        "-r": command.raw_predictions,
        "--pid_file": command.pid_file,
        "--port_file": command.port_file,
    }
    check_outputs(outputs, [command.initial_regressor, command.feature_mask])
    outputs["-f"] = command.final_regressor  # it may replace -i
    check_outputs(outputs, [])
    for flag in () if command.foreground else ("-p", "-r", "-f"):
        if descriptor_named(outputs[flag] or "") is not None:
            raise UsageError(f"{flag} {outputs[flag]} needs --foreground")


def _listen(options: Options) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in options.host else socket.AF_INET
        address = options.host, options.port
        return socket.create_server(address, family=family, backlog=socket.SOMAXCONN)
    except (OSError, TypeError) as error:  # a host name that cannot be encoded gives the latter
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise DataError(f"cannot listen on {options.host} port {options.port}: {cause}") from None
