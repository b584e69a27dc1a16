"""The task that labels stand for."""

import pytest

from pyvw_cli.tools.evaluation.task import infer_task


@pytest.mark.parametrize(
    "labels, task",
    [
        (["+1", "1.0", "-1"], "binary"),
        (["0", "1", "NA"], "binary"),
        (["ham", "spam"], "multiclass"),
        (["1.5", "beta", "stable"], "multiclass"),
        (["Paris,TX", "Paris,FR", "Austin,TX"], "multiclass"),
        ([10, 20, 50], "multiclass"),
        (range(1, 301), "multiclass"),
        ([f"{code:05}" for code in range(500, 90_000, 700)], "multiclass"),
        (range(10**17, 10**17 + 50), "multiclass"),
        (range(17, 91), "regression"),
        (range(0, 9000, 7), "regression"),
        (["1", "2.5", "NA"], "regression"),
        (["81%", "5%"], "regression"),
        (["1,5", "3,05"], "regression"),
        (["1", "1,5", "2,5", "3,5"], "regression"),
        (["1", "0,2"], "multilabel"),
        (["art", "cars", "art,cars"], "multilabel"),
        (["a,b", "b,c", "c,a"], "multilabel"),
        (["1", "1:0.5 3:2"], "costs"),
    ],
)
def test_the_rule(labels, task):
    assert infer_task(map(str, labels)) == task
