"""Ordinary shapes of tables and corpora, each with the lines that it must give."""

import json

import pandas as pd
import pytest

from pyvw_cli.readers.tables import stream
from support import pyvw

RECORDS = [
    {"label": ["a", "b c"], "text": "one ] é"},
    {"label": ["x,y"], "text": "two"},
    {"label": [], "text": "three"},
]
FRAME = pd.DataFrame(RECORDS)
LIST_FORMS = {
    "array": json.dumps(RECORDS, indent=1, ensure_ascii=False),
    "array on one line": json.dumps(RECORDS),
    "indented objects": "".join(json.dumps(record, indent=2) for record in RECORDS),
    "lines": FRAME.to_json(orient="records", lines=True),
    "parquet": FRAME.to_parquet(),
    "csv": FRAME.to_csv(index=False),
    "csv of arrays": FRAME.to_csv(index=False).replace("', '", "' '"),
}


@pytest.mark.parametrize("form", LIST_FORMS)
def test_label_lists(text, table, monkeypatch, form):
    monkeypatch.setattr(stream, "BLOCK_SIZE", 47)
    content = LIST_FORMS[form]
    expected = ["a,b%20c |text one ] é", "x%2Cy |text two", "|text three"]
    assert text(content, name="input") == expected
    assert table(content, name="input")[:2] == ["a,b%20c | text=one%20]%20é", "x%2Cy | text=two"]
    assert [line[:2] for line in text(content, "--positive", "a", name="input")] == [
        "1 ",
        "-1",
        "-1",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[{"text": "a"}, {"text": "b"}', "never closed"),
        ('[{"text": "a"}, {"text": "b', "bad JSON"),
        ('[{"text": "a"}, 5]', "not an object"),
        ('{"text": "a"}\n{"body": "b"}\n', "no key 'text'"),
        (b'[{"text": "\xe9 a"}]', "--encoding"),
    ],
)
def test_bad_json(text, content, cause):
    assert cause in text.error(content, name="input.json")


@pytest.mark.parametrize("key", ["label", "Label"])
def test_a_json_key_may_first_show_late(text, table, monkeypatch, key):
    monkeypatch.setattr(stream, "BLOCK_SIZE", 256)
    content = '{"text": "a"}\n' * 100 + f'{{"text": null, "{key}": "x", "n": 1.50}}\n'
    assert text(content, name="input")[-2:] == ["|text a", "x |text"]
    assert text(content, "--positive", "x", name="input")[-1] == "1 |text"
    assert "no column 'y'" in text.error(content, "--label", "y", name="input")
    assert table(content, name="input")[-1] == "x | n:1.5"
    assert pyvw("table", stdin=content).stdout.endswith("x | n:1.5\n")


def test_fasttext_labels(text):
    content = "__label__a , b, c\nno, label, x__label__y\nd, e, __label__a __label__b\n"
    expected = ["a |text , b , c", "|text no , label , x__label__y", "a,b |text d , e ,"]
    assert text(content, name="input") == text(content, "--format", "lines") == expected


def test_booleans_in_a_file_with_no_quotes(table):
    assert table("label,n,a\n1,1,True\n0,2,FALSE\n") == ["1 | n:1 a=true", "0 | n:2 a=false"]
