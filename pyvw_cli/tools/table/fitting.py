"""Fits an encoder. The rows wait in a temporary file meanwhile, so a pipe is read only once."""

import tempfile
from collections.abc import Iterable, Iterator
from typing import Any

from pyvw_cli.core.errors import DataError, require
from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.readers.tables.arrow import distinct, pa
from pyvw_cli.tools.table.encoders import FittedEncoder, LabelCodes, OneHot
from pyvw_cli.tools.table.fields import FieldBatch
from pyvw_cli.tools.table.plan import Field

_SIMPLE = {kind.name: kind for kind in (OneHot, LabelCodes)}


def fitted_class(name: str) -> Any:
    if name in _SIMPLE:
        return _SIMPLE[name]
    require("scipy", "table")
    from pyvw_cli.tools.table.embeddings import EMBEDDINGS

    return EMBEDDINGS[name]


class BatchSpool:
    """Rows that can be gone through again."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._sizes: list[int] = []
        self.row_count = 0

    def add(self, rows: FieldBatch) -> None:
        columns = [pa.nulls(rows.size) if column is None else column for column in rows.columns()]
        batch = pa.record_batch(columns, names=[""] * len(columns))
        self._schema = batch.schema
        self._sizes.append(self._file.write(batch.serialize()))
        self.row_count += rows.size

    def __iter__(self) -> Iterator[FieldBatch]:
        self._file.seek(0)
        for size in self._sizes:
            batch = pa.ipc.read_record_batch(pa.py_buffer(self._file.read(size)), self._schema)
            yield FieldBatch.of(None if column.null_count else column for column in batch.columns)


def fit(
    name: str, fields: list[Field], batches: Iterable[FieldBatch], dimensions: int
) -> tuple[FittedEncoder, BatchSpool]:
    kind, spool = fitted_class(name), BatchSpool()
    places = [at for at, field in enumerate(fields) if not field.is_number]
    minimum = {"lsa": 1, "svd": 2, "entropy": 2}.get(name, 0)
    if len(places) < minimum:
        raise DataError(
            f"{name} needs at least {minimum} categorical column(s), and there are {len(places)}\n"
            "name columns of codes in --categorical"
        )

    def with_values(rows: FieldBatch) -> tuple[FieldBatch, list[list[str]]]:
        return rows, [distinct(rows.fields[at])[0] for at in places]

    seen: list[set[str]] = [set() for _ in places]
    for rows, values in map_in_order(with_values, batches):
        spool.add(rows)
        for known, new in zip(seen, values, strict=True):
            known.update(new)
    encoder = kind(fields, [sorted(known - {""}) for known in seen])
    if name not in _SIMPLE:
        encoder.fit(_code_matrix(encoder, spool), dimensions)
    return encoder, spool


def _code_matrix(encoder: FittedEncoder, spool: BatchSpool) -> Any:
    import numpy as np

    from pyvw_cli.tools.table.counting import as_numpy

    with tempfile.TemporaryFile() as file:
        matrix = np.memmap(file, np.int32, "w+", shape=(len(encoder.places), spool.row_count))
    start = 0
    for codes in map_in_order(
        lambda rows: [as_numpy(encoder.codes(at, rows.fields[at])) for at in encoder.places], spool
    ):
        matrix[:, start : start + len(codes[0])] = codes
        start += len(codes[0])
    return np.asarray(matrix)
