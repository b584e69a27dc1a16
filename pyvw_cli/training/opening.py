"""Makes or loads the model that a run starts from."""

from pyvw_cli.model.model import Model
from pyvw_cli.options import rules, statistics
from pyvw_cli.options.classes import AUTO
from pyvw_cli.options.declared import Options
from pyvw_kernels.records.progress import LossStatistics


def open_model(command: Options) -> tuple[Model, LossStatistics | None]:
    """The model to start from, with its kernels ready, and any figures to go on from."""
    if "input_feature_regularizer" in command.given:
        return _with_regularizer(command), None
    if not command.initial_regressor:
        return Model.create(_for_new_model(command)), None
    model = Model.load(command.initial_regressor, command)
    goes_on = model.options.preserve_performance_counters and model.is_training
    return model, model.saved_stats if goes_on else None


def _with_regularizer(command: Options) -> Model:
    """Its file brings options, as a model's does."""
    from pyvw_cli.model.file import ModelFile
    from pyvw_cli.training import regularizers

    source, start = ModelFile(command.get("input_feature_regularizer")), command.initial_regressor
    options = rules.merged(command, source.options)
    model = Model.load(start, options) if start else Model.create(options)
    regularizers.load(model, source)
    return model


def _for_new_model(command: Options) -> Options:
    """The command line, with what it leaves to the defaults, the data or the mask."""
    options = statistics.with_defaults(command)
    if options.classes == AUTO:
        from pyvw_cli.training.classes import with_classes

        options = with_classes(options)
    if options.feature_mask:
        from pyvw_cli.model.mask import with_layout_of_mask

        options = with_layout_of_mask(options)
    return options
