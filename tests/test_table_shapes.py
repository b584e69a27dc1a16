"""Ordinary shapes of tables and corpora, each with the lines that it must give."""

import json

import pandas as pd
import pytest

from pyvw_cli.readers.tables import stream
from support import environment, pyvw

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
    expected = ["a,b%20c |text one ] é", "x%2Cy |text two", ", |text three"]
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
    assert text(content) == text(content, "--format", "lines") == expected


def test_booleans_in_a_file_with_no_quotes(table):
    assert table("label,n,a\n1,1,True\n0,2,FALSE\n") == ["1 | n:1 a=true", "0 | n:2 a=false"]


ROWS = "1,2.5,a\n0,1.5,b\n1,4,a\n"
LAYOUTS = {
    "spaces": "y x k\n" + ROWS.replace(",", " "),
    "aligned": "  y     x k\n  1   2.5 a\n  0   1.5 b \n  1     4 a\n",
    "spaces, decimal commas": "y x k\n1 2,5 a\n0 1,5 b\n1 4,0 a\n",
    "write.table": '"y" "x" "k"\n"1" 1 2.5 "a"\n"2" 0 1.5 "b"\n"3" 1 4 "a"\n',
    "write.table, tabs": "y\tx\tk\nfiat\t1\t2.5\ta\naudi\t0\t1.5\tb\nkia\t1\t4\ta\n",
    "write.table, commas": '"y","x","k"\n"1",1,2.5,"a"\n"2",0,1.5,"b"\n"5",1,4,"a"\n',
    "write.csv": '"","y","x","k"\n"1",1,2.5,"a"\n"2",0,1.5,"b"\n"3",1,4,"a"\n',
    "commas after rows": "y,x,k\n" + ROWS.replace("\n", ",\n"),
    "commas after the header": "y,x,k,,\n" + ROWS,
    "commas after some rows": "y,x,k\n1,2.5,a,,\n0,1.5,b\n1,4,a,\n",
    "a note as wide": "Exported by Ann, Sales, 2024\ny,x,k\n" + ROWS,
    "a wider note": "Sales, north, south, and west\ny,x,k\n" + ROWS,
    "a note set off": "Sales, north, south\n\ny,x,k\n" + ROWS,
    "many comments": "# one, two, three\n" * 70 + "y,x,k\n" + ROWS,
    "a note above semicolons": "Sales, by region\ny;x;k\n" + ROWS.replace(",", ";"),
    "a note above spaces": "# made by a script\ny x k\n" + ROWS.replace(",", " "),
}


@pytest.mark.parametrize("form", LAYOUTS)
def test_layouts(table, form):
    assert table(LAYOUTS[form]) == ["| y:1 x:2.5 k=a", "| y:0 x:1.5 k=b", "| y:1 x:4 k=a"]
    assert table(LAYOUTS[form], "--label", "y") == ["1 | x:2.5 k=a", "0 | x:1.5 k=b", "1 | x:4 k=a"]


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("full name\nAnn Lee\nBo Ek\n", "| full_name=Ann%20Lee"),
        ("a,b\nx,label\nu,v\n", "| a=x b=label"),
        ("#id,b\nx,y\nu,v\n", "| #id=x b=y"),
        ("k,q1 2024,z\na,NA,b\na,1,b\na,2,b\n", "| k=a z=b"),
        ("Data from Bob, who says hi\nlabel,k\nu,v\nw,z\n", "u | k=v"),
        ("Source: Bob, Ann\na,k\nu,v\nw,z\n", "| a=u k=v"),
        ('Report for "Q1\nlabel;x\n1;2\n0;3\n', "1 | x:2"),
        ("a b c\nu v w\nx y z\n", "| a=u b=v c=w"),
        ('"label","x"\n"fiat",1,2.5\n', "1 | x:2.5"),
        ('label,x\n"[0,10]",1\n', "[0,10] | x:1"),
        ("k,q1 2024\n" + "a,withheld\n" * 5 + "a,1\na,2\na,3\n" * 3, "| k=a"),
        ("Made on,2024-01-05\nlabel,x\n1,2\n0,3\n", "1 | x:2"),
    ],
)
def test_the_header_is_not_taken_for_a_note(table, content, first):
    assert table(content)[0] == first


def test_a_comma_in_every_text_is_not_taken_for_row_names(text):
    assert "3 cell(s), not 2" in text.error("label,text\n1,a, b\n0,c, d\n1,e, f\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("label city x\n1 New York 3\n0 Oslo 4\n", "4 cell(s), not 3"),
        ('label,"x\n1,2\n0,3\n', "never closed"),
        ("label,x\n1,2,\n" + "0,3,\n" * 300 + "0,3,4\n", "3 cell(s), not 2"),
        ("__label__a b\n__label__c d\n", "pyvw text"),
    ],
    ids=range(4),
)
def test_shapes_in_doubt_are_refused(table, content, cause):
    assert cause in table.error(content)


def test_a_workbook_is_called_one(table):
    assert "Excel workbook" in table.error(b"PK\x03\x04\x14\0 xl/workbook.xml", name="a.xlsx")


def test_a_parquet_folder_has_the_columns_of_all_its_files(table, text):
    parts = {
        "zip=02134/part.10.parquet": {"label": [1], "text": ["c"], "late": [2.5]},
        "zip=02134/part.9.parquet": {"label": [0], "text": ["b"]},
        "zip=__HIVE_DEFAULT_PARTITION__/0.parquet": {"label": [1], "text": ["d"]},
    }
    for name, columns in parts.items():
        table.file(pd.DataFrame(columns).to_parquet(), f"rows/{name}")
    table.file("", "rows/_SUCCESS")
    expected = ["0 | text=b zip=02134", "1 | text=c zip=02134 late:2.5", "1 | text=d"]
    assert table.lines(table.folder / "rows") == expected
    assert text.lines(table.folder / "rows") == ["0 |text b", "1 |text c", "1 |text d"]


def test_a_damaged_parquet_page_is_refused(table):
    frame = pd.DataFrame({"x": ["value1", "value2", "value3"]})
    content = frame.to_parquet(compression=None, write_page_checksum=True)
    assert "checksum" in table.error(content.replace(b"value2", b"valuX2"))


def test_int96_timestamps_reach_far_years(table):
    frame = pd.DataFrame({"x": pd.array(["9999-12-31 05:00", "1500-01-01"], "datetime64[ms]")})
    assert table(frame.to_parquet(use_deprecated_int96_timestamps=True)) == [
        "| x.year=9999 x.month=12 x.day=31 x.weekday=fri x.hour=5",
        "| x.year=1500 x.month=1 x.day=1 x.weekday=mon",
    ]


@pytest.mark.parametrize("zone", ["UTC", "Asia/Tokyo", "-03:30"])
def test_times_are_local_without_the_systems_time_zones(zone):
    times = pd.to_datetime(["2024-01-31 23:00", None]).tz_localize(zone)
    content = pd.DataFrame({"label": 1, "x": times}).to_parquet()
    assert pyvw("table", stdin=content, env=environment(PYTHONTZPATH="", TZDIR="/none")).stdout == (
        "1 | x.year=2024 x.month=1 x.day=31 x.weekday=wed x.hour=23\n1 |\n"
    )


def test_an_empty_input_is_refused_only_where_it_would_replace_rows(table, text):
    for convert, content in [(table, ""), (table, "label,x\n"), (table, "[]"), (text, "[]")]:
        assert convert(content, name="input") == []
        (table.folder / "output").unlink()
    assert text("", name="input.jsonl") == []
    assert "no rows" in table.error("label,x\n", "-f", table.folder / "encoder")
    text.file("1 | old\n", "output")
    assert "no rows" in text.error("")


MESSAGES = "spam,win cash\nham,see you\nspam,free prize\n"


@pytest.mark.parametrize(
    "extra",
    [
        "(class),(free text)\n",
        ",[words]\n",
        "category,string\n",
        "-,\n",
        "-----,----\n",
        'Is it spam?,Why?\n"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n',
    ],
)
def test_rows_that_describe_the_columns(text, table, extra):
    for convert in (text, table):
        assert convert("label,text\n" + extra + MESSAGES) == convert("label,text\n" + MESSAGES)


@pytest.mark.parametrize(
    "rows",
    ["spam,(none)\n" + MESSAGES, ",(a)\nham,(b)\n" + MESSAGES, "int,float\nstr,bool\n" + MESSAGES],
)
def test_data_that_resembles_units_stays(text, rows):
    assert len(text("label,text\n" + rows)) == rows.count("\n")


def test_a_sentence_as_wide_as_a_table_of_words(table):
    rows = "red,big,round\nblue,small,square\nred,small,round\n"
    clean = "colour,size,shape\n" + rows
    assert table("Survey of customers, spring wave, all regions\n" + clean) == table(clean)
    assert len(table("Colour of the toy, its size, its shape\n" + rows)) == 3


@pytest.mark.parametrize("name", ["date", "OrderDate", "Date of birth", "created_at"])
def test_serials_under_the_name_of_a_date(table, name):
    assert table(f"{name}\n45335\n45292\n") == table(f"{name}\n2024-02-13\n2024-01-01\n")


@pytest.mark.parametrize("name", ["salary", "sales_to_date", "update", "date_count"])
def test_five_digits_under_other_names_are_numbers(table, name):
    assert table(f"{name}\n45335\n45292\n")[0] == f"| {name}:45335"


def test_a_corpus_from_r(text):
    content = '"label" "text"\n"1" "a" "x y"\n"2" "b" "z"\n'
    assert text(content, name="input.txt") == ["a |text x y", "b |text z"]


@pytest.mark.parametrize("command", ["a.xlsx", "inspect a.xlsx", "eval a.xlsx a.xlsx"])
def test_every_command_calls_a_workbook_one(command, empty_folder):
    (empty_folder / "a.xlsx").write_bytes(b"PK\x03\x04\x14\0 xl/workbook.xml")
    assert "Excel workbook" in pyvw(*command.split(), exit_code=1).stderr


def test_a_second_header_is_no_document(text):
    rows = "1,win\n0,see\n" * 3
    assert "second header" in text.error("label,text\nKlasse,Nachricht\n" + rows, "--positive", 1)
    assert len(text("label,text\nNA,hello\n" + rows, "--positive", 1)) == 7


TOYS = "red,big,round\nblue,small,square\nred,small,round\nblue,big,square\n" * 3


@pytest.mark.parametrize(
    "head",
    ["colour,size,shape\nFarbe,Größe,Form\n", "Toys,spring,draft\ncolour,size,shape\n"],
    ids=["second header", "note above"],
)
def test_two_lines_of_names_above_a_table_of_words(table, head):
    message = table.error(head + TOYS)
    assert "second header" in message and all(line in message for line in head.split())


def test_a_note_above_columns_of_0_and_1(table):
    assert "second header" in table.error("Toys,spring,draft\na,b,c\n" + "0,1,1\n1,0,0\n" * 5)


def test_a_first_row_that_may_be_names_is_kept_with_a_note(table, capsys):
    rows = "".join(f"{'ab'[n % 2]},w{n}\n" for n in range(150))
    assert len(table("kind,word\nArt,Wort\n" + rows)) == 151
    assert "may be a second header: 'Art,Wort'" in capsys.readouterr().err


@pytest.mark.parametrize(
    "rows",
    ["green,tiny,round\n" + TOYS, "Aruba,AW,florin\n" + "Belize,BZ,dollar\n" * 50],
    ids=["one usual cell", "sorted"],
)
def test_a_rare_first_row_is_data(table, rows, capsys):
    assert len(table("a,b,c\n" + rows)) == rows.count("\n")
    assert "header" not in capsys.readouterr().err


@pytest.mark.parametrize("mark", "|;\t")
@pytest.mark.parametrize("title", ["", "Messages of May\n"])
def test_a_mark_in_every_text_is_no_delimiter(text, table, mark, title):
    rows = "".join(f"{n % 2},part {n}{mark}rest\n" for n in range(9))
    content = f"{title}label,text\n{rows}"
    for convert in (text, table):
        assert convert(content) == convert(content, "--delimiter", ",")


def test_a_comma_in_every_line_but_with_a_title_is_no_delimiter(table):
    clean = "name, first|age\n" + "".join(f"Doe, J{n}|{n}\n" for n in range(9))
    assert table("People, spring\n" + clean) == table(clean, "--delimiter", "|")


def test_numbers_that_may_be_dates_get_a_note(table, capsys):
    content = "joined,salary\n45335,45335\n45292,91000\n"
    assert table(content)[0] == "| joined:45335 salary:45335"
    (note,) = (line for line in capsys.readouterr().err.splitlines() if "--date" in line)
    assert "'joined'" in note and "2024-01-01" in note
    table(content, "--numeric", "joined")
    assert "--date" not in capsys.readouterr().err


SHOPS = "shop,label,area\n" + "".join(f"s{n},{n}.5,{n % 7 - 3}\n" for n in range(200))


@pytest.mark.parametrize("block", [1 << 20, 500], ids=["short", "long"])
@pytest.mark.parametrize("row", ["Total,20000,-6", 'Grand total:,"20,000.00",', "SUM,20000,\n,,"])
def test_a_last_row_of_totals_is_no_example(table, capsys, monkeypatch, row, block):
    monkeypatch.setattr(stream, "BLOCK_SIZE", block)
    assert table(f"{SHOPS}{row}\n") == table(SHOPS)
    assert capsys.readouterr().err.count("holds totals") == 1


@pytest.mark.parametrize("block", [1 << 20, 500], ids=["short", "long"])
@pytest.mark.parametrize("rows", ["Total,12.5,2\n", "Total,20000,-6\n" * 99 + "Esso,3,1\n"])
def test_a_shop_named_total_stays(table, monkeypatch, rows, block):
    monkeypatch.setattr(stream, "BLOCK_SIZE", block)
    expected = [
        line.replace("Tonal", "Total") for line in table(SHOPS + rows.replace("Total", "Tonal"))
    ]
    assert table(SHOPS + rows) == expected


def test_numbers_named_like_ids_get_a_note(table, capsys):
    content = "MGR_ID,paid,price_idx,label\n854,1,93.2,0\n154,2,94.1,1\n"
    assert table(content)[0] == "0 | mgr_id:854 paid:1 price_idx:93.2"
    assert "named like ids: MGR_ID;" in capsys.readouterr().err
    table(content, "--numeric", "MGR_ID")
    assert "like ids" not in capsys.readouterr().err
