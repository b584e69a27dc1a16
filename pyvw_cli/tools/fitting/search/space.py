"""Which candidates suit some rows, within a budget of work."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from pyvw_cli.tools.fitting.encoders.binning import Binner
from pyvw_cli.tools.fitting.encoders.crosses import Crosses
from pyvw_cli.tools.fitting.encoders.encoder import Standardiser
from pyvw_cli.tools.fitting.encoders.grams import Grams
from pyvw_cli.tools.fitting.encoders.sparse import FeatureBlock, padded_width
from pyvw_cli.tools.fitting.search import boosting
from pyvw_cli.tools.fitting.search.boosting import BoostedCandidate, TreeSettings
from pyvw_cli.tools.fitting.search.candidate import Candidate, Dataset, Fold
from pyvw_cli.tools.fitting.search.online import Blocks, OnlineCandidate, adagrad, natural_loss

_MAX_WEIGHTS, _MAX_FEATURES = 5_000_000, 2_000_000  # of an encoder
_MAX_OCCURRENCES = 20_000_000  # of an encoder's features, in all the rows
_MAX_PAIRS, _MAX_BINNED = 28, 48
_MIN_ROWS_A_COLUMN = 20
_SHORT_TEXT = 400  # bytes
_TREE_SECONDS = 16.0  # of one core, as `round_seconds` counts them
_MIN_ROUNDS, _MAX_ROUNDS = 30, 400
_ENOUGH_ROWS, _ENOUGH_TEXTS = 8000, 4000  # text candidates are few, and alike on most corpora
# The loss, rate and penalty of each candidate on TF-IDF.
_TEXT_SETTINGS: dict[str, list[tuple[str, float, float]]] = {
    "regression": [("squared", 0.3, 3), ("squared", 0.1, 3)],
    "binary": [("logistic", 2, 0.1), ("hinge", 0.1, 0)],
    "multiclass": [("hinge", 0.1, 0), ("squared", 0.3, 3)],
    "multilabel": [("hinge", 0.5, 3), ("squared", 0.3, 3)],
}


def _has_columns(data: Dataset) -> bool:
    return len(data.rows.bins) + len(data.rows.keys) > 0


def validation_rows(data: Dataset) -> int:
    """Enough to tell the candidates apart, unless that leaves no time to grow trees."""
    if not _has_columns(data):
        return _ENOUGH_TEXTS
    runs = _TREE_SECONDS / (2 * _MAX_ROUNDS * boosting.round_seconds(data, 31))
    return max(min(_ENOUGH_ROWS, int(runs * data.size / 5)), min(data.size // 2, 1000), 1)


def candidates(data: Dataset, binner: Binner, folds: list[Fold]) -> list[Candidate]:
    """In the order to try them. The first is quick, and sound on any rows."""
    words, found = _text_blocks(data), []
    if _has_columns(data):
        first, *others = _on_columns(data, _table_blocks(data, binner, folds[0]), words)
        found = [first, *_on_leaves(data, folds), *others]
    return found + (_on_text(data, words) if words else [])


def _feature_limit(data: Dataset, encoders: int) -> int:
    """Many classes may take more weights, rather than lose common words."""
    width = padded_width(data.target.outputs)
    limit = max(min(_MAX_WEIGHTS // width, _MAX_FEATURES), min(2 * _MAX_WEIGHTS // width, 60_000))
    return max(limit // encoders, 1024)


def _passes(data: Dataset, blocks: Blocks, most: int) -> list[int]:
    """Powers of two, up to about a second's work."""
    features = sum(len(block.rows.ids) for block in blocks.values())
    affordable = 1e9 / (features * (3 + data.target.outputs / 2) + 1)
    return [1 << power for power in range(int(math.log2(min(max(affordable, 4), most))) + 1)]


def _fitted(data: Dataset, grams: list[Grams]) -> Blocks:
    pairs = (encoder.fitted(data.rows) for encoder in grams)
    return {encoder: FeatureBlock(rows, encoder.feature_count) for encoder, rows in pairs}


def _text_blocks(data: Dataset) -> Blocks:
    """TF-IDF of words and their pairs, and of as many sizes of character n-grams as fit."""
    frame, grams = data.rows.frame, []
    # A label of a list usually hangs on a common word, which the full IDF would mute.
    power = 0.5 if data.target.task == "multilabel" else 1.0
    sizes = max(_MAX_OCCURRENCES // (frame.text_bytes + 1), 1)
    shortest, longest = {1: (4, 4), 2: (3, 4), 3: (3, 5), 4: (2, 5)}.get(sizes, (1, 5))
    for text in range(len(frame.texts)):
        limit = _feature_limit(data, len(frame.texts))
        grams.append(Grams(text, "words", 1, 2, power, limit))
        grams.append(Grams(text, "characters", shortest, longest, power, limit))
    return _fitted(data, grams)


def _on_text(data: Dataset, blocks: Blocks) -> list[Candidate]:
    task, passes = data.target.task, _passes(data, blocks, 8)
    found: list[Candidate] = [
        OnlineCandidate(data, "TF-IDF", blocks, adagrad(*setting), passes)
        for setting in _TEXT_SETTINGS[task]
    ]
    if task in ("binary", "multiclass"):
        frame = data.rows.frame
        is_short = frame.text_bytes < _SHORT_TEXT * data.size
        longest = 4 if task == "binary" else 1 + is_short
        limit = _feature_limit(data, len(frame.texts))
        phrases = [Grams(at, "words", 1, longest, 0, limit) for at in range(len(frame.texts))]
        found.append(OnlineCandidate(data, "presence", _fitted(data, phrases), "--nbsvm", [2]))
    return found


def _table_blocks(data: Dataset, binner: Binner, fold: Fold) -> tuple[Blocks, Blocks]:
    """Numbers, their bins and categories; and the pairs that trees find useful."""
    bits = [int(count - 1).bit_length() for count in binner.bin_counts()]
    codes = range(len(bits) + len(data.rows.keys))

    def shift(code: int, kept_bits: int) -> int:
        return max(bits[code] - kept_bits, 0) if code < len(bits) else 0

    # Among many columns and few rows, trees would choose by chance, and so flatter the validation.
    is_scouted = data.size >= _MIN_ROWS_A_COLUMN * min(len(codes), 100)
    gains, pair_gains = (
        boosting.scout(data, fold.training) if is_scouted else (Counter(), Counter())
    )
    ranked = sorted(codes, key=lambda code: -gains[code])
    binned = [code for at, code in enumerate(ranked) if at < _MAX_BINNED or code >= len(bits)]
    singles = {(code, shift(code, kept)) * 2 for code in binned for kept in (2, 4, 6)}
    pairs = [
        *(pair for pair, _ in pair_gains.most_common()),
        *itertools.combinations(sorted(code for code in ranked[:8] if gains[code]), 2),
    ]
    crosses = [(a, shift(a, 3), b, shift(b, 3)) for a, b in dict.fromkeys(pairs)][:_MAX_PAIRS]
    limit = min(_feature_limit(data, 2), 1 << 18)

    def blocks_of(terms: Sequence[tuple[int, ...]]) -> Blocks:
        encoders = [Crosses.of(data.rows, np.array(terms, np.uint32), limit)] if terms else []
        return {encoder: encoder.block(data.rows) for encoder in encoders}

    columns = blocks_of(sorted(singles))
    if bits:
        standardiser = Standardiser.of(data.rows.frame.numbers)
        columns[standardiser] = standardiser.block(data.rows)
    return columns, blocks_of(crosses)


def _on_columns(data: Dataset, table: tuple[Blocks, Blocks], words: Blocks) -> list[Candidate]:
    singles, pairs = table
    loss = natural_loss(data.target.task)
    rate = 0.3 if loss == "squared" else 2
    found: list[Candidate] = []
    for title, blocks, own_rate in [
        ("columns and crosses", singles | pairs | words, rate / 3),
        ("columns and crosses", singles | pairs | words, rate),
        ("columns", singles | words, rate / 2),
    ]:
        flags = adagrad(loss, own_rate, 1)
        found.append(OnlineCandidate(data, title, blocks, flags, _passes(data, blocks, 16)))
    return found


def _on_leaves(data: Dataset, folds: list[Fold]) -> list[Candidate]:
    rate = 0.05 if data.size < 10_000 else 0.1
    wanted = [
        TreeSettings(31, rate, 0.6, 20, 3),
        TreeSettings(6, rate * 1.5, 0.4, 10, 3, 0.8),
        TreeSettings(96, rate, 0.9, 3, 1),
        TreeSettings(24, rate * 1.5, 0.7, 5, 3, extra_trees=True),
    ]
    runs, seconds, found = 0.8 * len(folds) + 1, _TREE_SECONDS, list[Candidate]()
    for settings in wanted:
        cost = runs * boosting.round_seconds(data, settings.num_leaves)
        rounds = min(
            int(seconds / cost), boosting.max_rounds(data, settings.num_leaves), _MAX_ROUNDS
        )
        if not found and rounds < min(100, _MAX_ROUNDS):  # fewer rounds need longer steps
            rounds = min(100, boosting.max_rounds(data, settings.num_leaves))
        if rounds >= (150 if found else _MIN_ROUNDS):
            found.append(
                BoostedCandidate(
                    data,
                    settings._replace(
                        learning_rate=max(settings.learning_rate, min(20 / rounds, 0.3))
                    ),
                    rounds,
                )
            )
            seconds -= rounds * cost
    return found
