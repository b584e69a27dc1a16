"""Models from `pyvw fit`, on tables in memory."""

import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from pyvw_cli.core import messages
from pyvw_cli.core.errors import require


class Predictor:
    """Threads may share one, and it pickles."""

    def __init__(self, model: Any) -> None:
        self._model = model

    @property
    def columns(self) -> list[str]:
        """Those that the model reads."""
        return list(self._model.schema.names)

    @property
    def classes(self) -> list[str]:
        return list(self._model.target.classes)

    def predict(
        self,
        rows: Any,
        *,
        ids: Sequence[str] = (),
        probabilities: bool = False,
        top: int = 0,
        explain: bool = False,
    ) -> Any:
        """Returns the columns that `pyvw predict` writes, with the same options.

        A pandas data frame gives one with its index, and a list of dicts a list of dicts. Any
        other table that Arrow can take, such as Polars', gives an Arrow table.
        """
        from pyvw_cli.tools.fitting import predicting

        pandas = sys.modules.get("pandas")
        is_list, is_frame = (
            isinstance(rows, list | tuple),
            pandas and isinstance(rows, pandas.DataFrame),
        )
        if is_list and not rows:
            return []
        ids = [ids] if isinstance(ids, str) else ids
        with messages.using(messages.Verbosity(report=False, level="warn")):
            table = _table_of(rows, is_list, bool(is_frame))
            result = predicting.predict(
                self._model, table, ids=ids, probabilities=probabilities, top=top, explain=explain
            )
        if is_frame:
            return result.to_pandas().set_axis(rows.index)
        return result.to_pylist() if is_list else result


def load(path: str | os.PathLike[str]) -> Predictor:
    """Open a model that `pyvw fit` wrote."""
    require("numpy", "fit")  # or Arrow would be loaded without it, for the whole program
    require("pyarrow", "fit")
    from pyvw_cli.tools.fitting import file

    return Predictor(file.load(os.fspath(path)))


def _table_of(rows: Any, is_list: bool, is_frame: bool) -> Any:
    import pyarrow as pa

    if is_frame:
        return pa.table([_column(cells) for _, cells in rows.items()], list(map(str, rows.columns)))
    if not is_list:
        if isinstance(rows, Mapping | str):
            raise TypeError("expected a data frame, or a list of dicts with one for each row")
        return pa.table(rows)
    if not all(isinstance(row, Mapping) for row in rows):
        raise TypeError("each row must be a dict, from a column's name to its value")
    names = list(dict.fromkeys(name for row in rows for name in row))
    return pa.table([_column([row.get(n) for row in rows]) for n in names], list(map(str, names)))


def _column(cells: Any) -> Any:
    import pyarrow as pa

    try:
        return pa.array(cells, from_pandas=True)
    except (pa.ArrowException, OverflowError):  # numbers and text together, as a file may have
        return pa.array([None if _is_missing(cell) else str(cell) for cell in cells], pa.string())


def _is_missing(cell: Any) -> bool:
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "NaT", "<NA>")
