"""--feature_mask: only the weights that are not zero in another model may change."""

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.file import ModelFile
from pyvw_cli.model.model import Model
from pyvw_cli.options import rules
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.reductions.inner import Wrapper
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.table import Block

_copy_mask = Kernel("starting.copy_mask")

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


class Masked(Wrapper):
    learning = Kernel("rules.masked.learn")

    def start(self, model: Model) -> None:
        """Without -i, the mask is also the model to start from."""
        super().start(model)
        path = self.options.feature_mask
        assert path
        file = ModelFile(path)
        source = Model(Options(file.options.given | {"testonly": True}))
        _check_layout(source, model)
        file.load(source)
        is_start = not self.options.initial_regressor
        if is_start and source.rule.fields is None:
            ModelFile(path).load(model)
            model.apply_penalties()
        table = model.table
        self.inner.mask = Span(U8, (table.row_count + 2) * table.width)
        _copy_mask(source.table, table, self.inner.mask, is_start)

    def learn(self, model: Model, batch: Batch, block: Block, first: int, stop: int) -> int:
        self.make_room(model, block.starts[stop] - block.starts[first])
        return super().learn(model, batch, block, first, stop)


def _check_layout(source: Model, model: Model) -> None:
    for name in _LAYOUT:
        theirs, ours = getattr(source.options, name), getattr(model.options, name)
        if theirs != ours and None not in (theirs, ours):
            raise UsageError(f"--feature_mask was trained with --{name} {theirs}, not {ours}")
    if (source.task.classes, source.table.width) != (model.task.classes, model.table.width):
        raise UsageError("--feature_mask needs a linear model with as many classes as this one")
