"""The parts of a fitted model against independent twins, and its file."""

import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from fitting import mixed, predict
from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.arrow import column_of
from pyvw_cli.tools.fitting import file
from pyvw_cli.tools.fitting.encoders.binning import Binned, edges_of, find_bins
from pyvw_cli.tools.fitting.encoders.grams import Grams
from pyvw_cli.tools.fitting.inputs.frame import Frame
from pyvw_cli.tools.fitting.inputs.kinds import KindOptions
from pyvw_cli.tools.fitting.inputs.reading import SourceOptions, open_new
from pyvw_cli.tools.fitting.inputs.target import FitTarget, LabelCounter
from pyvw_cli.tools.fitting.model import linear_scores
from pyvw_cli.tools.fitting.search import boosting
from pyvw_cli.tools.fitting.search.blending import fit_blend
from pyvw_cli.tools.fitting.search.candidate import Dataset
from support import ROOT

STORED = ROOT / "tests" / "fixtures" / "fitted-v1.model"
LOTS = np.random.default_rng(0)


def binned(count, numbers=(), texts=()):
    numbers, keys = np.array(numbers).reshape(-1, count), np.empty((0, count), np.uint32)
    frame = Frame(numbers, keys, list(texts), None, np.ones(count, np.float32), np.zeros(count))
    edges = np.array([edges_of(values) for values in numbers]).reshape(-1, 255)
    return Binned(frame, find_bins(numbers, edges), keys)


def test_bins_are_numpys_and_a_common_value_takes_only_one():
    values = np.concatenate([np.zeros(9000), LOTS.lognormal(size=1000), [np.nan]])
    edges = edges_of(values)
    bins = find_bins(values[None], edges[None])[0]
    assert list(bins[:-1]) == list(np.searchsorted(edges, values[:-1], "right")) and bins[-1] == 0
    assert len(set(bins)) > 240


@pytest.mark.parametrize(
    ("unit", "analyzer", "sizes"), [("words", "word", (1, 3)), ("characters", "char", (2, 5))]
)
def test_tfidf_is_scikit_learns_and_tokens_share_the_score(unit, analyzer, sizes):
    texts = [*mixed(60)[0]["note"], "да да да нет", "x"]
    grams, rows = Grams(0, unit, *sizes, 1.0, 10**6).fitted(binned(62, texts=[column_of(texts)]))
    ours = np.zeros((62, grams.feature_count))
    ours[rows.owners(), rows.ids] = rows.values
    twin = TfidfVectorizer(
        analyzer=analyzer,
        ngram_range=sizes,
        sublinear_tf=True,
        token_pattern=r"\S+" if unit == "words" else None,
    )
    theirs = twin.fit_transform(f" {text} " for text in texts).toarray()
    assert ours @ ours.T == pytest.approx(theirs @ theirs.T, abs=1e-5)

    weights = LOTS.normal(size=(grams.feature_count, 1)).astype(np.float32)
    firsts = np.cumsum([0, *(len(text.split()) for text in texts)])
    shares = grams.attribute_tokens(column_of(texts), firsts, weights, np.zeros(62, int))
    assert np.add.reduceat(shares, firsts[:-1]) == pytest.approx(ours @ weights[:, 0], abs=1e-4)


@pytest.mark.parametrize("target", [FitTarget("regression"), FitTarget("multiclass", list("abc"))])
def test_a_forest_scores_as_lightgbm_does_and_its_shares_add_up(target):
    numbers = np.vstack([LOTS.normal(size=(3, 700)), LOTS.integers(2, size=700)])
    truths = (numbers[0] * numbers[1] > 0) + numbers[3].astype(int)
    numbers[0, ::7] = np.nan
    data = Dataset(target, binned(700, numbers), truths)
    grower = boosting._Boosting(data, data.every_row(), boosting.TreeSettings(96, 0.3, 1, 2, 1))
    grower.grow(8)
    theirs = grower.booster.predict(data.rows.bins.T - 1.0, raw_score=True).reshape(700, -1)
    ((forest, weights),) = grower.weights().items()
    assert linear_scores({forest: weights}, data.rows, target.outputs) == pytest.approx(
        theirs, abs=1e-5
    )
    leaves = forest.encode(data.rows).ids.reshape(700, -1)
    assert weights[leaves, 0].sum(axis=1) == pytest.approx(theirs[:, 0], abs=1e-5)
    shares = np.zeros((4, 700))
    forest.attribute(data.rows, weights, np.zeros(700, int), shares)
    assert shares.sum(axis=0) == pytest.approx(theirs[:, 0] - theirs[:, 0].mean(), abs=1e-4)


def test_a_blend_is_a_logistic_regression_on_the_scores():
    scores = LOTS.normal(size=(2, 5000, 1)).astype(np.float32)
    truths = LOTS.random(5000) < 1 / (1 + np.exp(1 - 2 * scores[0, :, 0] - 0.5 * scores[1, :, 0]))
    target = FitTarget("binary", ["no", "yes"])
    blend = fit_blend(target, list(scores), target.dense(truths), np.ones(5000, np.float32))
    twin = LogisticRegression(C=1e6).fit(scores[..., 0].T, truths)
    assert [*blend.slopes, blend.bias] == pytest.approx(
        [*twin.coef_[0], *twin.intercept_], abs=0.03
    )


@pytest.mark.parametrize(
    ("labels", "task", "classes"),
    [
        (["1.0", "0", "1", "NA"], "binary", ["0", "1.0"]),
        (["True", "false", "TRUE"], "binary", ["false", "True"]),
        (["ham", "ham", "spam"], "binary", ["ham", "spam"]),
        (["none", "mild", "severe", "NA"], "multiclass", ["mild", "none", "severe"]),
        (["EU", "NA", "APAC"], "multiclass", ["APAC", "EU", "NA"]),
        (["10", "9", "3"], "multiclass", ["3", "9", "10"]),
        (["Paris, France", "Rome, Italy", "Oslo, Norway"], "multiclass", None),
        (["a, b", "b", "c"], "multilabel", ["a", "b", "c"]),
        (['["a", "b"]', "[]"], "multilabel", ["a", "b"]),
        (["1.5", "2", "3"], "regression", []),
        (["1.5", "2"], "binary", None),
        ([f"${n}" for n in range(50)], "regression", []),
        ([str(n) for n in range(40) for _ in range(41 - n)], "regression", []),
        ([str(n) for n in range(40) for _ in range(5 + n % 2)], "multiclass", None),
    ],
)
def test_the_task_and_the_classes(labels, task, classes):
    counter = LabelCounter("y")
    counter.add(column_of(labels))
    target = counter.target(None, None, is_corpus=False)
    assert target.task == task and classes in (None, target.classes)


def test_column_kinds(tmp_path):
    count = np.arange(100)
    rows = mixed(100)[0].assign(
        row=count[::-1] + 1,
        year=count + 1900,
        customerID=count * 7919,
        serial=[f"x{n}" for n in count],
        shop_id=count % 7,
        city=["New York", "San Jose"] * 50,
        ticket=[f"A/{n % 20}" if n % 5 == 0 else n % 60 for n in count],
        y=count % 2,
    )
    rows.to_csv(tmp_path / "rows.csv", index=False)

    def kinds(**options):
        schema = open_new(
            str(tmp_path / "rows.csv"), SourceOptions(), KindOptions("y", **options)
        ).schema
        return {column.name: column.kind for column in schema.plan.inputs}

    numbers = dict.fromkeys(["a", "b", "noise", "year", "shop_id"], "number")
    assert kinds() == numbers | dict.fromkeys(["colour", "city", "ticket"], "category") | {
        "note": "text"
    }
    chosen = kinds(numeric=["row"], text=["serial,city"], categorical=["note"])
    assert [chosen[n] for n in ("row", "serial", "city", "note")] == [
        "number",
        "text",
        "text",
        "category",
    ]


def test_dates_read_alike_in_any_spelling(tmp_path):
    moments = pd.Series(pd.date_range("1965-01-01", periods=60, freq="9777h")).where(
        np.arange(60) != 3
    )
    rows = pd.DataFrame({"iso": moments, "local": moments.dt.strftime("%d/%m/%Y %H:%M"), "y": 1})
    rows.to_csv(tmp_path / "rows.csv", index=False)
    (frame,) = open_new(str(tmp_path / "rows.csv"), SourceOptions(), KindOptions("y")).frames()
    days = (moments - pd.Timestamp(0)) / pd.Timedelta(days=1)
    fields = [days, moments.dt.month, moments.dt.day, moments.dt.day_of_week, moments.dt.hour]
    np.testing.assert_allclose(frame.numbers, np.array(fields * 2))


def test_a_stored_model_of_format_1_predicts_as_it_did():
    rows = pd.read_csv(STORED.with_suffix(".csv"))
    model = file.load(str(STORED))
    assert len({type(encoder) for encoder in model.weights}) == 5
    found = predict(model, rows, probabilities=True)["probability_1"]
    assert list(found) == pytest.approx(list(rows["expected"]), abs=1e-6)


def test_a_damaged_model_is_refused(tmp_path):
    content, path = STORED.read_bytes(), tmp_path / "model"
    middle = zipfile.ZipFile(STORED).infolist()[3].header_offset - 5
    for damaged in (
        content[:-30],
        content[:100],
        content[:middle] + b"\xa5" + content[middle + 1 :],
    ):
        path.write_bytes(damaged)
        with pytest.raises(DataError, match="damaged or cut short"):
            file.load(str(path))


def test_a_later_format_and_forks_that_lead_nowhere_are_refused(tmp_path):
    def refusal(arrays):
        np.savez(content := io.BytesIO(), **arrays)
        (tmp_path / "model").write_bytes(content.getvalue())
        with pytest.raises(DataError) as error:
            file.load(str(tmp_path / "model"))
        return str(error.value)

    arrays = dict(np.load(STORED))
    document = json.loads(arrays["pyvw-model"].tobytes()) | {"version": 2}
    later = np.frombuffer(json.dumps(document).encode(), np.uint8)
    assert "later version" in refusal(arrays | {"pyvw-model": later})
    shifted = {name: own + 200 for name, own in arrays.items() if own.shape[1:] == (4,)}
    assert "damaged" in refusal(arrays | shifted)
