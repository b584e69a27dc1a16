"""The reader that `pyvw text` and `pyvw table` share."""

import bz2
import csv
import gzip
import io
import lzma
from random import Random
from urllib.parse import unquote

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyvw_cli.readers.tables import stream
from support import environment, pyvw

CLEAN = 'label,city,price\n1,Zürich,12.5\n0,"New York, NY",3\n1,Oslo,-0.25\n0,Oslo,1234.5\n'
LINES = [
    "1 | city=Zürich price:12.5",
    "0 | city=New%20York,%20NY price:3",
    "1 | city=Oslo price:-0.25",
    "0 | city=Oslo price:1234.5",
]
SAVED_AS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final line end": CLEAN.strip(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "decomposed accent": CLEAN.replace("ü", "u\u0308"),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz of utf-16": lzma.compress(CLEAN.encode("utf-16")),
    "title": "Prices\n\n" + CLEAN,
    "padded title": "Prices,,\nExported,today,\n,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n1,Oslo", "\n\n,,\n  \n1,Oslo") + ",,\n",
    "padded header": CLEAN.replace("label,city,price", " Label , CITY,Price "),
    "spaces after commas": CLEAN.replace(",", ", ").replace(",  NY", ", NY"),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "row numbers": pd.read_csv(io.StringIO(CLEAN)).to_csv(),
    "tabs": pd.read_csv(io.StringIO(CLEAN)).to_csv(index=False, sep="\t"),
    "decimal commas": pd.read_csv(io.StringIO(CLEAN)).to_csv(index=False, sep=";", decimal=","),
    "parquet": pd.read_csv(io.StringIO(CLEAN), index_col=False).iloc[[0, 1, 2, 3]].to_parquet(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_clean_result(table, form):
    assert table(SAVED_AS[form], name="input") == LINES


@pytest.mark.parametrize("form", ["clean", "xz of utf-16", "parquet"])
def test_pipes(form):
    assert pyvw("table", stdin=SAVED_AS[form]).stdout.splitlines() == LINES


def test_another_encoding_has_to_be_named(table):
    assert "--encoding" in table.error(CLEAN.encode("cp1252"))
    assert "--encoding" in table.error(
        (CLEAN.replace("ü", "u") + "1,a,1\n" * 99).encode() + b"\xfc"
    )
    assert table(CLEAN.encode("cp1252"), "--encoding", "cp1252") == LINES


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN + "1,Oslo\n", "2 cell(s), not 3: '1,Oslo'"),
        (CLEAN + "1,Oslo,1,2\n1,3\n", "4 cell(s), not 3"),
        (CLEAN + '1,"Oslo,3\n0,Rome,4\n', "never closed"),
        ('label,city\n1,"Oslo\n0,Rome\n1,"Bern"\n', "does not end with its quote"),
        ("label,a,A,a\n1,x,y,z\n", "2 columns named 'a'"),
        ("label,city\n", "no rows"),
        ("", "no rows"),
        (gzip.compress(CLEAN.encode())[:-12], "cannot read"),
        (SAVED_AS["parquet"][:-20], "cannot read"),
        (b"PK\x03\x04 and so on", "workbook"),
        ("1,2.5,3\n0,4.5,6\n", "--no-header"),
    ],
    ids=range(11),
)
def test_a_bad_file_names_its_cause_and_leaves_the_old_output(table, content, cause):
    old = table.file("old", "output")
    assert cause in table.error(content)
    assert old.read_text() == "old"


def test_a_row_past_the_limit_is_refused(table, monkeypatch):
    monkeypatch.setattr(stream, "BLOCK_SIZE", 1000)
    monkeypatch.setattr("pyvw_cli.readers.text.LONGEST_LINE", 5000)
    assert "a row is over" in table.error("label,a\n1,b\n1," + "x" * 9000 + "\n")


def test_quotes_in_raw_tsv_are_text(table):
    assert table('label\ta\n1\t"Up" again\n0\t"down\n') == ['1 | a="Up"%20again', '0 | a="down']


def test_a_cell_that_repeats_a_column_name_is_not_the_header(table):
    assert len(table("y,kind,z\n1,a,u\n0,b,v\n1,label,u\n0,y,v\n", "--label", "y")) == 4


cells = st.text('ab,;"\n\r\t|:% é5', max_size=40)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(cells, cells), min_size=1, max_size=30),
    st.sampled_from(["\n", "\r\n"]),
    st.integers(16, 200),
)
def test_cells_survive_wherever_blocks_are_cut(table, monkeypatch, rows, line_end, block_size):
    monkeypatch.setattr(stream, "BLOCK_SIZE", block_size)
    content = io.StringIO()
    writer = csv.writer(content, lineterminator="\r\n")
    for row in [("label", "a", "b"), *((at, *row) for at, row in enumerate(rows))]:
        writer.writerow(row)
        content.seek(content.tell() - 2)
        content.write(line_end)
        content.truncate()
    lines = table(content.getvalue(), "--categorical", "all", "--delimiter", ",")
    read = [dict(part.split("=", 1) for part in line.split(" ")[2:]) for line in lines]
    found = [tuple(unquote(row.get(name, "")) for name in "ab") for row in read]
    assert found == [(first.strip(), second.strip()) for first, second in rows]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_unquoted_path_agrees_with_arrow_and_stays_in_bounds(table, line_end):
    random = Random(0)
    rows = [
        [str(at), random.choice(["", "-1.50", "7"]), *("é:x"[n % 3 :] * n for n in lengths)]
        for at in range(1000)
        for lengths in [random.choices([0, 0, 1, 5, 16, 17, 70], k=5)]
    ]
    rows.insert(0, ["label", *"abcdef"])
    unquoted = "".join(",".join(row) + line_end for row in rows)
    quoted = "".join(",".join(f'"{cell}"' for cell in row) + line_end for row in rows)
    for content in (unquoted, quoted):
        checked = pyvw("table", stdin=content, env=environment(PYVW_CHECKED=1))
        assert checked.stdout.splitlines() == table(quoted)


@pytest.mark.parametrize("arguments", [["text", "--text", "city"], ["table"]])
def test_plain_conversions_load_no_heavy_library(arguments):
    log = pyvw(*arguments, stdin=CLEAN + "1,a,1e3\n", env=environment(PYTHONPROFILEIMPORTTIME=1))
    loaded = {line.split()[-1] for line in log.stderr.splitlines()}
    assert "pyarrow.lib" in loaded
    assert not loaded & {"numpy._core", "pandas.core", "numba", "scipy"}
