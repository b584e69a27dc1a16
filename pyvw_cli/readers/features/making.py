"""Picks the feature steps that a run needs, and imports only those."""

from typing import TYPE_CHECKING

from pyvw_cli.options import statistics
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.features import expander
from pyvw_cli.readers.features.expander import Expander

if TYPE_CHECKING:
    from pyvw_cli.readers.features.weighing import Statistics


def units(options: Options) -> list[str]:
    own = "features.detailed" if options.trims_features else expander.UNIT
    return [own, *statistics.units(options)]


def make_expander(options: Options, room: int) -> Expander:
    if not options.trims_features:
        return Expander(options, room)
    from pyvw_cli.readers.features.detail import DetailedExpander

    return DetailedExpander(options, room)


def make_statistics(options: Options, row_count: int) -> "Statistics | None":
    if not statistics.weighs(options):
        return None
    from pyvw_cli.readers.features.weighing import Statistics

    return Statistics(options, row_count)
