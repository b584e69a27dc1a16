"""The benchmarks load, and their runner and report give the right figures."""

import json
import math
import sys
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from benchmarks.__main__ import main
from benchmarks.benchmark import BenchmarkSettings
from benchmarks.groups import all_groups
from benchmarks.inputs import catalog, dataset, tutorial
from benchmarks.programs import Program
from benchmarks.report import BenchmarkReport, megabytes, ratio
from benchmarks.timing.process import OUTPUT, time_process
from benchmarks.timing.rounds import MAX_ROUNDS, Timing, best
from benchmarks.workload import Workload
from support import SAMPLES

TINY = dataset.Dataset("tiny", lambda seed: [b"1 | a\n-1 | b\n" * 10], endless=False)


@pytest.fixture(autouse=True)
def _own_folders(empty_folder, monkeypatch):
    monkeypatch.setattr(dataset, "FOLDER", empty_folder / "inputs")
    monkeypatch.setattr(tutorial, "DATASETS", empty_folder)


def bench(words, status=0):
    result = CliRunner().invoke(main, words.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def rows_of(words):
    bench(f"{words} --size 0.05 --repeats 1 --json figures.json")
    (table,) = json.loads(Path("figures.json").read_text())["tables"]
    return table["rows"]


def stand_in(code):
    """An executable that answers --version, and otherwise runs the code."""
    source = f"import sys\nif '--version' in sys.argv: print('pyvw 0.0.7')\nelse: {code}\n"
    Path("stand-in").write_text(f"#!{sys.executable}\n{source}")
    Path("stand-in").chmod(0o755)
    return "./stand-in"


@pytest.fixture
def tiny_group(monkeypatch):
    groups = {"main": [Workload("tiny", TINY, "")]}
    monkeypatch.setattr("benchmarks.__main__.all_groups", lambda: groups)


def test_every_group_loads_and_no_name_is_used_twice():
    groups = all_groups()
    assert {"main", "growth", "python", "daemon", "workers", "first-run"} <= groups.keys()
    assert all(groups.values())
    names = ["all", *groups, *(each.name for group in groups.values() for each in group)]
    assert len(names) == len(set(names))
    assert bench("--list").stdout.replace(":", "").split() == [
        name for group in groups for name in (group, *(each.name for each in groups[group]))
    ]


def test_names_choose_groups_workloads_and_patterns():
    listed = bench("--list evaluation lrq-? gzip lrq-4").stdout.splitlines()
    assert listed == [
        "evaluation: eval-binary eval-multiclass eval-regression",
        "reductions: lrq-2 lrq-4 lrq-8",
        "shapes: gzip",
    ]
    assert "named gzap" in bench("gzip gzap", status=2).stderr
    assert "'vv' is not one of" in bench("--peers vv", status=2).stderr


def test_the_report_prints_tables_and_geometric_means(capsys):
    report = BenchmarkReport({"CPU": "Z80"}, Path("figures.json"))
    report.add("g", {"Name": "a", "MB": megabytes(25_400_000), "Ratio": ratio(4, 2)})
    report.add("g", {"Name": "b", "MB": None, "Ratio": ratio(16, 2)})
    report.add("g", {"Name": "c", "MB": megabytes(200_000), "Ratio": ratio(1, 4, False)})
    report.add("g", {"Other": 1})
    report.end_table()
    assert capsys.readouterr().out.split("\n\n") == [
        "- CPU: Z80",
        "## g",
        "| Name | MB | Ratio |\n|---|---|---|\n"
        "| a | 25 | 2.0x |\n| b |  | 8.0x |\n| c | 0.2 | 0.25x |",
        "Ratio: the geometric mean of 2 is **4.0x**, from 2.0x to 8.0x.",
        "| Other |\n|---|\n| 1 |\n",
    ]
    first, _ = json.loads(Path("figures.json").read_text())["tables"]
    assert first["rows"][0] == {"Name": "a", "MB": 25.4, "Ratio": 2}
    assert first["geometric_means"] == {"Ratio": pytest.approx(4)}


@pytest.mark.parametrize(
    ("seconds", "repeats", "rounds"),
    [(0.01, None, MAX_ROUNDS), (0.9, None, 3), (5, None, 1), (5, 2, 2)],
)
def test_jobs_take_turns_and_their_best_runs_count(seconds, repeats, rounds):
    calls = []

    def job(name, usual):
        calls.append(name)
        return Timing(usual if calls.count(name) == 1 else usual * 1.01, len(calls))

    found = best([lambda: job("a", seconds), lambda: job("b", 2 * seconds)], repeats, False)
    assert calls == ["a", "b"] * rounds
    assert found == [Timing(seconds, 1), Timing(2 * seconds, 2)]


def test_the_round_that_warms_up_does_not_count():
    runs = iter([Timing(1), Timing(3), Timing(2)])
    assert best([runs.__next__], 2, warms_up=True) == [Timing(2)]


def test_a_process_gives_its_own_peak_loss_and_output(empty_folder):
    code = (
        "import sys; print(len(b'x' * int(sys.argv[1]))); sys.stderr.write('average loss = 2e-3')"
    )
    python = Program("python", (sys.executable, "-c", code))
    large, small = (time_process(python, [size], empty_folder) for size in (50_000_000, 1))
    assert 45e6 < large.peak_bytes - small.peak_bytes < 55e6
    assert small.loss() == 0.002
    assert Path(OUTPUT).read_text() == "1\n"


def test_a_run_relates_pyvw_to_its_peer_and_to_the_baseline(tiny_group):
    baseline = stand_in("b'x' * 10**8 + sys.argv[0].encode()")
    (row,) = rows_of(f"--peers vw-pypi --baseline {baseline}")
    assert (row["Workload"], row["Peer"], row["MB"]) == ("tiny", "vw-pypi", 130 / 1e6)
    assert math.isclose(row["Ratio"], row["Peer, s"] / row["pyvw, s"])
    assert math.isclose(row["Over baseline"], row["Baseline, s"] / row["pyvw, s"])
    assert row["Baseline, MB"] > 200
    conditions = json.loads(Path("figures.json").read_text())["conditions"]
    assert conditions["Baseline"] == "0.0.7" and conditions["Peers"].startswith("vw-pypi 9.11")


def test_another_loss_fails_the_run(tiny_group):
    baseline = stand_in("sys.stderr.write('average loss = 7')")
    assert "is 7.0" in bench(f"--peers none --repeats 1 --baseline {baseline}", status=1).stderr


def test_a_baseline_that_lacks_a_feature_leaves_its_cells_empty(tiny_group):
    (row,) = rows_of(f"--peers none --baseline {stand_in('sys.exit(2)')}")
    assert row["Over baseline"] is None and row["pyvw, MB"] > 0


def test_growth_compares_a_tenth_with_the_whole():
    (row,) = rows_of("growth-events")
    sizes = sorted(path.stat().st_size for path in dataset.FOLDER.iterdir())
    assert sizes == pytest.approx([5000, 50_000], abs=700) and row["MB"] == sizes[1] / 1e6
    assert math.isclose(row["Times as long"], row["All, s"] / row["A tenth, s"])


def test_a_seed_has_its_own_input_which_is_always_the_same():
    def content(seed):
        return Workload("", catalog.EVENTS, "").path(BenchmarkSettings(0.01, seed)).read_bytes()

    first, other = content(0), content(1)
    assert first != other and next(iter(catalog.EVENTS.blocks(1))).startswith(other)


def test_a_missing_public_set_is_skipped():
    assert "imdb is skipped" in bench("imdb --peers none").stderr


def test_quality_scores_both_programs():
    Path("bikes").mkdir()
    for part in ("train", "test"):
        rows = pd.read_csv(SAMPLES / f"customers.{part}.csv")[["plan", "calls"]]
        rows.assign(cnt=rows["calls"] * 1.5).to_csv(f"bikes/{part}.csv", index=False)
    scores = {row["Program"]: row["Score"] for row in rows_of("quality-bikes --peers lightgbm")}
    assert scores.keys() == {"pyvw", "lightgbm"} and min(scores.values()) > 0.8


def test_text_models_scores_both_programs():
    lines = (SAMPLES / "reviews.jsonl").read_text().splitlines(keepends=True)
    lines.sort(key=lambda line: json.loads(line)["label"])
    Path("imdb").mkdir()
    Path("imdb/train.jsonl").write_text("".join(lines[::2]))
    Path("imdb/test.jsonl").write_text("".join(lines[1::2]))
    (row,) = rows_of("text-models-imdb --peers scikit-learn")
    assert min(row["pyvw"], row["scikit-learn"]) > 0.7
