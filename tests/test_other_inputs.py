"""--csv, --dictionary and interactions by full name, beside vw."""

import random

import pytest

import stacks
from differential import assert_matches_vw, run_pyvw
from exchange import assert_exchanges_models
from support import pyvw, refusal

_generator = random.Random(0)
QUOTATION = '"she says ""good morning"""'  # vw garbles a row with two short ones
CELLS = ["oslo", "New York", '"a,b"', '"17"', "17", "-2.5e-1", "", "-", QUOTATION, "x|y", "é:1"]
ROWS = [
    ",".join([_generator.choice(["1", "-1 2", ""]), f"r{n}", *_generator.choices(CELLS, k=6)])
    for n in range(150)
]
HEADER = "_label,_tag,a|city,a|zip code,my space|x,,plain,b|7"
TABLE = "\n".join([HEADER, *ROWS, ""])
NUMBERS = "".join(stacks.examples("numbers", 120))
NAMED = NUMBERS.replace("|a ", "|user ").replace(" x:", " |url x:").replace("|b ", "|item ")


@pytest.mark.parametrize(
    ("table", "flags"),
    [
        (TABLE, "-q ab"),
        (TABLE, "--hash all --hash_seed 5 --csv_ns_value a:0.3,:8 --sgd -l 1e-5 --ignore m"),
        (
            TABLE.partition("\n")[2].replace(",", ";").replace("a;b", "a,b"),
            f"--csv_no_file_header --csv_header '{HEADER}' --csv_separator ';' --passes 2 -c",
        ),
    ],
    ids=["plain", "scaled", "headless"],
)
def test_csv_gives_the_numbers_of_vw(table, flags):
    assert_matches_vw(table, f"--csv {flags}")


def test_csv_as_a_spreadsheet_saves_it():
    saved = "\ufeff" + TABLE.replace("\n", "\r\n").replace(",", ";").replace("a;b", "a,b") + "\r\n"
    assert run_pyvw(saved, "--csv").raw == run_pyvw(TABLE, "--csv").raw


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("y,a\n1,2\n", "has no column _label"),
        ("_label,a\n1,2\nyes,3\n", "<stdin>:3:1: the label 'yes'"),
        ("_label,a\n1,2\n1,2\n1,2,3\n1,2\n", "a row has 3 cell(s), not 2"),
        ('_label,a\n1,"1,500"\n', "has a comma in its number"),
        ("_label,a|b|c\n1,2\n", "is not `namespace|feature`"),
    ],
)
def test_bad_tables_are_refused(table, message):
    assert message in refusal("--csv", stdin=table)


def test_a_table_that_quotes_everything_gets_a_warning():
    assert "in quotes is a category" in pyvw("--csv", stdin='"_label","a"\n"1","2"\n').stderr


@pytest.fixture
def dictionaries(tmp_path):
    (tmp_path / "one").write_text("a1 good v:0.5\n\n  a2\tgood 3:-1\na1 later\nalone\nx :2 :3\n")
    (tmp_path / "two").write_text("a1 other\nb2 bad\n")
    return "--dictionary a:one --dictionary a:two --dictionary b:two"


def test_dictionaries_add_the_features_of_vw(dictionaries, tmp_path):
    folder = f"--dictionary_path {tmp_path}"
    flags = f"{dictionaries} {folder} -q '\\x87b' --ignore a"
    assert_matches_vw(NUMBERS, flags)
    assert_exchanges_models(NUMBERS, flags, tmp_path, again=folder, uses=["-t"], split=60)


def test_a_cache_follows_its_dictionary(empty_folder):
    (empty_folder / "data").write_text("1 | a\n")
    for features in (1, 3):
        (empty_folder / "words").write_text("a" + " f" * features)
        assert f"number = {2 + features}" in pyvw("data", "-c", "--dictionary", "words").stderr
    assert "cannot find the dictionary" in refusal("data", "--dictionary", "absent")


def test_full_names_interact_as_in_vw(tmp_path):
    flags = "-q ui --experimental_full_name_interactions 'user|item' 'url|user|user' 'url|absent'"
    assert "no namespace" not in assert_matches_vw(NAMED, flags).log
    assert_exchanges_models(NAMED, flags, tmp_path, split=60)
