"""A fast stand-in for Vowpal Wabbit. Only the names in `__all__` and `sklearn` are public."""

from pyvw_cli.core.version import __version__ as __version__

__all__ = [
    "DataError",
    "Example",
    "LabelType",
    "PredictionType",
    "Predictor",
    "UsageError",
    "Workspace",
    "load",
]

TYPE_CHECKING = False  # importing `typing` would slow every command
if TYPE_CHECKING:
    from pyvw_cli.api.public import (
        DataError,
        Example,
        LabelType,
        PredictionType,
        Predictor,
        UsageError,
        Workspace,
        load,
    )
else:

    def __getattr__(name):
        """The command line never asks, and so never loads them."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from pyvw_cli.api import public

        return getattr(public, name)
