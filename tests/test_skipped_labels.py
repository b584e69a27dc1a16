"""--skip_bad_lines also passes over labels that are well formed, but wrong for the task."""

import pytest

from support import pyvw, refusal


def rows(labels):
    return [f"{labels[n % len(labels)]} | w{n % len(labels)} n{n % 7}\n" for n in range(40)]


@pytest.mark.parametrize(
    ("flags", "labels", "bad"),
    [
        ("--oaa 3", ["1", "2", "3"], "7"),
        ("--oaa 3 --indexing 1 --classweight 2:2", ["1", "2", "3"], "0"),
        ("--loss_function logistic --ftrl", ["0", "1"], "5"),
        ("--csoaa 2", ["1:0 2:1", "1:1 2:0"], "1:0 9:1"),
        ("--multilabel_oaa 3", ["0,1", "2"], "1,3"),
        ("--oaa 3 --tfidf --no_shuffle --passes 2", ["1", "2", "3"], "1.5"),
    ],
)
def test_the_other_rows_get_the_clean_predictions(flags, labels, bad):
    clean = rows(labels)
    dirty = [*clean[:5], f"{bad} | w0 odd\n", *clean[5:], f"{bad} | w1\n"]
    ours = pyvw(*flags.split(), "--skip_bad_lines", "-p", "-", stdin="".join(dirty))
    expected = pyvw(*flags.split(), "-p", "-", stdin="".join(clean)).stdout.splitlines()
    lines = ours.stdout.splitlines()
    assert lines[5] == lines[-1] == "nan"
    assert [line for line in lines if line != "nan"] == expected
    assert "bad lines skipped: 2; one was <stdin>:6:" in ours.stderr


def test_a_shuffled_run_learns_the_clean_model():
    clean = "".join(rows(["1", "2", "3"]))
    flags = ["--oaa", 3, "--shuffle", "--passes", 2, "--skip_bad_lines", "-f", "-"]
    assert pyvw(*flags, stdin="7 | odd\n" + clean).stdout == pyvw(*flags, stdin=clean).stdout


@pytest.mark.parametrize(("flags", "labels"), [("--oaa 3", ["0", "3"]), ("--binary", ["0", "-1"])])
def test_mixed_conventions_still_stop_the_run(flags, labels):
    assert "<stdin>:2:" in refusal(*flags.split(), "--skip_bad_lines", stdin="".join(rows(labels)))
