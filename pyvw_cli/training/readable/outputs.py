"""Ties --audit, --readable_model and --invert_hash into a run."""

import contextlib

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import Output
from pyvw_cli.core.native import loader
from pyvw_cli.readers.passes import Passes
from pyvw_cli.readers.sources import Job
from pyvw_cli.training.readable import audit, listing, names
from pyvw_cli.training.readable.names import FeatureNames
from pyvw_cli.training.trainer import Trainer


class ReadableOutputs:
    """Names are picked up from the first pass. Only if that reads a cache is the text read too."""

    def __init__(self, trainer: Trainer, passes: Passes, outputs: contextlib.ExitStack) -> None:
        self._trainer, self._passes = trainer, passes
        model, options = trainer.model, trainer.model.options
        if options.invert_hash and passes.is_cached and not options.data and not options.audit:
            raise UsageError("--invert_hash needs the text, as a cache holds no names; add -d")
        loader.load(
            *names.UNITS * bool(options.invert_hash or options.audit),
            *[audit.UNIT] * options.audit,
            *[listing.UNIT] * bool(options.invert_hash or options.readable_model),
        )
        self._names = FeatureNames(options, model.table.row_count) if options.invert_hash else None
        if self._names is not None:
            self._names.fold = model.weights.fold
        self._first_pass, self._on_job = trainer.progress.stats.pass_count, trainer.on_job
        self._auditor: audit.Auditor | None = None
        trainer.on_job = self._watch
        if options.audit:
            self._auditor = audit.Auditor(model, outputs.enter_context(Output("-")))
            outputs.enter_context(self._auditor.catching())
            trainer.listeners.insert(0, self._auditor.end_range)
            # Predictions may go to the same stream, each after its own audit.
            trainer.reports_singly = bool(options.predictions or options.raw_predictions)

    def _watch(self, job: Job) -> None:
        self._on_job(job)
        if self._auditor:
            self._auditor.watch(job)
        is_first_pass = self._trainer.progress.stats.pass_count == self._first_pass
        if self._names is not None and is_first_pass and len(job.batch.words):
            self._names.add(job.batch)

    def save(self) -> None:
        model, stats = self._trainer.model, self._trainer.progress.stats
        if path := model.options.readable_model:
            listing.save(model, stats, path)
        if self._names is not None and (path := model.options.invert_hash):
            if not self._names and self._passes.is_rereadable:
                self._names.read(self._passes.paths)
            listing.save(model, stats, path, self._names)
