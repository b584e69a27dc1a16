"""Rows of a table that must not pass for negative examples."""

import pytest

from converting import Converter


@pytest.mark.parametrize("name", ["text", "table"])
@pytest.mark.parametrize("header", ["label,text\n", '\ufefflabel,"text"\r\n', "label;text\n"])
def test_files_joined_by_cat_give_the_rows_of_each(tmp_path, capsys, name, header):
    convert, mark = Converter(name, tmp_path), header.lstrip("\ufeff")[5]
    first, second = f"pos{mark}label\nneg{mark}text\n", f"label{mark}other\n"
    clean = convert(header + first + second, "--positive", "pos")
    assert convert(header + first + header + second, "--positive", "pos") == clean
    assert len(clean) == 3 and "1 row(s) that repeat the header" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["text", "table"])
@pytest.mark.parametrize(
    "positive, cell, label",
    [("1", "NA", ""), ("1", "-", ""), ("yes", "#N/A", ""), ("+", "-", "-1"), ("flu", "none", "-1")],
)
def test_a_missing_label_is_not_negative(tmp_path, name, positive, cell, label):
    content = f"label,text\n{positive},a\n{cell},b\n0,c\n"
    lines = Converter(name, tmp_path)(content, "--positive", positive)
    assert [line.partition("|")[0].strip() for line in lines] == ["1", label, "-1"]
