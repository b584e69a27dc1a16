"""Fits models in the test's own process, on made-up rows whose truth is known."""

import numpy as np
import pandas as pd
import pyarrow as pa

from pyvw_cli.tools.fitting import file, fitting, predicting
from pyvw_cli.tools.fitting.inputs import reading
from pyvw_cli.tools.fitting.inputs.kinds import KindOptions


def fit(folder, rows, label="y", **options):
    """Returns the model as its file gives it back."""
    rows.to_csv(folder / "train.csv", index=False)
    kinds = {name: options.pop(name) for name in KindOptions._fields if name in options}
    reader = reading.open_new(
        str(folder / "train.csv"), reading.SourceOptions(), KindOptions(label, **kinds)
    )
    model = fitting.fit(reader, fitting.FitOptions(**options), lambda *_: None)
    file.save(model, str(folder / "model"))
    return file.load(str(folder / "model"))


def fit_further(folder, model, rows):
    rows.to_csv(folder / "more.csv", index=False)
    source = reading.SourceOptions()
    opened = reading.open_for(model.schema, str(folder / "more.csv"), source)
    reader = reading.follow(model.schema, opened, source, has_labels=True)
    fitting.fit_further(model, reader, fitting.FitOptions())


def predict(model, rows, **options):
    table = pa.Table.from_pandas(rows, preserve_index=False)
    return pd.DataFrame(predicting.predict(model, table, **options).to_pydict())


def mixed(count, seed=0):
    """Rows, and their log-odds: a cross of two numbers, a category, and one word of a note."""
    lots = np.random.default_rng(seed)
    rows = pd.DataFrame(lots.normal(size=(count, 3)).round(3), columns=["a", "b", "noise"])
    rows["colour"] = lots.choice(["red", "green", "blue", "grey"], count)
    words = lots.choice([f"w{n}" for n in range(30)], (count, 6))
    is_urgent = lots.random(count) < 0.3
    rows["note"] = [
        " ".join([*own, *["urgent"] * int(flag)])
        for own, flag in zip(words, is_urgent, strict=True)
    ]
    odds = (
        1.5 * np.sign(rows["a"] * rows["b"]) + 1.5 * (rows["colour"] == "red") + 2 * is_urgent - 1
    )
    return rows, odds.to_numpy()


def drawn(odds, seed=0):
    return (np.random.default_rng(seed + 99).random(len(odds)) < 1 / (1 + np.exp(-odds))).astype(
        int
    )
