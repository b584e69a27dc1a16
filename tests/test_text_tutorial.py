"""The commands of docs/tutorial.md work, and its benchmark runs."""

import json
import re
import sys
from pathlib import Path

from support import ROOT, SAMPLES, code_blocks, run, shell


def test_the_tutorial_ends_with_models_that_have_learned(empty_folder):
    output = shell(code_blocks(ROOT / "docs" / "tutorial.md", "sh"), PYVW_SOURCE=ROOT).stdout
    accuracies = re.findall(r"^accuracy +(\S+)$", output, re.M)
    assert len(accuracies) == 2 and min(map(float, accuracies)) > 0.7
    assert float(re.search(r"^0\.\d+$", output, re.M)[0]) > 0.5
    assert "pyvw's best" in output


def test_the_text_models_benchmark_scores_each_program(empty_folder):
    rows = (SAMPLES / "reviews.jsonl").read_text().splitlines(keepends=True)
    rows.sort(key=lambda row: json.loads(row)["label"])
    Path("train.jsonl").write_text("".join(rows[::2]))
    Path("test.jsonl").write_text("".join(rows[1::2]))
    arguments = [empty_folder, "--only", "pyvw", "--only", "scikit-learn"]
    table = run([sys.executable, "-m", "benchmarks.text_models"], arguments, cwd=ROOT).stdout
    accuracies = [float(line.split()[2]) for line in table.splitlines()[1:]]
    assert len(accuracies) == 2 and min(accuracies) > 0.7
