"""The trainer's command line: checks it, and starts the kind of run that it asks for."""

from pyvw_cli.core import messages
from pyvw_cli.options import arguments
from pyvw_cli.tools import training
from pyvw_cli.tools.fitting.signature import is_fitted_file
from pyvw_cli.training.opening import open_model
from pyvw_cli.training.progress import Progress


def run(words: list[str]) -> None:
    command = arguments.parse(words)
    messages.adopt(training.verbosity_of(command))
    if is_fitted_file(command.initial_regressor):
        from pyvw_cli.commands.serve import serve_fitted

        return serve_fitted(command)
    training.check_options(command)
    if command.dry_run:
        return Progress(*open_model(command)).print_settings([])
    if command.is_daemon:
        from pyvw_cli.training.daemon.run import serve

        return serve(command)
    training.check_paths(command)
    if command.audit_regressor:
        from pyvw_cli.training.readable import regressor_audit

        return regressor_audit.run(command)
    training.train(command)
