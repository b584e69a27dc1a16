"""Makes or loads the model that a run starts from."""

from typing import TYPE_CHECKING

from pyvw_cli.core.native import loader
from pyvw_cli.model.model import Model
from pyvw_cli.options import rules, statistics
from pyvw_cli.options.classes import AUTO
from pyvw_cli.options.declared import Options
from pyvw_cli.training import trainer as trainers
from pyvw_kernels.records.progress import Tally

if TYPE_CHECKING:
    from pyvw_cli.model.file import ModelFile


def open_model(command: Options) -> tuple[Model, Tally | None]:
    """The model to start from, with its kernels ready, and any figures to go on from."""
    file = None
    if command.initial_regressor:
        from pyvw_cli.model.file import ModelFile

        file = ModelFile(command.initial_regressor)
        options = rules.merged(command, file.options)
        rules.check(options)
    else:
        options = _for_new_model(command)
    model = Model(options)
    loader.load(*trainers.units(options))
    if not file:
        model.initialise()
    _set_starting_weights(model)
    tally = _load(file, model) if file else None
    model.rule.start(model)
    return model, tally


def _for_new_model(command: Options) -> Options:
    """The command line, with what it leaves to the defaults, the data or the mask."""
    options = statistics.with_defaults(command)
    if options.classes == AUTO:
        from pyvw_cli.labels.finding import with_classes

        options = with_classes(options)
    if options.feature_mask:
        from pyvw_cli.reductions.masked import with_layout_of_mask

        options = with_layout_of_mask(options)
    return options


def _load(file: "ModelFile", model: Model) -> Tally | None:
    options, tally = model.options, file.load(model)
    if options.indexing == 0 and file.options.indexing is None and not model.began_in_vw:
        model.move_last_class_first()  # it met neither class 0 nor class K, and counted from 1
    return tally if options.preserve_performance_counters and model.is_training else None


def _set_starting_weights(model: Model) -> None:
    if model.options.initial_weight or model.options.random_weights or model.options.constant:
        from pyvw_cli.reductions.starting import set_weights

        set_weights(model)
