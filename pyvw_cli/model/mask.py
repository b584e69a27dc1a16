"""--feature_mask: reads the model whose zeros must stay."""

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.file import ModelFile
from pyvw_cli.model.state import ModelState
from pyvw_cli.options import rules
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.reductions.feature_mask import FeatureMask

_copy_mask = Kernel("weights.starting.copy_mask")

_LAYOUT = ("bit_precision", "hash", "hash_seed", "indexing")
_FEATURES = DECLARED["quadratic"].section


def with_layout_of_mask(command: Options) -> Options:
    """The command line's options, over those that make the mask's features and place them."""
    assert command.feature_mask
    stored = ModelFile(command.feature_mask).options.given
    replaced = {DECLARED[name].family for name in command.given} - {""}
    inherited = {
        name: value
        for name, value in stored.items()
        if name in _LAYOUT
        or (DECLARED[name].section == _FEATURES and DECLARED[name].family not in replaced)
    }
    options = Options(inherited | command.given)
    rules.check(options)
    return options


def load(model: ModelState) -> None:
    """Without -i, the mask is also the model to start from."""
    path = model.options.feature_mask
    assert path
    file = ModelFile(path)
    source = ModelState(Options(file.options.given | {"testonly": True}))
    _check_layout(source, model)
    file.load(source)
    is_start = not model.options.initial_regressor
    if is_start and (type(source.optimizer) is type(model.optimizer) or not file.can_resume):
        ModelFile(path).load(model)
        model.apply_penalties()
    layer = next(layer for layer in model.stack.layers if isinstance(layer, FeatureMask))
    _copy_mask(source.table, model.table, layer.mask, is_start)


def _check_layout(source: ModelState, model: ModelState) -> None:
    for name in _LAYOUT:
        theirs, ours = source.options.get(name), model.options.get(name)
        if theirs != ours and None not in (theirs, ours):
            raise UsageError(f"--feature_mask was trained with --{name} {theirs}, not {ours}")
    if (source.task.classes, source.table.width) != (model.task.classes, model.table.width):
        raise UsageError(
            "--feature_mask needs a model with as many classes and weights as this one"
        )
