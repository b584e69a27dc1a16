"""What `fit` learns, on rows whose truth is known."""

import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMClassifier
from sklearn import metrics
from sklearn.calibration import calibration_curve

from fitting import drawn, fit, fit_further, mixed, predict
from pyvw_cli.core.errors import DataError
from pyvw_cli.tools.fitting import fitting
from pyvw_cli.tools.fitting.inputs import store
from pyvw_cli.tools.fitting.search import space

TEST_ROWS, TEST_ODDS = mixed(3000, seed=1)
TEST_LABELS = drawn(TEST_ODDS, seed=1)


@pytest.fixture(autouse=True)
def small_search(monkeypatch):
    monkeypatch.setattr(space, "_TREE_SECONDS", 0.5)


def labelled(count, seed=0):
    rows, odds = mixed(count, seed)
    return rows.assign(y=drawn(odds, seed))


def chances(model):
    return predict(model, TEST_ROWS, probabilities=True)["probability_1"]


def test_crosses_categories_and_words_are_learned_calibrated_and_explained(tmp_path):
    def for_trees(rows):
        return rows[["a", "b", "noise"]].assign(
            colour=rows["colour"].astype("category"), urgent=rows["note"].str.contains("urgent")
        )

    rows = labelled(3000)
    model = fit(tmp_path, rows)
    trees = LGBMClassifier(n_jobs=1, verbose=-1).fit(for_trees(rows), rows["y"])
    auc = metrics.roc_auc_score(TEST_LABELS, chances(model))
    theirs = metrics.roc_auc_score(TEST_LABELS, trees.predict_proba(for_trees(TEST_ROWS))[:, 1])
    assert auc > theirs - 0.01  # they are told which word matters
    assert model.report["validation"] == pytest.approx(auc, abs=0.03)
    shares, promised = calibration_curve(TEST_LABELS, chances(model), strategy="quantile")
    assert shares == pytest.approx(promised, abs=0.05)
    assert (
        list(model.report["columns"])[-1] == "noise" and model.report["words"]["1"][0] == "urgent"
    )
    urgent = TEST_ROWS[TEST_ROWS["note"].str.contains("urgent")][:20]
    assert predict(model, urgent, explain=True)["explanation"].str.contains("'urgent'").all()


def test_noise_gets_no_flattering_score(tmp_path):
    rows, odds = mixed(1500)
    rows["user"] = (
        np.random.default_rng(5).integers(500, size=1500).astype(str).astype(object) + "u"
    )
    model = fit(tmp_path, rows.assign(y=drawn(0 * odds)))
    assert model.report["validation"] < 0.55 and not model.report["leaks"]
    assert np.abs(predict(model, TEST_ROWS.assign(user="7u"))["confidence"] - 0.5).mean() < 0.05


def test_amounts_come_back_in_their_own_scale_and_a_leak_is_named(tmp_path):
    rows, odds = mixed(600)
    rows["y"] = 1e6 + 1e4 * (odds + rows["noise"])
    model = fit(tmp_path, rows.assign(tax=rows["y"] / 5))
    assert model.report["leaks"] == ["tax"]
    found = predict(model, rows.assign(tax=rows["y"] / 5))["prediction"]
    assert metrics.r2_score(rows["y"], found) > 0.98


def test_the_threshold_follows_the_metric(tmp_path):
    rows, odds = mixed(2500)
    truth, rows["y"] = drawn(TEST_ODDS - 4), drawn(odds - 4)
    plain, tuned = (
        metrics.f1_score(
            truth, predict(fit(tmp_path, rows, metric=name), TEST_ROWS)["prediction"] == "1"
        )
        for name in ("accuracy", "f1")
    )
    assert tuned > plain + 0.05


def test_class_weights_follow_the_metric(tmp_path):
    lots = np.random.default_rng(0)
    classes = lots.choice(3, 4000, p=[0.9, 0.05, 0.05])
    rows = pd.DataFrame(np.eye(3)[classes] + lots.normal(size=(4000, 3)), columns=list("abc"))
    rows["y"] = np.array(["usual", "rare", "odd"])[classes]
    model = fit(tmp_path, rows[:2000], metric="recall_macro")
    found = predict(model, rows[2000:])["prediction"]
    assert metrics.balanced_accuracy_score(rows["y"][2000:], found) > 0.55  # unweighted: 0.37


def test_time_validates_on_the_latest_rows(tmp_path):
    rows = labelled(1000).assign(day=pd.date_range("2020-01-01", periods=1000))
    rows.loc[800:, "y"] = 1 - rows["y"][800:]
    report = fit(tmp_path, rows.sample(frac=1, random_state=0), time="day", drop=["day"]).report
    assert report["validation_rows"] == 200 and report["validation"] < 0.6


def test_a_trend_does_not_bend_the_blend(tmp_path):
    rows = pd.DataFrame(
        {"day": pd.date_range("2020-01-01", periods=300), "y": np.arange(300) * 1.5}
    )
    found = predict(fit(tmp_path, rows, time="day"), rows)["prediction"]
    assert metrics.r2_score(rows["y"], found) > 0.95


def test_a_column_that_says_nothing_does_no_harm(tmp_path):
    rows = mixed(300)[0][["a"]].assign(note="", y=lambda rows: (rows["a"] > 0).astype(int))
    found = predict(fit(tmp_path, rows, text=["note"]), rows)["prediction"].astype(int)
    assert (found == rows["y"]).mean() > 0.98


def test_case_matters_only_among_grades(tmp_path):
    rows = pd.DataFrame(
        {"grade": ["a", "A", "a", "A"] * 50, "town": ["Öl", "Öl", "Rome", "Rome"] * 50}
    )
    rows["y"] = [1.5, 2.5, 4.5, 5.5] * 50
    found = predict(fit(tmp_path, rows), rows.assign(town=rows["town"].str.upper()))
    assert list(found["prediction"]) == pytest.approx(list(rows["y"]), abs=0.1)


def test_weights_count_and_unlabelled_rows_do_not(tmp_path):
    rows = pd.DataFrame({"x": ["same"] * 440, "y": ["a", "b"] * 200 + ["", "NA"] * 20})
    model = fit(tmp_path, rows.assign(w=np.where(rows["y"] == "a", 9, 1)), weight="w")
    assert (model.report["rows"], model.report["unused_rows"]) == (400, 40)
    found = predict(model, rows[:1], probabilities=True)["probability_a"][0]
    assert found == pytest.approx(0.9, abs=0.03)


def test_lists_of_labels_on_a_table(tmp_path):
    def lists(rows):
        flags = zip(rows["a"] * rows["b"] > 0, rows["colour"] == "red", rows["a"] > 1, strict=True)
        return [",".join(np.array(["far", "hot", "large"])[list(own)]) for own in flags]

    rows = mixed(800)[0].drop(columns="note")
    model = fit(tmp_path, rows.assign(y=lists(rows)))
    assert np.mean(predict(model, TEST_ROWS)["prediction"] == lists(TEST_ROWS)) > 0.9


def test_text_without_spaces(tmp_path):
    lots = np.random.default_rng(0)
    letters = [chr(0x4E00 + n) for n in range(40)]
    ends = lots.choice(["好吃", "吃好"], 500)
    texts = ["".join(lots.choice(letters, 8)) + end + "了" for end in ends]
    rows = pd.DataFrame({"text": texts, "y": ends})
    found = predict(fit(tmp_path, rows[:400]), rows[400:], explain=True)
    assert (found["prediction"] == ends[400:]).all()
    assert found["explanation"].str.match("'[好吃]'").mean() > 0.9


@pytest.mark.parametrize("has_classes", [True, False])
def test_rows_past_the_sample_are_learned_even_if_sorted(has_classes, tmp_path, monkeypatch):
    def small_frames(reader):
        return (part for batch in reader.batches for part in reader(batch).parts(2000))

    lots, shops = np.random.default_rng(0), np.arange(80_000) % 800
    effects = np.where(shops % 2, 0.8, -0.8)
    rows = pd.DataFrame({"noise": lots.random(80_000).round(2), "shop": [f"s{n}" for n in shops]})
    rows["y"] = drawn(effects) if has_classes else (effects + lots.normal(0, 2, 80_000)).round(2)
    monkeypatch.setattr(store, "MAX_ROWS", 8000)
    monkeypatch.setattr(fitting.FrameReader, "frames", small_frames)
    model = fit(tmp_path, rows.sort_values("y"))
    assert model.report["searched_rows"] <= 8000 and model.report["rows"] == 80_000
    found = predict(model, rows[:8000])["prediction"].astype(float)
    sample = rows[:8000].groupby("shop")["y"].transform("mean") - 0.5 * has_classes
    ours, best_from_sample = (np.mean((own > 0) == (effects[:8000] > 0)) for own in (found, sample))
    assert ours > best_from_sample + 0.03


def test_fitting_further_learns_new_words_and_keeps_the_old(tmp_path):
    def texts(good, bad, count):
        filler = mixed(count, seed=len(good))[0]["note"]
        return pd.DataFrame(
            {
                "text": filler + [f" {good}", f" {bad}"] * (count // 2),
                "y": ["pos", "neg"] * (count // 2),
            }
        )

    old, new = texts("superb", "awful", 200), texts("любо", "худо", 200)
    model = fit(tmp_path, old)
    assert (predict(model, new)["prediction"] == new["y"]).mean() < 0.7
    fit_further(tmp_path, model, new)
    for rows in (old, new):
        assert (predict(model, rows)["prediction"] == rows["y"]).mean() > 0.95
    with pytest.raises(DataError, match="no class 'meh'"):
        fit_further(tmp_path, model, new.assign(y="meh"))


def test_fitting_further_improves_a_table_model(tmp_path):
    model = fit(tmp_path, labelled(150))
    before = metrics.log_loss(TEST_LABELS, chances(model))
    fit_further(tmp_path, model, labelled(3000, seed=2))
    assert metrics.log_loss(TEST_LABELS, chances(model)) < before - 0.02


@pytest.mark.parametrize("count", [2, 5, 12])
def test_a_handful_of_rows_is_remembered(count, tmp_path):
    rows = pd.DataFrame({"text": ["a fine film", "dull and slow"] * 6, "y": ["+1", "-1"] * 6})[
        :count
    ]
    assert list(predict(fit(tmp_path, rows), rows)["prediction"]) == list(rows["y"])


def test_no_time_still_gives_a_model(tmp_path):
    model = fit(tmp_path, labelled(1000), seconds=0)
    assert len(model.report["blend"]) == 1
    assert metrics.roc_auc_score(TEST_LABELS, chances(model)) > 0.6
