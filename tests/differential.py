"""Runs pyvw and vw on one input, and compares all that they report."""

import re
import shlex
import tempfile
from dataclasses import dataclass
from pathlib import Path

from support import pyvw, vw

TOLERANCE = 1e-4
TABLE_ROUNDING = 1e-4  # the table prints predictions to four places
COUNTS = ("number of examples", "number of examples per pass", "passes used")


@dataclass
class Report:
    """One run's standard error, and the lines of its -p and -r."""

    log: str
    predictions: list[str]
    raw: list[str]

    @property
    def table(self):
        """The progress table's lines, from its heading on."""
        rows = r"^(?:average +since|loss +last|(?:-?\d+\.\d+|n\.a\.|unknown) ).*"
        return re.findall(rows, self.log.partition("finished run")[0], re.MULTILINE)

    @property
    def summary(self):
        return summary_of(self.log)


def summary_of(log):
    return dict(re.findall(r"^([a-z' ]+) = (.*)", log.partition("finished run")[2], re.MULTILINE))


def run_pyvw(data, flags="", **options):
    """`data` is a path, text or bytes. The run has a folder of its own, for its caches."""
    return _report(pyvw, data, flags, **options)


def run_vw(data, flags=""):
    """In a process of its own: capturing the log in this one crashes vw now and then."""
    return _report(vw, data, flags)


def assert_matches_vw(data, flags="", *, vw_data=None, vw_flags=None):
    """Returns pyvw's report. `vw_data` and `vw_flags` say the same to vw, where it needs others."""
    ours = run_pyvw(data, flags)
    theirs = run_vw(data if vw_data is None else vw_data, flags if vw_flags is None else vw_flags)
    assert_same(ours, theirs, TOLERANCE * max(1, _label_range(vw_data or data, flags)))
    return ours


def assert_same(ours, theirs, tolerance=TOLERANCE):
    assert theirs.predictions and theirs.table and theirs.summary, theirs.log
    if theirs.raw:  # under --probabilities, vw leaves the file empty
        assert_close(ours.raw, theirs.raw, tolerance, "-r")
    flipped = _flipped_by_ties(ours, theirs, tolerance)
    assert len(flipped) <= 1 + len(theirs.predictions) // 200, "too many ties to be chance"
    settled = [
        theirs.predictions[row] if row in flipped else line
        for row, line in enumerate(ours.predictions)
    ]
    assert_close(settled, theirs.predictions, tolerance, "-p")

    assert list(ours.summary) == list(theirs.summary)
    for name, expected in theirs.summary.items():
        if name in (*COUNTS, "total feature number"):
            allowed = 0
        elif name == "average loss":
            allowed = tolerance + len(flipped) / int(theirs.summary.get(COUNTS[0], 1))
        else:
            allowed = tolerance
        assert_close([ours.summary[name]], [expected], allowed, name)

    # A flipped class shows in the running loss of every later row.
    def rows_before_a_flip(report):
        last = min(flipped, default=float("inf"))
        return report.table[:2] + [row for row in report.table[2:] if int(row.split()[2]) <= last]

    table_tolerance = tolerance + TABLE_ROUNDING
    assert_close(rows_before_a_flip(ours), rows_before_a_flip(theirs), table_tolerance, "table")


def assert_close(ours, theirs, tolerance=TOLERANCE, what="output"):
    """Two lists of lines hold the same words, and numbers within the tolerance."""
    assert len(ours) == len(theirs), f"{what}: {len(ours)} lines, but vw has {len(theirs)}"
    for number, (line, expected) in enumerate(zip(ours, theirs, strict=True), 1):
        assert _is_close(line, expected, tolerance), (
            f"{what}, line {number}:\npyvw: {line}\nvw:   {expected}"
        )


def _is_close(line, expected, tolerance):
    words, wanted = (re.findall(r"[^\s:,]+|[:,]", text) for text in (line, expected))
    try:
        return all(
            word == other or abs(float(word) - float(other)) <= tolerance
            for word, other in zip(words, wanted, strict=True)
        )
    except ValueError:
        return False


def _flipped_by_ties(ours, theirs, tolerance):
    """Rows where the programs chose different classes, and vw's own scores were level."""
    flipped = set()
    rows = zip(ours.predictions, theirs.predictions, theirs.raw, strict=False)
    for row, (line, expected, raw) in enumerate(rows):
        if raw and not _is_close(line, expected, tolerance):
            chosen = [text.split()[0] for text in (line, expected)]
            scores = dict(re.findall(r"(\d+):(\S+)", raw))
            if set(chosen) == {"1", "-1"}:
                scores = {"1": raw.split()[0], "-1": 0}
            if set(chosen) <= set(scores):
                first, second = (float(scores[label]) for label in chosen)
                if chosen[0] != chosen[1] and abs(first - second) <= tolerance:
                    flipped.add(row)
    return flipped


def _label_range(data, flags):
    """Class numbers are names, and have no range."""
    labels = re.findall(rb"^(-?[\d.]+) ", _bytes_of(data), re.MULTILINE)
    values = [float(label) for label in labels if "oaa" not in flags]
    return max(values, default=0) - min(values, default=0)


def _bytes_of(data):
    if isinstance(data, Path):
        return data.read_bytes()
    return data.encode() if isinstance(data, str) else data


def _report(program, data, flags, **options):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "input.vw").write_bytes(_bytes_of(data))
        arguments = shlex.split(f"-d input.vw -p predictions -r raw {flags}")
        log = program(*arguments, cwd=folder, **options).stderr
        outputs = (
            Path(folder, name).read_text(errors="replace") for name in ("predictions", "raw")
        )
        return Report(log, *(text.splitlines() for text in outputs))
