"""Saves and loads models in vw 9's format. docs/formats.md describes the layout."""

import contextlib
import os
import re
import struct
from collections.abc import Iterator
from io import BufferedReader
from typing import Any

from zlib_ng.zlib_ng import crc32

from pyvw_cli.core.errors import DamagedModelError, DataError, UsageError
from pyvw_cli.core.files import Output
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.core.pipeline import in_order, make_jobs
from pyvw_cli.core.streams import InputFile
from pyvw_cli.model import header as headers
from pyvw_cli.model.header import Header, read_exactly
from pyvw_cli.model.state import ModelState
from pyvw_cli.options.classes import with_names
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.options.option import FOR_RESUMING, KEPT, spell
from pyvw_cli.reductions.optimizers.optimizer import WEIGHT, Optimizer
from pyvw_cli.reductions.stack import Stack
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.records.batch import SLACK
from pyvw_kernels.records.optimizers import Normalizer
from pyvw_kernels.records.progress import LossStatistics
from pyvw_kernels.records.table import Transfer

_write_records, _read_records = (
    Kernel("weights.table.write_records"),
    Kernel("weights.table.read_records"),
)
_count_impossible = Kernel("weights.table.count_impossible")

FORMAT_VERSION = 1
# The header's private part: mark, format version, then the size and CRC-32 of all after the header.
_SEAL = struct.Struct("<4sIQI")
_MARK = b"pyvw"
_PIECE_BYTES = 4 << 20

# The learner's state, in file order.
_STATE = (
    ("initial_t", "f"), ("weighted_norms", "d"), ("time", "d"), ("loss", "d"), ("recent_loss", "d"),
    ("next_row_weight", "f"), ("lowest", "f"), ("highest", "f"), ("labelled_weight", "d"),
    ("label_sum", "d"), ("unlabelled_weight", "d"), ("example_count", "Q"), ("feature_count", "Q"),
    ("norm_weights", "d"), ("earlier_weight", "d"), ("pass_count", "Q"), ("gravity", "d"),
    ("contraction", "d"),
)  # fmt: skip
_PER_NORMALIZER = ("weighted_norms", "norm_weights")
_OPTIONS_IN_VW_8 = {"gravity": "l1_state", "contraction": "l2_state"}


class _Piece:
    """A buffer of records."""

    def __init__(self, bits: int, fields: list[int], capacity: int) -> None:
        self.transfer = Transfer(index_size=record_size(bits, []), fields=Span.of(U32, fields))
        self.transfer.records = Span(U8, capacity + SLACK)
        self.first_row = self.size = 0

    def content(self) -> memoryview:
        return self.transfer.records.first(self.size)


def record_size(bits: int, fields: list[int]) -> int:
    return (4 if bits < 31 else 8) + 4 * len(fields)


def index_bits(model: ModelState) -> int:
    return model.options.bit_precision if model.optimizer.is_linear else 64


def make_header(model: ModelState) -> Header:
    least = KEPT if model.options.predict_only_model else FOR_RESUMING
    given = {n: v for n, v in sorted(model.options.given.items()) if DECLARED[n].kept >= least}
    if names := model.options.class_names:
        given = with_names(given, names)
    elif "indexing" in model.label_type.takes and model.first_class_is_known:
        given["indexing"] = model.task.first_class
    if len(model.optimizer.normalizers) > 1 and least == FOR_RESUMING:
        given["per_model_save_load"] = True  # or vw would expect only the first normalizer
    if model.shared.random_state and model.stack.has("is_random"):
        given["random_seed"] = model.shared.random_state % (1 << 64)  # to go on drawing from
    if any(spell(limit).startswith("\\") for limit in model.options.feature_limit):
        given["escaped_limits"] = True  # vw reads no \x20 in this one option
    return Header(Options(given), model.shared.lowest, model.shared.highest, b"")


def is_resumable(model: ModelState) -> bool:
    return model.optimizer.saves_state and not model.options.predict_only_model


def saved_fields(optimizer: Optimizer, can_resume: bool) -> list[int]:
    return list(optimizer.fields) if can_resume or not optimizer.is_linear else [WEIGHT]


def learner_state(model: ModelState, stats: LossStatistics) -> dict[str, Any]:
    shared, optimizer = model.shared, model.optimizer
    normalizers = [optimizer.normalizers[slot] for slot in range(len(optimizer.normalizers))]
    return {
        "initial_t": optimizer.initial_time,
        "weighted_norms": [normalizer.weighted_norm for normalizer in normalizers],
        "norm_weights": [normalizer.weight for normalizer in normalizers],
        "loss": stats.loss.total,
        "recent_loss": stats.recent_loss.total,
        "labelled_weight": stats.loss.weight,
        "earlier_weight": stats.loss.weight - stats.recent_loss.weight,
        "next_row_weight": min(stats.next_row_weight, 3e38),
        **{n: getattr(shared, n) for n in ("time", "lowest", "highest", "gravity", "contraction")},
        **{n: getattr(stats, n) for n in _TALLIED},
    }


_TALLIED = ("label_sum", "unlabelled_weight", "example_count", "feature_count", "pass_count")


def records(model: ModelState, fields: list[int]) -> Iterator[memoryview]:
    """The slots that hold anything, as the file's records, a piece at a time in index order."""
    table, bits = model.table, index_bits(model)
    row_bytes = table.width * record_size(bits, fields)
    step = max(_PIECE_BYTES // row_bytes, 1)
    first_rows = iter(range(0, table.row_count, step))

    def take(piece: _Piece) -> bool:
        piece.first_row = next(first_rows, -1)
        return piece.first_row >= 0

    def gather(piece: _Piece) -> None:
        stop_row = min(piece.first_row + step, table.row_count)
        piece.size = _write_records(table, piece.first_row, stop_row, piece.transfer)
        if _count_impossible(piece.transfer, piece.size):  # no program could load the file
            raise DataError("not saved: the weights overflowed\nlower -l, or rescale the features")

    jobs = make_jobs(lambda: _Piece(bits, fields, step * row_bytes))
    with contextlib.closing(in_order(jobs, take, gather, may_stall=False)) as pieces:
        yield from (piece.content() for piece in pieces if piece.size)


def save(model: ModelState, stats: LossStatistics, path: str) -> None:
    with Output(path) as output:
        write(model, stats, output)


def write(model: ModelState, stats: LossStatistics, output: Output) -> None:
    header, can_resume = make_header(model), is_resumable(model)
    layers = model.stack.layers[::-1]
    start = b"".join(layer.save_state(can_resume) for layer in layers)
    start += bytes([can_resume]) * model.optimizer.is_linear
    model.optimizer.settle()
    if can_resume:
        state = learner_state(model, stats)
        for name, code in _STATE:
            values = state[name] if name in _PER_NORMALIZER else [state[name]]
            start += struct.pack(f"<{len(values)}{code}", *values)
    else:
        model.apply_penalties()

    def body() -> Iterator[bytes | memoryview]:
        yield from model.statistics.section() if model.statistics else ()
        yield start
        yield from records(model, saved_fields(model.optimizer, can_resume))

    def sealed(size: int, checksum: int) -> bytes:
        notes = f"negative_label={model.task.negative_label!r}" * model.negative_label_is_known
        for layer in layers:
            notes += "".join(f" {name}={value}" for name, value in layer.notes().items())
        if model.began_in_vw and model.options.classes and not model.first_class_is_known:
            notes += " began_in_vw=1"
        if weights := header.options.classweight:
            notes += f" classweight={os.fsencode(','.join(weights)).hex()}"
        header.private = _SEAL.pack(_MARK, FORMAT_VERSION, size, checksum) + notes.encode()
        return header.pack()

    # The header holds the body's checksum. A file gets it last, and a stream by a dry run.
    size, checksum = 0, crc32(header.version)
    if not output.in_place:
        output.write(sealed(0, 0))
    for piece in body():
        size, checksum = size + len(piece), crc32(piece, checksum)
        if not output.in_place:
            output.write(piece)
            output.start_syncing()
    output.write(sealed(size, checksum), None if output.in_place else 0)
    for piece in body() if output.in_place else ():
        output.write(piece)


class ModelFile:
    """Opening reads the header, whose options say what model to make. `load` then fills that."""

    def __init__(self, path: str, file: BufferedReader | None = None) -> None:
        self._path = path
        self._file = file or BufferedReader(InputFile(path))
        with self._naming_errors():
            self._header = headers.read(self._file)
        self.options = self._header.options
        self.label_range = self._header.lowest, self._header.highest
        if note := re.search(rb" classweight=((?:[0-9a-f]{2})+)", self._header.private):
            self.options.given["classweight"] = (os.fsdecode(bytes.fromhex(note[1].decode())),)
        self._size, self._checksum = 0, crc32(self._header.version)

    @contextlib.contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except (DamagedModelError, UsageError) as error:
            self._file.close()
            raise DataError(f"cannot load the model {self._path}: {error}") from None

    def load(self, model: ModelState) -> LossStatistics:
        """Returns the progress figures that the model was saved with."""
        header, stats = self._header, LossStatistics()
        with self._naming_errors(), self._file:
            seal = self._read_private(model)
            if model.statistics:
                model.statistics.read_section(self._read)
            version = tuple(map(int, header.version.split(b".")))
            for layer in reversed(model.stack.layers):
                layer.stored = self.options
                layer.load_state(self._read, version)
            self.can_resume = can_resume = model.optimizer.is_linear and self._read(1) != b"\0"
            # The command line may have chosen another optimizer than the file's.
            writer = Stack(Options(self.options.given | {"testonly": True})).optimizer
            if can_resume and writer.options.is_batch:
                raise DamagedModelError("it holds regularizers, for --input_feature_regularizer")
            if can_resume:
                self._read_state(model, stats, len(writer.normalizers))
            self._read_weights(model, saved_fields(writer, can_resume))
            if seal and seal != (self._size, self._checksum):
                raise DamagedModelError(
                    "it is cut short" if self._size < seal[0] else "it is damaged"
                )
        model.set_range(*self.label_range)
        if not model.is_training and model.table.slot_size == 1:
            model.apply_penalties()
        return stats

    def read_rest(self) -> bytes:
        """All after the header, for a file that is no model."""
        with self._file:
            return self._file.read()

    def _read_private(self, model: ModelState) -> tuple[int, int] | None:
        private = self._header.private
        model.is_from_vw = model.began_in_vw = not private.startswith(_MARK)
        if model.is_from_vw:
            self._restore(model, {})
            return None
        _, version, size, checksum = _SEAL.unpack_from(private.ljust(_SEAL.size))
        if version > FORMAT_VERSION:
            raise DamagedModelError("a later version of pyvw wrote it")
        notes = dict(note.split("=") for note in private[_SEAL.size :].decode().split())
        self._restore(model, notes)
        model.began_in_vw = "began_in_vw" in notes
        if "negative_label" in notes:
            model.task.negative_label = float(notes["negative_label"])
            model.negative_label_is_known = True
        return size, checksum

    def _restore(self, model: ModelState, notes: dict[str, str]) -> None:
        if "random_seed" not in model.options.given and not model.options.random_weights:
            # Early models of format 1 have the state as a note.
            model.seed(int(notes.get("random_state", self.options.random_seed)))
        for layer in model.stack.layers:
            layer.restore(notes)

    def _read(self, size: int) -> bytes:
        return self._counted(read_exactly(self._file, size))

    def _counted(self, content: Any) -> Any:
        self._size, self._checksum = self._size + len(content), crc32(content, self._checksum)
        return content

    def _read_state(self, model: ModelState, stats: LossStatistics, copies: int) -> None:
        optimizer, state = model.optimizer, dict[str, Any]()
        normalizers = copies if self.options.per_model_save_load else 1
        if self._header.version.startswith(b"8."):
            state |= {name: self.options.get(option) for name, option in _OPTIONS_IN_VW_8.items()}
        for name, code in [field for field in _STATE if field[0] not in state]:
            layout = struct.Struct(f"<{normalizers if name in _PER_NORMALIZER else 1}{code}")
            values = layout.unpack(self._read(layout.size))
            state[name] = values if name in _PER_NORMALIZER else values[0]
        pairs = zip(state["weighted_norms"], state["norm_weights"], strict=True)
        for slot, pair in zip(range(len(optimizer.normalizers)), pairs, strict=False):
            optimizer.normalizers[slot] = Normalizer(*pair)
        model.shared.time = state["time"]
        for name, option in _OPTIONS_IN_VW_8.items():
            setattr(model.shared, name, model.options.given.get(option, state[name]))
        for name in (*_TALLIED, "next_row_weight"):
            setattr(stats, name, state[name])
        stats.loss.total, stats.loss.weight = state["loss"], state["labelled_weight"]
        stats.recent_loss.total = state["recent_loss"]
        stats.recent_loss.weight = state["labelled_weight"] - state["earlier_weight"]

    def _read_weights(self, model: ModelState, fields: list[int]) -> None:
        bits, start = index_bits(model), self._size
        size = record_size(bits, fields)
        capacity = _PIECE_BYTES // 4 // size * size
        file_size = os.fstat(self._file.fileno()).st_size
        model.weights.expect_rows(file_size // size // model.table.width)

        def take(piece: _Piece) -> bool:
            piece.size = self._file.readinto(piece.transfer.records.first(capacity))
            return len(self._counted(piece.content())) > 0

        jobs = make_jobs(lambda: _Piece(bits, fields, capacity))
        with contextlib.closing(in_order(jobs, take, lambda _: None, may_stall=True)) as pieces:
            for piece in pieces:
                count, rest = divmod(piece.size, size)
                if rest:
                    raise DamagedModelError("it is cut short or damaged")
                if _read_records(model.table, piece.transfer, count) < count:
                    raise DamagedModelError("it is damaged: a weight is impossible")
        model.weights.expect_rows(0)
        has_every_row = model.is_from_vw and not model.optimizer.is_linear
        if has_every_row and self._size - start != model.table.row_count * size:
            raise DamagedModelError("it is cut short or damaged")
