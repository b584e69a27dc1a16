"""The trainer's command line, when -i names a model from `pyvw fit`: only its daemon applies."""

from pyvw_cli.core import messages
from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.tools.fitting.options import prepare
from pyvw_cli.training.daemon import run as daemon
from pyvw_cli.training.daemon.reloading import Reloader

_ACCEPTED = (
    "initial_regressor testonly probabilities daemon port host foreground pid_file port_file "
    "num_children quiet log_level"
)


def serve_fitted(command: Options) -> None:
    path = str(command.initial_regressor)
    if not command.is_daemon:
        raise UsageError(
            f"{path} is a model from pyvw fit, which reads tables and texts\n"
            f"use pyvw predict FILE -i {path}; or eval, fit or --daemon with the same -i"
        )
    if others := sorted(command.given.keys() - _ACCEPTED.split()):
        raise UsageError(f"{DECLARED[others[0]].flag} does not apply to a model from pyvw fit")
    detach = daemon.start(command)
    prepare()
    from pyvw_cli.tools.fitting import file, predicting, serving

    options = predicting.PredictOptions(probabilities=bool(command.get("probabilities")))

    def load(*_unused: object) -> serving.JsonAnswerer:
        return serving.JsonAnswerer(file.load(path), options)

    models = Reloader(path, load, load)
    listening = daemon.listening(
        command, models.answer, models.current.longest_reply, in_events=False
    )
    with listening as (server, address):
        messages.report(address)
        models.start()
        detach()
        server.serve()
