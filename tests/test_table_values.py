"""A value gives one feature, however it is spelled and however late in the table it shows."""

import subprocess
from random import Random

import pandas as pd
import pytest

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables import stream
from pyvw_cli.tools.table import profiles, writers
from support import PYVW, ROOT, environment, pyvw

FIXTURES = ROOT / "tests" / "fixtures"


def column(cells):
    return "label,x\n" + "".join(f'1,"{cell}"\n' for cell in cells)


def features(lines):
    return [line.partition("|")[2].strip() for line in lines]


@pytest.mark.parametrize(
    ("fitted", "scored", "options", "expected"),
    [
        ("True;False;NA", "TRUE;0;", "", "x=true;x=false;"),
        ("Yes;NO", "y;false", "", "x=yes;x=no"),
        ("Y;N", "y;n", "", "x=Y;x=N"),
        ("True;Maybe;no", "tRUE;Maybe;No", "", "x=true;x=Maybe;x=no"),
        ("a b;é;AB", "\u200ba\u00a0b\u3000;e\u0301;ＡＢ", "", "x=a%20b;x=é;x=AB"),
        ("17;100000", "17.0;1e+05", "--categorical x", "x=17;x=100000"),
        ("17;a;b", "17.00;a;b", "", "x=17;x=a;x=b"),
        ("02134;90210", "2134;90210.0", "", "x=02134;x=90210"),
        ("2134;7", "02134;007", "--categorical x", "x=2134;x=7"),
        ("2134;7", "02134;007", "", "x:2134;x:7"),
        ("01;001", "01;001", "", "x=01;x=001"),
        ("81%;7.1 %;100%", "0.81;0.071;1", "", "x:0.81;x:0.071;x:1"),
        ("1;2;3;tbd", "1;2;3;Unknown", "", "x:1;x:2;x:3;"),
        (
            "2024-02-13 06:00",
            "45335.25",
            "",
            "x.year=2024 x.month=2 x.day=13 x.weekday=tue x.hour=6",
        ),
    ],
)
def test_spellings(table, fitted, scored, options, expected):
    saved = table.folder / "encoder"
    lines = table(column(fitted.split(";")), *options.split(), "-f", saved)
    assert table(column(scored.split(";")), "-i", saved) == lines
    assert ";".join(features(lines)) == expected


@pytest.mark.parametrize(
    ("fitted", "scored", "cause"),
    [
        ("50%", "50", "may be 50% or 5000%"),
        ("0.5", "50%", "has the unit '%'"),
        ("1234567890123456", "1.23457E+15", "lost its last digits"),
        ("2024-02-13", "12", "not a date"),
    ],
)
def test_ambiguous_spellings_name_the_column(table, fitted, scored, cause):
    table(column([fitted]), "-f", table.folder / "encoder")
    message = table.error(column([scored]), "-i", table.folder / "encoder")
    assert cause in message and "column 'x'" in message


def test_parquet_json_and_csv_convert_alike(table):
    frame = pd.DataFrame(
        {
            "label": [True, False, True],
            "id": [12345678901.0, None, 2e10],
            "n": [1.5, 3e12, None],
            "is": [True, None, False],
            "at": pd.to_datetime(["2024-01-31 05:00", None, "2023-03-04 00:00"]),
            "k": pd.Categorical(["a b", None, "c"]),
        }
    )
    expected = [
        "true | id=12345678901 n:1.5 is=true at.year=2024 at.month=1 at.day=31 at.weekday=wed "
        "at.hour=5 k=a%20b",
        "false | n:3000000000000",
        "true | id=20000000000 is=false at.year=2023 at.month=3 at.day=4 at.weekday=sat k=c",
    ]
    forms = [frame.to_json(orient="records", lines=n, date_format="iso") for n in (True, False)]
    for content in (*forms, frame.to_parquet(), frame.to_csv(index=False)):
        assert table(content, "--categorical", "id", name="input") == expected


LATE = {
    "numbers after gaps": ("", ["1.5", "2"], "x:2", "--numeric"),
    "numbers after NA": ("NA", ["1.5", "2"], "x:2", "--numeric"),
    "numbers after a word": ("withheld", ["1.5", "3", "2"], "x:2", "--numeric"),
    "dates after gaps": ("", ["2024-01-31"], "x.year=2024", "--date"),
    "a code after numbers": ("12345", ["02134"], "x=02134", "--categorical"),
    "words after a number": ("1", list("abcdefg") * 9, "x=g", "--categorical"),
    "a unit": ("5", ["$2"], "x:2", "--categorical"),
    "the decimal mark": ("1,234", ["2,5"], "x:2.5", "--decimal"),
    "the date order": ("01/02/2024", ["13/02/2024"], "x.year=2024", "--date-order"),
}


@pytest.mark.parametrize("case", LATE)
def test_late_cells_count_as_early_ones(table, monkeypatch, case):
    monkeypatch.setattr(stream, "BLOCK_SIZE", 64)
    monkeypatch.setattr(profiles, "SAMPLE_ROWS", 20)
    usual, late, feature, option = LATE[case]
    cells = [usual] * 400 + late
    lines = table(column(cells))
    assert lines == table(column(cells[::-1]))[::-1]
    assert features(lines)[-1].split()[0] == feature
    with subprocess.Popen(["cat", table.file(column(cells))], stdout=subprocess.PIPE) as feeder:
        piped = f"/dev/fd/{feeder.stdout.fileno()}"
        with pytest.raises(DataError, match=f"(?s)row [0-9]+, column 'x'.*{option}"):
            table.lines(piped)


def test_late_cells_count_whatever_takes_the_output(table):
    source = table.file("label,x\n" + "1,12345\n" * 700_000 + "0,02134\n")
    expected = "1 | x=12345\n" * 700_000 + "0 | x=02134\n"
    is_right = [pyvw("table", source).stdout == expected]
    with open(table.folder / "output", "w") as output:
        print("kept", file=output, flush=True)
        subprocess.run([*PYVW, "table", source], stdout=output, check=True)
    is_right.append((table.folder / "output").read_text() == "kept\n" + expected)
    assert is_right == [True, True]


def test_a_label_may_first_show_late(table, monkeypatch):
    monkeypatch.setattr(stream, "BLOCK_SIZE", 64)
    assert table("label;x\n" + ";a\n" * 900 + "1,50;a\n")[-1] == "1.5 | x=a"


def test_slices_of_columns_keep_their_cells(table, monkeypatch):
    monkeypatch.setattr(writers, "_CELLS_AT_ONCE", 1)
    frame = pd.DataFrame({"label": range(600), "k": [f"v{at}" for at in range(600)]})
    frame["n"] = frame["label"].where(frame["label"] % 3 > 0) / 2
    table.run(table.file(frame.to_csv(index=False)), "-o", table.folder / "rows.parquet")
    found = pd.read_parquet(table.folder / "rows.parquet")
    pd.testing.assert_frame_equal(found, frame, check_dtype=False)


def test_the_kernels_for_spellings_agree_with_python_and_stay_in_bounds():
    random = Random(0)
    pieces = {"True": "true", "NO": "no", "yEs": "yes", "17.0": "17", "-3.00": "-3"}
    others = ["Nov", "1.50", "17.000", "x" * 31, "Tree", "a.0", "7"]
    rows = [[random.choice(others) for _ in range(60)] for _ in range(20)]
    for at in range(60):
        rows[random.randrange(20)][at] = random.choice([*pieces, "b"])
    content = "".join(",".join(row) + "\n" for row in rows)
    options = ["--no-header", "--categorical", "all"]
    lines = pyvw("table", *options, stdin=content, env=environment(PYVW_CHECKED=1)).stdout
    found = [[word.partition("=")[2] for word in line.split()[1:]] for line in lines.splitlines()]
    assert found == [[pieces.get(cell, cell) for cell in row] for row in rows]


def test_a_transform_applies_to_the_label_only_by_name(table):
    content = "label,x,w\n1,1,1\n"
    assert table(content, "--log", "label") == ["0.6931472 | x:1 w:1"]
    assert table(content, "--log", "label..x") == ["1 | x:0.6931472 w:1"]
    assert "is the weight" in table.error(content, "--log", "w", "--weight", "w")


def test_spellings_of_labels(table, text):
    assert text("label,text\nTRUE,a\nTrue,b\n") == ["true |text a", "true |text b"]
    assert text("label,text\nYES,a\nno,b\n", "--positive", "yes") == ["1 |text a", "-1 |text b"]
    assert "two ways" in text.error("label,text\nYes,a\nyes,b\n")
    assert "almost" in text.error("label,text\nyes,a\nY,b\n", "--positive", "yes")
    saved = table.folder / "encoder"
    table("label,x\ngood,1\nbad,2\n", "--positive", "good", "-f", saved)
    assert table("label,x\nBad,1\n", "-i", saved) == ["-1 | x:1"]
    assert "'fine' is new" in table.error("label,x\nfine,1\n", "-i", saved)


def test_a_batch_may_lack_the_positive_label(table, text):
    for convert in (table, text):
        for content in ("label,text\nneg,a\nneg,b\n", "label,text\nneg,a\nneutral,b\n"):
            assert [line[:3] for line in convert(content, "--positive", "pos")] == ["-1 "] * 2
        assert "no row" in convert.error("label,text\nsport,a\nart,b\n", "--positive", "sprot")
    saved = table.folder / "encoder"
    assert "no row" in table.error("label,x\nneg,a\n", "--positive", "pos", "-f", saved)


def test_each_format_version_keeps_its_spellings(table):
    content = "label,share,zip,ok,k\nTrue,50%,2134,TRUE,No\n"
    old, new = (table(content, "-i", FIXTURES / f"encoder-v{at}-hash") for at in (1, 2))
    assert old == ["True | share:50 zip=2134 ok=true k=No"]
    assert new == ["true | share:0.5 zip=02134 ok=true k=no"]
    assert "percent" in table.error(
        content.replace("50%", "0.5"), "-i", FIXTURES / "encoder-v1-hash"
    )
