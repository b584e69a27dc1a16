"""`pyvw fit`, `predict` and `eval -i`, as users run them."""

import csv
import io
import json
import sys
from pathlib import Path

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from support import DATASETS, SAMPLES, environment, needs_datasets, pyvw, run
from test_daemon import Daemon

TRAIN, TEST = SAMPLES / "customers.train.csv", SAMPLES / "customers.test.csv"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture(scope="module")
def customers(tmp_path_factory):
    model = tmp_path_factory.mktemp("fit") / "model"
    return model, pyvw("fit", TRAIN, "--label", "left", "-f", model).stderr


def test_fit_says_what_it_decided(customers):
    for line in (
        "task: binary; the positive class is yes, and the other no",
        "numbers: calls, bill",
        "categories: plan, region",
        "dates: joined",
        "left out, as identifiers: id",
    ):
        assert line in customers[1].splitlines()
    assert customers[1].splitlines()[-1].endswith("a constant baseline gets 0.5000")


def test_eval_scores_what_predict_writes(customers):
    truth = rows_of(TEST.read_text())
    rows = rows_of(
        pyvw("predict", TEST, "-i", customers[0], "--id", "id", "--probabilities").stdout
    )
    scores = json.loads(pyvw("eval", TEST, "-i", customers[0], "--json").stdout)
    assert [row["id"] for row in rows] == [row["id"] for row in truth]
    chances = [float(row["probability_yes"]) for row in rows]
    auc = roc_auc_score([row["left"] == "yes" for row in truth], chances)
    assert scores["auc"] == pytest.approx(auc) and auc > 0.75
    right = [row["prediction"] == true["left"] for row, true in zip(rows, truth, strict=True)]
    assert scores["accuracy"] == pytest.approx(sum(right) / len(right))


def test_columns_may_move_and_cells_be_new(customers, tmp_path):
    rows = pd.read_csv(TEST, dtype=str, keep_default_na=False)
    expected = pyvw("predict", TEST, "-i", customers[0]).stdout
    moved = rows.drop(columns=["left", "id"]).iloc[:, ::-1].assign(extra="x")
    assert pyvw("predict", "-i", customers[0], stdin=moved.to_csv(index=False)).stdout == expected

    odd = "plan,region,joined,calls,bill\nnever seen,,,,\n"
    (row,) = rows_of(pyvw("predict", "-i", customers[0], stdin=odd).stdout)
    assert row["prediction"] in ("yes", "no") and 0.5 <= float(row["confidence"]) <= 1

    lacking, output = rows.drop(columns="bill").to_csv(index=False), tmp_path / "out.csv"
    process = pyvw("predict", "-i", customers[0], "-o", output, stdin=lacking, exit_code=1)
    assert "no column 'bill'" in process.stderr and not output.exists()


def test_a_word_among_numbers_is_an_error_until_na_names_it(customers):
    rows = "plan,region,joined,calls,bill\nyearly,East,2024-01-01,{},20\n"
    process = pyvw("predict", "-i", customers[0], stdin=rows.format("lots"), exit_code=1)
    assert "row 1, column 'calls'" in process.stderr and "--na" in process.stderr
    named = pyvw("predict", "-i", customers[0], "--na", "lots", stdin=rows.format("lots"))
    assert named.stdout == pyvw("predict", "-i", customers[0], stdin=rows.format("")).stdout
    flags = "-i", customers[0], "--na", "c1", "--id", "id"
    assert rows_of(pyvw("predict", TEST, *flags).stdout)[0]["id"] == "c1"


def test_formats_agree_and_csv_holds_no_formula(customers, tmp_path):
    rows = pd.read_csv(TEST, dtype=str, keep_default_na=False)[:3].assign(id=["=1+1", 'a"b', "007"])
    flags = "-i", customers[0], "--id", "id", "--top", 2, "--explain"
    for name in ("out.csv", "out.jsonl", "out.parquet"):
        pyvw("predict", *flags, "-o", tmp_path / name, stdin=rows.to_csv(index=False))
    typed = pd.read_parquet(tmp_path / "out.parquet")
    lines = pd.read_json(tmp_path / "out.jsonl", lines=True, dtype={"id": str})
    text = pd.read_csv(tmp_path / "out.csv", dtype={"id": str})
    assert list(typed["id"]) == list(rows["id"]) and list(text["id"]) == ["'=1+1", 'a"b', "007"]
    pd.testing.assert_frame_equal(lines, typed, check_dtype=False)
    pd.testing.assert_frame_equal(text.iloc[:, 1:], typed.iloc[:, 1:], check_dtype=False)
    assert (typed["top_1"] == typed["prediction"]).all()
    assert list(typed["top_1_probability"] + typed["top_2_probability"]) == pytest.approx([1] * 3)


def test_the_same_rows_give_the_same_file_from_a_pipe_and_on_any_cores(customers, tmp_path):
    arguments = "fit", "--label", "left", "-f", tmp_path / "again", "--quiet"
    process = pyvw(*arguments, stdin=TRAIN.read_text(), env=environment(PYVW_THREADS=1))
    assert (tmp_path / "again").read_bytes() == customers[0].read_bytes() and not process.stderr


def test_inspect_repeats_the_report(customers):
    assert pyvw("inspect", customers[0]).stdout.splitlines()[-1] == customers[1].splitlines()[-1]
    summary = json.loads(pyvw("inspect", customers[0], "--json").stdout)
    assert summary["classes"] == ["no", "yes"] and summary["inputs"]["joined"] == "date"


def test_predict_needs_no_tree_library(customers):
    script = "import sys; sys.modules['lightgbm'] = None; from pyvw_cli.main import main; main()"
    process = run([sys.executable, "-c", script], ["predict", TEST, "-i", customers[0]])
    assert len(rows_of(process.stdout)) == 100


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "name the column to predict"),
        ("--label gone", "no column 'gone'"),
        ("--label left --metric r2", "does not apply to the task binary"),
        ("--label plan --task binary", "needs two classes"),
        ("--label plan --task regression", "is not a number"),
        ("--label left --positive maybe", "no row has the label 'maybe'"),
        ("--label left --time plan", "needs dates or numbers"),
        ("--label left --drop plan..bill", "only identifiers"),
    ],
)
def test_a_refusal_leaves_the_old_model(flags, message, tmp_path):
    (model := tmp_path / "model").write_text("old")
    assert message in pyvw("fit", TRAIN, *flags.split(), "-f", model, exit_code=None).stderr
    assert model.read_text() == "old"


def test_a_class_folder_and_a_fasttext_file_need_no_options(empty_folder):
    reviews = [json.loads(line) for line in (SAMPLES / "reviews.jsonl").read_text().splitlines()]
    for row in reviews[:200]:
        Path("corpus", row["label"]).mkdir(parents=True, exist_ok=True)
        Path("corpus", row["label"], row["id"]).write_text(row["text"])
    lines = [f"__label__{row['label']} {row['text']}\n" for row in reviews]
    Path("train.txt").write_text("".join(lines[:200]))
    Path("test.txt").write_text("".join(lines[200:]))
    for source in ("corpus", "train.txt"):
        assert "words for pos" in pyvw("fit", source, "-f", "model").stderr
        assert json.loads(pyvw("eval", "test.txt", "-i", "model", "--json").stdout)["auc"] > 0.75


@needs_datasets
@pytest.mark.parametrize(
    ("name", "label", "metric", "peer"),
    [("bikes", "cnt", "r2", 0.8800), ("intents", "intents", "f1_micro", 0.8859)],
)
def test_public_sets_reach_their_better_peer(name, label, metric, peer, tmp_path):
    train, test = (min((DATASETS / name).glob(f"{part}.*")) for part in ("train", "test"))
    pyvw("fit", train, "--label", label, "-f", tmp_path / "model")
    assert json.loads(pyvw("eval", test, "-i", tmp_path / "model", "--json").stdout)[metric] >= peer


def test_the_daemon_answers_json_as_predict_does(customers, tmp_path):
    records = pd.read_csv(TEST).to_json(orient="records", lines=True).splitlines()
    flags = "-i", customers[0], "--probabilities", "--output-format", "jsonl"
    expected = pyvw("predict", TEST, *flags).stdout.splitlines()
    bad = {
        "{": "bad JSON",
        '{"plan": "x"}': "no key 'region'",
        json.dumps(json.loads(records[0]) | {"calls": "lots"}): "column 'calls': 'lots' is not",
    }
    daemon = Daemon(tmp_path, f"-i {customers[0]} --probabilities")
    try:
        replies = daemon.ask("\n".join([*records[:50], *bad, "", *records[50:]]))
    finally:
        assert daemon.stop() == (0, "")
    assert replies[:50] + replies[53:] == expected
    for reply, message in zip(replies[50:53], bad.values(), strict=True):
        assert json.loads(reply)["error"].startswith(message)


def test_the_trainer_and_predict_name_each_others_models(customers, tmp_path):
    assert "use pyvw predict" in pyvw(TEST, "-t", "-i", customers[0], exit_code=2).stderr
    pyvw(SAMPLES / "houses.vw", "-f", tmp_path / "model")
    assert "-t -i" in pyvw("predict", TEST, "-i", tmp_path / "model", exit_code=1).stderr


def test_fit_goes_on_in_place(customers, tmp_path):
    (model := tmp_path / "model").write_bytes(customers[0].read_bytes())
    assert "rows: 500" in pyvw("fit", TEST, "-i", model, "-f", model).stderr
    before, after = (
        json.loads(pyvw("eval", TEST, "-i", own, "--json").stdout)["log_loss"]
        for own in (customers[0], model)
    )
    assert after < before
