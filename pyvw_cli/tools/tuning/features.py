"""The n-grams and interactions that are worth a trial on some rows."""

import contextlib
import itertools
from collections import Counter
from typing import Any

import numpy as np

from pyvw_cli.options import arguments
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.sources import parsed_jobs
from pyvw_cli.tools.tuning.splits import Split
from pyvw_kernels.records.batch import Example, Segment

_SAMPLE_ROWS = 2000
_MAX_PRODUCTS = 1000  # in an average row; two long texts would make every trial crawl
_RULE_OUT_NGRAMS = {"ngram", "sort_features", "initial_regressor"}
_RULE_OUT_PAIRS = {"quadratic", "cubic", "interactions", "initial_regressor"}


def candidates(rows: Split, options: Options, settled: set[str]) -> list[tuple[str, Any]]:
    """Flags and their values, the most promising first. `settled` flags are not to be searched."""
    sizes, has_values = _namespace_sizes(rows, options)
    ngrams, pairs = [], []
    has_text = any(size >= 2 and letter not in has_values for letter, size in sizes.items())
    if has_text and not settled & _RULE_OUT_NGRAMS:
        ngrams = [("ngram", ["2"]), ("ngram", ["3"])]
    if not settled & _RULE_OUT_PAIRS:
        pairs = [("quadratic", words) for words in _pairs(sizes)]
    return [
        (name, arguments.parse([f"--{name}={word}" for word in words]).given[name])
        for name, words in (*pairs[:1], *ngrams, *pairs[1:])
    ]


def _pairs(sizes: dict[int, float]) -> list[list[str]]:
    """All the pairs that fit together, then each one alone, the smallest first."""
    products = {
        _spelled(a) + _spelled(b): sizes[a] * (sizes[b] if a != b else (sizes[a] + 1) / 2)
        for a, b in itertools.combinations_with_replacement(sorted(sizes), 2)
        if a != b or sizes[a] > 1
    }
    pairs = sorted((p for p in products if products[p] <= _MAX_PRODUCTS), key=products.__getitem__)
    totals = itertools.accumulate(products[pair] for pair in pairs)
    together = pairs[: sum(total <= _MAX_PRODUCTS for total in totals)]
    is_all = len(together) == len(products)
    return [["::"] if is_all else together] * (len(together) > 1) + [[pair] for pair in pairs]


def _spelled(letter: int) -> str:
    return chr(letter) if bytes([letter]).isalnum() or letter == ord(" ") else f"\\x{letter:02x}"


def _namespace_sizes(rows: Split, options: Options) -> tuple[dict[int, float], set[int]]:
    """Each namespace's features in an average row, and the namespaces with values."""
    features, has_values, count = Counter[int](), set[int](), 0
    with contextlib.closing(parsed_jobs(rows.passes(options).next_source(), options)) as jobs:
        for job in jobs:
            taken = min(job.batch.count, _SAMPLE_ROWS - count)
            examples = np.frombuffer(job.batch.examples.first(taken + 1), np.dtype(Example))
            end = examples["first_segment"][-1]
            segments = np.frombuffer(job.batch.segments.first(end + 1), np.dtype(Segment))
            letters = segments["namespace"][:-1]
            sizes = np.bincount(letters, np.diff(segments["first_feature"]))
            features.update(dict(enumerate(sizes.tolist())))
            has_values.update(letters[np.diff(segments["first_value"]) > 0].tolist())
            if (count := count + taken) == _SAMPLE_ROWS:
                break
    return {letter: size / count for letter, size in features.items() if size}, has_values
