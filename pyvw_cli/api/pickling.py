"""A session as plain data: its options, its model's file and its totals."""

import os
import tempfile
from typing import Any

from pyvw_cli.api import arguments
from pyvw_cli.api.session import Session
from pyvw_cli.model import file
from pyvw_cli.options.arguments import parse, unparse
from pyvw_cli.options.declared import Options


def state_of(session: Session) -> dict[str, Any]:
    model = session.model
    options, validation = model.options, session.learner.labels.validation
    with session.lock, tempfile.TemporaryDirectory() as folder:
        # The copy gets all the state that this model has in memory, and no more.
        given, path = options.without("predict_only_model").given, f"{folder}/m"
        lacks_state = {"predict_only_model": True} if not model.is_training else {}
        model.options = Options(given | lacks_state)
        try:
            file.save(model, session.stats, path)
        finally:
            model.options = options
        with open(path, "rb") as saved:
            return {
                "arguments": unparse(arguments.for_copy(options).given | lacks_state),
                "model": saved.read(),
                "rate": model.optimizer.rate,
                "conventions": (validation.saw_zero, validation.saw_signed),
            }


def session_of(state: dict[str, Any], log: list[str] | None = None) -> Session:
    with tempfile.TemporaryDirectory() as folder:
        with open(path := os.path.join(folder, "m"), "wb") as saved:
            saved.write(state["model"])
        session = Session(
            parse([*state["arguments"], "-i", path, "--preserve_performance_counters"]), log
        )
    session.model.optimizer.set_rate(state["rate"])
    validation = session.learner.labels.validation
    validation.saw_zero, validation.saw_signed = state["conventions"]
    return session
