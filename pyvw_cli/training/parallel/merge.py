"""Combines model files, holding one table at a time."""

from typing import Any

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.model import file
from pyvw_cli.model.file import ModelFile
from pyvw_cli.model.model import Model
from pyvw_cli.options import statistics
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.options.option import KEPT, spell
from pyvw_cli.reductions.optimizers.gd import GRADIENTS, SCALE
from pyvw_cli.training.parallel import counts, sparse, state
from pyvw_kernels.records.progress import LossStatistics

_FREE = ("id", "min_prediction", "max_prediction")  # they do not change what a weight means
_STORED_BY_VW = ("link", "binary")  # of the options about the loss


def merge(paths: list[str], output: str) -> None:
    """The first model's options, such as its learning rate, go into the result."""
    total, total_share, stats = sparse.Sparse(), 0.0, LossStatistics()
    first, merged, counted = None, None, None
    negatives: dict[float, str] = {}  # each label for the negative class, and a model that has it
    for path in paths:
        model, own_stats, can_resume = _load(path, output)
        meaning = _meaning(model, can_resume)
        first = first or meaning
        _check_agreement(paths[0], first, path, meaning)
        if (negative := _negative_label(model, own_stats)) is not None:
            negatives.setdefault(negative, path)
        if negatives.keys() >= {0, -1}:
            raise DataError(
                f"the models disagree on the negative label: {negatives[-1]} learned -1, and "
                f"{negatives[0]} learned 0\nwrite the labels in one way, and train again"
            )
        is_adaptive = can_resume and model.optimizer.is_adaptive
        share = 0 if is_adaptive else _share(model, own_stats, can_resume)
        if statistics.counts_first(model.options):
            own_counts = counts.pack(counts.of(model))
            counted = counts.add(counted, own_counts) if counted else own_counts
        if (is_adaptive or share) and model.optimizer.has_update_rule:
            total = sparse.average(total, sparse.take(model, {}, share))
        total_share += share
        state.add_stats(stats, own_stats)
        model.forget_weights()
        if merged is None:
            merged = model
        else:
            if model.negative_label_is_known:
                merged.task.negative_label = model.task.negative_label
                merged.negative_label_is_known = True
            fresh = state.of_learner(Model(model.options))
            state.add_learning(merged, fresh, state.of_learner(model))
    assert merged
    if total_share:
        sparse.dilute(total, total_share)
    if counted:
        counts.follow(merged, counted)
    sparse.put(total, merged)
    file.save(merged, stats, output)


def _negative_label(model: Model, stats: LossStatistics) -> float | None:
    """Where labels were learned as numbers, only their range tells."""
    if model.negative_label_is_known:
        return model.task.negative_label
    is_all_ones = 0 < stats.loss.weight == stats.label_sum  # a range always includes 0
    if model.options.classes or model.shared.highest != 1 or is_all_ones:
        return None
    return model.shared.lowest


def _share(model: Model, stats: LossStatistics, can_resume: bool) -> float:
    """A model's weight in the mean, where no accumulator gives one for each feature."""
    if not can_resume:  # it has no record of what it learned from
        return 1
    return stats.loss.weight or model.shared.time - model.optimizer.initial_time


def _load(path: str, output: str) -> tuple[Model, LossStatistics, bool]:
    source = ModelFile(path)
    sparse.check_mergeable(options := source.options)
    if flags := statistics.final_flags(options):
        raise UsageError(
            f"models trained with {flags} cannot be merged: each rests on its own counts\n"
            "train one on all the data, with --workers"
        )
    model = Model(Options(options.given | {"final_regressor": output}))
    stats = source.load(model)
    if model.optimizer.saves_state and not source.can_resume:
        model.options.given["predict_only_model"] = True
    return model, stats, source.can_resume


def _meaning(model: Model, can_resume: bool) -> dict[str, Any]:
    """The options that two models must share for their weights to be averaged."""
    options = model.options
    meaning = {
        name: options.get(name)
        for name, option in DECLARED.items()
        if option.kept >= KEPT
        and name not in _FREE
        and not (
            model.is_from_vw
            and option.section == DECLARED["loss_function"].section
            and name not in (*_STORED_BY_VW, *options.given)
        )
    }
    for name in ("quadratic", "cubic", "interactions"):
        meaning[name] = tuple(sorted(meaning[name]))
    meaning |= {"indexing": model.task.first_class, "predict_only_model": not can_resume}
    if can_resume:
        meaning["adaptive"] = GRADIENTS in model.optimizer.fields
        meaning["normalized"] = SCALE in model.optimizer.fields
    return meaning


def _check_agreement(
    path: str, meaning: dict[str, Any], other_path: str, other: dict[str, Any]
) -> None:
    for name, value in meaning.items():
        if other.get(name, value) != value:
            raise DataError(
                f"the models disagree on {DECLARED[name].flag}: {path} has {_spelled(value)}, "
                f"and {other_path} has {_spelled(other[name])}"
            )


def _spelled(value: Any) -> str:
    if value is None or value == () or isinstance(value, bool):
        return "it on" if value else "it off"
    return " ".join(map(spell, value if isinstance(value, tuple) else [value]))[:200]
