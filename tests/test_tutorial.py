"""The runs of the mlcourse.ai tutorial give the figures that vw 9.11 gives on the same files."""

import pytest
from sklearn.metrics import roc_auc_score

from benchmarks.inputs import tutorial
from differential import run_pyvw
from support import needs_datasets

pytestmark = needs_datasets


def labels_and_scores(train, test, flags, folder):
    report = run_pyvw("".join(train), f"{flags} -f {folder}/model")
    scores = run_pyvw("".join(test), f"-t -i {folder}/model").predictions
    return report, [int(line.split(" ", 1)[0]) for line in test], list(map(float, scores))


def accuracy(labels, predictions):
    return sum(a == b for a, b in zip(labels, predictions, strict=True)) / len(labels)


def test_news_about_cars():
    train, _ = tutorial.news(multiclass=False)
    summary = run_pyvw("".join(train), "--loss_function hinge").summary
    assert float(summary["average loss"]) == pytest.approx(0.079838, abs=1e-4)
    assert summary["total feature number"] == "2048932"
    assert summary["weighted label sum"] == "-7555.000000"
    assert summary["best constant's loss"] == "0.109605"


def test_news_in_twenty_groups(tmp_path):
    train, test = tutorial.news(multiclass=True)
    flags = "--oaa 20 --loss_function=hinge"
    report, labels, classes = labels_and_scores(train, test, flags, tmp_path)
    assert float(report.summary["average loss"]) == pytest.approx(0.221921, abs=1e-4)
    assert round(accuracy(labels, classes), 3) == 0.872


def test_imdb(tmp_path):
    train, test = tutorial.imdb("train")[:17_500], tutorial.imdb("test")
    for ngram, expected_accuracy, expected_area in [("", 0.880, 0.94), ("--ngram 2", 0.889, 0.95)]:
        _, labels, scores = labels_and_scores(
            train, test, f"--loss_function hinge {ngram}", tmp_path
        )
        signs = [1 if score > 0 else -1 for score in scores]
        assert round(accuracy(labels, signs), 3) == expected_accuracy
        assert roc_auc_score(labels, scores) == pytest.approx(expected_area, abs=0.01)
