"""Makes or loads the model that a run starts from."""

from pyvw_cli.model.model import Model
from pyvw_cli.native import loader
from pyvw_cli.options import rules, statistics
from pyvw_cli.options.classes import AUTO
from pyvw_cli.options.declared import Options
from pyvw_cli.training import trainer as trainers
from pyvw_kernels.records.progress import Tally


def open_model(command: Options) -> tuple[Model, Tally | None]:
    """The model to start from, with its kernels ready, and any figures to go on from."""
    if not command.initial_regressor:
        command = statistics.with_defaults(command)
        if command.classes == AUTO:
            from pyvw_cli.classes.finding import with_classes

            command = with_classes(command)
        if command.feature_mask:
            from pyvw_cli.learners.masked import with_layout_of_mask

            command = with_layout_of_mask(command)
        model = Model(command)
        loader.load(*trainers.units(command))
        model.initialise()
        _set_starting_weights(model)
        model.rule.start(model)
        return model, None
    from pyvw_cli.model.file import ModelFile

    file = ModelFile(command.initial_regressor)
    options = rules.merged(command, file.options)
    rules.check(options)
    model = Model(options)
    loader.load(*trainers.units(options))
    _set_starting_weights(model)
    tally = file.load(model)
    if options.indexing == 0 and file.options.indexing is None and not model.began_in_vw:
        model.move_last_class_first()  # it met neither class 0 nor class K, and counted from 1
    model.rule.start(model)
    return model, tally if options.preserve_performance_counters and model.is_training else None


def _set_starting_weights(model: Model) -> None:
    if model.options.initial_weight or model.options.random_weights or model.options.constant:
        from pyvw_cli.learners.starting import set_weights

        set_weights(model)
