"""`--classweight balanced`: counts the classes, and gives each the same total weight."""

import os
from collections import Counter

import numpy as np

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.options.classes import BALANCED
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.sources import TextSource, parsed_jobs
from pyvw_cli.training.opening import open_model
from pyvw_kernels.records.batch import LABELLED, Example


def with_balanced_weights(command: Options, paths: list[str]) -> Options:
    """The command with scikit-learn's weights spelled out. The paths must be rereadable."""
    if command.classweight != (BALANCED,):
        raise UsageError(f"--classweight {BALANCED} takes no other weights beside it")
    plain = Options(command.given | {"classweight": ("1:1",), "data": tuple(paths)})
    if command.testonly:
        return Options(command.given | {"classweight": plain.classweight})
    options = open_model(plain)[0].options
    totals, names = _class_totals(options, paths), options.class_names
    if len(totals) < 2:
        raise DataError(f"--classweight {BALANCED} needs labelled rows of two classes or more")

    def spelled(label: int) -> str:
        is_named = 0 < label <= len(names) and b"," not in names[label - 1]
        return os.fsdecode(names[label - 1]) if is_named else str(label)

    mean = totals.total() / len(totals)
    pairs = [f"{spelled(label)}:{mean / totals[label]:.7g}" for label in sorted(totals)]
    return Options(command.given | {"classweight": (",".join(pairs),)})


def _class_totals(options: Options, paths: list[str]) -> Counter[int]:
    totals = Counter[int]()
    for job in parsed_jobs(TextSource(paths, options), options):
        rows = np.frombuffer(job.batch.examples.first(job.batch.count), Example)
        rows = rows[(rows["role"] == LABELLED) & (rows["weight"] > 0)]
        labels, ids = np.unique(rows["label"], return_inverse=True)
        if options.classes:  # the run itself names any other label, or skips it
            is_class = (labels >= bool(options.class_names)) & (labels <= options.classes)
        elif (labels % 1).any() or len({*totals, *labels.tolist()}) > 2:
            raise DataError(f"--classweight {BALANCED} needs two classes, or else --oaa")
        else:
            is_class = np.ones(len(labels), bool)
        sums = np.bincount(ids, rows["weight"])[is_class].tolist()
        totals.update(dict(zip(map(int, labels[is_class]), sums, strict=True)))
    return totals
