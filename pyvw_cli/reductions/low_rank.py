"""--lrq: quadratic features of low rank."""

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.features import MOST_FEATURES, WILDCARD, interaction_terms
from pyvw_cli.model.model import Model
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import counts_by_namespace, spell
from pyvw_cli.reductions.inner import Layered, pointer
from pyvw_cli.training.progress import Progress
from pyvw_kernels.memory import U32, Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.table import Block

_measure = Kernel("rules.low_rank.measure")


class LowRank(Layered):
    learning, scoring = Kernel("rules.low_rank.learn"), Kernel("rules.low_rank.score_block")

    def __init__(self, options: Options) -> None:
        self._pairs = sorted(set(options.lrq))
        super().__init__(options, max(int(pair[2:]) for pair in self._pairs))
        _check_namespaces(options, {letter for pair in self._pairs for letter in pair[:2]})
        inner = self.inner
        inner.pairs = Span.of(U32, (n for pair in self._pairs for n in (*pair[:2], int(pair[2:]))))
        inner.hash_mask, inner.seed_stride = (1 << options.bit_precision) - 1, self.vw_slot_size
        self._example_count, self._pass_has_ended = 0, False

    def describe(self) -> list[str]:
        pairs = " ".join(map(spell, self._pairs))
        return [f"creating low rank quadratic features for pairs: {pairs}"]

    def learn(self, model: Model, batch: Batch, block: Block, first: int, stop: int) -> int:
        inner = self.inner
        stop = _measure(inner, model.table, batch, block, first, stop)
        if inner.largest > MOST_FEATURES:
            raise DataError(
                f"--lrq gives an example {inner.largest:,} features, "
                f"and the limit is {MOST_FEATURES:,}"
            )
        self.make_room(model, inner.largest)
        self._example_count += self._pass_has_ended  # vw counts a pass's end as an example
        self._pass_has_ended = False
        inner.batch, inner.turn = pointer(batch), self._example_count - first
        reached = super().learn(model, batch, block, first, stop)
        self._example_count += reached - first
        return reached

    def end_pass(self, model: Model, progress: Progress) -> bool:
        self._pass_has_ended = True
        return False

    def notes(self) -> dict[str, int]:
        return {"turn": self._example_count % 2}

    def restore(self, notes: dict[str, str], stored: Options) -> None:
        self._example_count = int(notes.get("turn", 0))


def _check_namespaces(options: Options, paired: set[int]) -> None:
    """The kernel takes a pair's features as they were parsed."""
    if (paired | {WILDCARD}) & set(b"".join(interaction_terms(options))):
        raise UsageError("--lrq cannot share a namespace with -q, --cubic or --interactions")
    grams, limits = (
        counts_by_namespace(options.ngram),
        counts_by_namespace(options.feature_limit, -1),
    )
    changes = {
        "--ngram": any(grams[letter] > 1 for letter in paired),
        "--feature_limit": any(limits[letter] >= 0 for letter in paired),
        "--ignore_linear": paired & set(b"".join(options.ignore_linear)),
        "--sort_features": options.sort_features,
    }
    for flag, is_changed in changes.items():
        if is_changed:
            raise UsageError(f"--lrq cannot share a namespace with {flag}")
