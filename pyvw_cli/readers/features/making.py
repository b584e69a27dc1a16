"""Picks the expander that a run needs."""

from pyvw_cli.options import statistics
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.features import detail, expander
from pyvw_cli.readers.features.detail import DetailedExpander
from pyvw_cli.readers.features.expander import Expander


def units(options: Options) -> list[str]:
    return [detail.UNIT if options.trims_features else expander.UNIT, *statistics.units(options)]


def make_expander(options: Options, room: int) -> Expander:
    return (DetailedExpander if options.trims_features else Expander)(options, room)
