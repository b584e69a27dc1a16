"""The counting pass. Its counts add, so shards may be counted apart."""

import contextlib
from collections import defaultdict

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import Model
from pyvw_cli.readers.features.expander import ExampleError
from pyvw_cli.readers.sources import Job, example_error
from pyvw_cli.reductions.weights import use_huge_pages
from pyvw_kernels.records.features import Features

_count = Kernel("features.counting.count")

_FEATURES_A_PAGE = 1 / 8  # from here on, huge pages are the cheaper way to clear the table


class CountingPass:
    """Adds one reading of the input to the model's counts."""

    def __init__(self, model: Model, *, counts_examples: bool, sums_classes: bool) -> None:
        assert model.statistics
        self._model, self._statistics = model, model.statistics
        self._wanted = counts_examples, sums_classes
        is_second = self._statistics.has_frequencies and not counts_examples
        self._transform = self._statistics.weigh if is_second else self._statistics.merge
        self._features: dict[Job, Features] = defaultdict(Features)
        self._until_dense = len(self._statistics.counts.cells.bytes) / 4096 * _FEATURES_A_PAGE

    def prepare(self, job: Job) -> None:
        """Get the start of a loaded job's batch ready, on any thread."""
        features = self._features[job]
        features.first = features.count = 0
        with contextlib.suppress(ExampleError):  # `add` meets it again, in order
            self._transform(self._model.expand(job.batch, 0), features)

    def add(self, job: Job, count: int) -> None:
        """Count the first `count` examples of a prepared job, once they are validated."""
        statistics, features, at = self._statistics, self._features[job], 0
        while at < count:
            if at == features.first + features.count:
                try:
                    self._transform(self._model.expand(job.batch, at), features)
                except ExampleError as error:
                    raise example_error(job, at, str(error)) from None
            stop = min(features.count, count - at)
            self._expect(features.starts[stop])
            arguments = statistics.counts, self._model.task, statistics.weighing, job.batch
            if (reached := _count(*arguments, features, stop, *self._wanted)) < stop:
                raise example_error(
                    job,
                    at + reached,
                    "--naive_bayes counts features, and one here is negative\n"
                    "add --presence, or use --multinomial or --loss_function logistic",
                )
            at += stop

    def _expect(self, feature_count: int) -> None:
        if 0 <= self._until_dense < feature_count:
            use_huge_pages(
                self._statistics.counts.cells, is_in_use=self._statistics.counts.examples > 0
            )
        self._until_dense -= feature_count

    def finish(self) -> None:
        """Make the model follow its counts."""
        self._features.clear()
        counts_examples, sums_classes = self._wanted
        options, statistics = self._model.options, self._statistics
        has_limits = {"min_df", "max_df"} & options.given.keys()
        if (
            counts_examples
            and not statistics.settle()
            and has_limits
            and statistics.counts.examples
        ):
            raise DataError(
                f"--min_df {options.min_df} and --max_df {options.max_df} leave no feature\n"
                "a whole number counts examples, and one with a point is a fraction of them"
            )
        if sums_classes:
            self._model.optimizer.follow_counts()


def counters(model: Model) -> list[CountingPass]:
    """One for each reading. Only Naive Bayes on TF-IDF takes two: its sums need the frequencies."""
    assert model.statistics
    has_frequencies, has_classes = model.statistics.has_frequencies, model.statistics.counts.classes
    if model.options.get("naive_bayes") and model.options.tfidf:
        stages = [(True, False), (False, True)]
    else:
        stages = [(has_frequencies, has_classes > 0)]
    return [CountingPass(model, counts_examples=one, sums_classes=other) for one, other in stages]
