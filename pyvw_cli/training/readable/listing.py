"""A model as text, in the layout of vw's --readable_model and --invert_hash."""

import contextlib
import os
from collections.abc import Iterator

from pyvw_cli.core.files import Output
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.core.pipeline import in_order, make_jobs
from pyvw_cli.model import file
from pyvw_cli.model.header import Header
from pyvw_cli.model.model import Model
from pyvw_cli.options.option import spell
from pyvw_cli.training.readable.buffers import written
from pyvw_cli.training.readable.names import FeatureNames
from pyvw_kernels.records.progress import LossStatistics
from pyvw_kernels.records.readable import Listing, Names, Text

_write_lines = Kernel("readable.listing.write_lines")
_write_rows = Kernel("readable.listing.write_rows")
UNIT = _write_lines.unit

_PIECE_NUMBERS = 1 << 16

# vw's words for the learner's state, in its order.
_TITLES = {
    "initial_t": "initial_t", "weighted_norms": "norm normalizer", "time": "t", "loss": "sum_loss",
    "recent_loss": "sum_loss_since_last_dump", "next_row_weight": "dump_interval",
    "lowest": "min_label", "highest": "max_label", "labelled_weight": "weighted_labeled_examples",
    "label_sum": "weighted_labels", "unlabelled_weight": "weighted_unlabeled_examples",
    "example_count": "example_number", "feature_count": "total_features",
    "norm_weights": "total_weight", "earlier_weight": "sd::oec.weighted_labeled_examples",
    "pass_count": "current_pass", "gravity": "l1_state", "contraction": "l2_state",
}  # fmt: skip


def save(model: Model, stats: LossStatistics, path: str, names: FeatureNames | None = None) -> None:
    can_resume = file.is_resumable(model)
    if not can_resume:
        model.apply_penalties()
    model.optimizer.settle()
    lines = [*header_lines(file.make_header(model))]
    lines += [f":{can_resume:d}"] * model.optimizer.is_linear
    lines += _state_lines(model, stats) if can_resume else []
    has_state = can_resume and model.table.slot_size > 1
    with Output(path, durable=False) as output:
        output.write(os.fsencode("".join(f"{line}\n" for line in lines)))
        _write_weights(model, file.saved_fields(model.optimizer, has_state), names, output)


def header_lines(header: Header) -> Iterator[str]:
    options = header.options
    header.pack()  # for the checksum
    yield from (f"Version {header.version.decode()}", f"Id {options.id or ''}")
    yield from (f"Min label:{header.lowest:g}", f"Max label:{header.highest:g}")
    yield from (f"bits:{options.bit_precision}", f"lda:{options.given.get('lda', 0)}")
    for title, settings in (("ngram", options.ngram), ("skip", options.skips)):
        yield f"{len(settings)} {title}:" + "".join(f"{spell(setting)} " for setting in settings)
    yield from (f"options:{header.option_string()}", f"Checksum: {header.checksum}")


def _state_lines(model: Model, stats: LossStatistics) -> Iterator[str]:
    state = file.learner_state(model, stats)
    for name, title in _TITLES.items():
        values = state[name] if isinstance(state[name], list) else [state[name]]
        for slot, value in enumerate(values):
            suffix = f"_{slot}" * (len(values) > 1)
            yield f"{title}{suffix} {value:{'d' if isinstance(value, int) else 'g'}}"


class _Page:
    def __init__(self) -> None:
        self.records, self.text, self.lines = Text(), Text(), memoryview(b"")


def _write_weights(
    model: Model, fields: list[int], names: FeatureNames | None, output: Output
) -> None:
    bits, write = file.index_bits(model), _write_lines if model.optimizer.is_linear else _write_rows
    listing = Listing(
        index_size=file.record_size(bits, []),
        offset=model.optimizer.listed_offset,
        field_count=len(fields),
        width_bits=model.table.width_bits,
        free_bits=model.weights.free_bits,
        marks_unnamed=names is not None and not file.is_resumable(model),
    )
    index, spelled = (Names(), Text()) if names is None else (names.indexed(), names.text)
    step = max(_PIECE_NUMBERS // len(fields), 1) * file.record_size(bits, fields)
    parts = (
        records[start : start + step]
        for records in file.records(model, fields)
        for start in range(0, len(records), step)
    )

    def take(piece: _Page) -> bool:
        part = next(parts, b"")
        piece.records.reserve(bytes=step)
        piece.records.size = len(part)
        piece.records.bytes.first(len(part))[:] = part
        return len(part) > 0

    def spell_out(piece: _Page) -> None:
        piece.lines = written(write, piece.text, listing, piece.records, index, spelled)

    with contextlib.closing(in_order(make_jobs(_Page), take, spell_out, may_stall=False)) as ready:
        for piece in ready:
            output.write(piece.lines)
