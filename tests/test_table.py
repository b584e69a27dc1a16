"""`pyvw table`: columns, cells, encoder files and outputs."""

import csv
import json
import re
import zipfile

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables import stream
from support import DATASETS, ROOT, SAMPLES, needs_datasets, pyvw, vw

CUSTOMERS = SAMPLES / "customers.train.csv"
FIXTURES = ROOT / "tests" / "fixtures"


def column(cells, delimiter=","):
    return f"label{delimiter}x\n" + "".join(f'1{delimiter}"{cell}"\n' for cell in cells)


def features(lines):
    return [line.partition("|")[2].strip() for line in lines]


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["1.50", "-2", "", "12.0"], "", "x:1.5|x:-2||x:12"),
        (["1e3", "2.5E-1", ""], "", "x:1000|x:0.25|"),
        (["1,234.5", "(2)", "3-", "−4", "NA", "#DIV/0!"], "", "x:1234.5|x:-2|x:-3|x:-4||"),
        (["1.234,5", "1 000", "2,5"], "", "x:1234.5|x:1000|x:2.5"),
        (["1,234"], "--decimal ,", "x:1.234"),
        (["$5", "-$2.50"], "", "x:5|x:-2.5"),
        (["5 kg", "5 lb"], "", "x=5%20kg|x=5%20lb"),
        (["01234", "98765"], "", "x=01234|x=98765"),
        (["01234", "98765"], "--numeric x", "x:1234|x:98765"),
        (["12.0", "13", "NA"], "--categorical x", "x=12|x=13|x=NA"),
        (["TRUE", "False", ""], "--categorical all", "x=true|x=false|"),
        (["a:1", "|b", "c d", "5"], "", "x=a%3A1|x=%7Cb|x=c%20d|x=5"),
        (["0", "1", "-1", ""], "--log all", "x:0|x:0.6931472|x:-0.6931472|"),
        (["0", "7", "8", "-3", "0.3"], "--bucket x", "x=0|x=4|x=8|x=-2|x=0.25"),
    ],
)
def test_cells(table, cells, options, expected):
    assert "|".join(features(table(column(cells), *options.split()))) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (column(["1,234", "5"]), "may be 1.234 or 1234"),
        (column(["1.234", "5"], ";"), "--decimal"),
        (column(["1.5", "2,5"]), "row 2, column 'x'"),
        (column([1, 2, 3, "about 4"]), "row 4, column 'x': 'about 4' is not a number"),
        (column([1, 2, 3, "inf"]), "not a number"),
        (column([*range(30_000), "many"]), "row 30001"),
        (column(["01/02/2024", "03/04/2024"]), "column 'x': '01/02/2024' may be"),
        (column(["13/02/2024", "02/13/2024"]), "not a date in the order dmy"),
    ],
    ids=range(8),
)
def test_ambiguous_and_stray_cells(table, monkeypatch, content, cause):
    monkeypatch.setattr(stream, "BLOCK_SIZE", 1 << 16)
    assert cause in table.error(content)


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d.%m.%Y",
        "%Y/%m/%d",
        "%d %b %Y",
        "%B %d, %Y",
        "%d-%b-%y",
        "%m/%d/%y",
        "%a, %d %b %Y",
        "%Y-%m-%dT00:00:00Z",
    ],
)
def test_dates_are_the_same_under_any_spelling(table, form):
    assert features(table(column(pd.to_datetime(["2024-02-01", "2023-12-31"]).strftime(form)))) == [
        "x.year=2024 x.month=2 x.day=1 x.weekday=thu",
        "x.year=2023 x.month=12 x.day=31 x.weekday=sun",
    ]


def test_times_and_the_date_order(table):
    frame = pd.DataFrame({"x": pd.to_datetime(["2024-02-01 15:04"])})
    expected = ["x.year=2024 x.month=2 x.day=1 x.weekday=thu x.hour=15"]
    assert features(table(frame.to_parquet())) == expected
    assert features(table(column(["2/1/2024 3:04 PM"]), "--date-order", "mdy")) == expected


def test_roles_and_namespaces(table, capsys):
    content = "id,y,w,a,b,c=d,e\nr 1,yes,2,p,1,q,z\nr2,no,,p,,,z\nr3,,3,p,1,q,z\n"
    options = "--label y --positive yes --weight w --tag id --drop e --namespace user=a..b"
    assert table(content, *options.split()) == [
        "1 2 'r%201|user a=p b:1 | c%3Dd=q",
        "-1 'r2|user a=p |",
        " 'r3|user a=p b:1 | c%3Dd=q",
    ]
    assert "numbers: b\ncategories: a, c=d\ndropped: e" in capsys.readouterr().err
    assert "negative" in table.error(content.replace(",2,", ",-2,"), *options.split())


def test_a_number_label_follows_the_decimal_mark(table):
    assert table("label;x\n1,5;a\n2,25;b\n") == ["1.5 | x=a", "2.25 | x=b"]


def test_labels_from_a_file(table, monkeypatch):
    monkeypatch.setattr(stream, "BLOCK_SIZE", 256)
    rows, labels = "x,y\n" + "some,thing\n" * 300, "".join(f"{at}\n" for at in range(300))
    bare, headed = table.file(labels, "bare"), table.file("target\n" + labels, "headed")
    expected = [f"{at} | x=some y=thing" for at in range(300)]
    assert table(rows, "--label-file", bare) == expected
    assert table(rows, "--label-file", headed, "--label", "target") == expected
    assert "300 labels for 301 rows" in table.error(rows + "a,b\n", "--label-file", bare)
    assert "300 labels for 1 rows" in table.error("x,y\na,b\n", "--label-file", bare)


@pytest.mark.parametrize("encoding", ["hash", "onehot", "label", "lsa", "svd", "entropy"])
def test_a_saved_encoder_repeats_the_fit_and_matches_by_name(table, encoding):
    saved = table.folder / "encoder"
    options = ["--label", "left", "--tag", "id", "--log", "calls", "--encode", encoding]
    fitted = table.lines(CUSTOMERS, *options, "-f", saved)
    frame = pd.read_csv(CUSTOMERS)
    other = frame[frame.columns[::-1]].rename(columns=str.upper).assign(extra=1)
    assert table(other.to_csv(index=False, sep=";", decimal=","), "-i", saved) == fitted
    unseen = frame[:1].assign(plan="trial").drop(columns="left")
    absent = table(unseen.assign(plan="").to_csv(index=False), "-i", saved)
    assert (table(unseen.to_csv(index=False), "-i", saved) == absent) == (encoding != "hash")
    assert "no column 'plan'" in table.error(frame.drop(columns="plan").to_csv(), "-i", saved)


def test_an_encoder_with_no_header_needs_the_same_width(table):
    saved = table.folder / "encoder"
    lines = table("1\t5\ta\n0\t6\tb\n", "--no-header", "--label", "c1", "-f", saved)
    assert table("1\t5\ta\n", "-i", saved) == lines[:1] == ["1 | c2:5 c3=a"]
    assert "by position" in table.error("5\ta\n", "-i", saved)
    assert "encoder decides" in table.error("1\t5\ta\n", "-i", saved, "--drop", "c2")


def test_format_version_1(table):
    row = "id,left,plan,region,calls,bill\nc1,no,student,East,1,72.71\n"
    [svd] = table(row, "-i", FIXTURES / "encoder-v1-svd")
    assert svd.startswith("-1 'c1|user plan~region.1:41.084545 plan~region.2:9.531995 ")
    assert svd.endswith(" region~plan.3:-0.3421572 | calls:0.6931472 bill:72.71")
    assert table(row, "-i", FIXTURES / "encoder-v1-lsa")[0].endswith(" lsa.2:1.0358337")


def test_damaged_and_newer_encoders_are_refused(table):
    whole = (FIXTURES / "encoder-v1-svd").read_bytes()
    for content in (whole[:-30], whole.replace(b"student", b"stxdent"), b"text"):
        assert "damaged" in table.error("a\n1\n", "-i", table.file(content, "encoder"))
    with zipfile.ZipFile(table.folder / "encoder", "w") as archive:
        archive.writestr("pyvw-encoder.json", json.dumps({"version": 3}))
    assert "format 3" in table.error("a\n1\n", "-i", table.folder / "encoder")


def test_an_output_never_replaces_the_input(table):
    with pytest.raises(DataError, match="overwrite an input"):
        table.run(table.file("label,a\n1,b\n"), "-f", table.folder / "input.csv")


def test_one_hot_features_never_collide_in_vw(table):
    rows = 60_000  # the places run past the constant's
    content = "label,a,b,n\n" + "".join(f"1,a{at},b{at},1\n" for at in range(rows))
    table(content, "--encode", "onehot", "--namespace", "first=a", "--namespace", "2=b")
    model = table.folder / "model"
    vw("-d", table.folder / "output", "--sgd", "-l", "1e-6", "--readable_model", model)
    assert len(re.findall(r"^\d+:", model.read_text(), re.MULTILINE)) == 2 * rows + 2


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_one_hot_and_label_codes_match_pandas(table, format):
    frame, output = pd.read_csv(CUSTOMERS), table.folder / f"rows.{format}"
    options = [CUSTOMERS, "--label", "left", "--drop", "id,joined", "-o", output, "--encode"]
    table.run(*options, "onehot")
    expected = pd.get_dummies(
        frame.drop(columns=["id", "joined"]), ["plan", "region"], "=", columns=["plan", "region"]
    )
    found = getattr(pd, f"read_{format}")(output)
    expected = expected.astype(dict.fromkeys(expected.select_dtypes(bool), int))
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, check_like=True)
    table.run(*options, "label")
    codes = getattr(pd, f"read_{format}")(output)["plan"]
    assert list(codes) == list(frame["plan"].astype("category").cat.codes + 1)


def test_csv_output_holds_no_formula(table):
    content = "label,=a,n\n@x,=1+1,-1\n-y,+b,-2.5\nz,-3,\nz,c,\nz,d,\n"
    rows = list(csv.reader(table(content, "--output-format", "csv")))
    assert rows[:4] == [
        ["label", "'=a", "n"],
        ["'@x", "'=1+1", "-1"],
        ["'-y", "'+b", "-2.5"],
        ["z", "-3", ""],
    ]


@pytest.mark.parametrize("options", ["--plot-method tsne", "--plot-method mds --encode svd"])
def test_plot(table, options):
    picture = table.folder / "map.svg"
    common = ["--label", "left", "--drop", "id", "--plot", picture]
    process = pyvw("table", SAMPLES / "customers.test.csv", *common, *options.split())
    assert process.stdout.count("\n") == 100 <= picture.read_text().count("<use ")
    assert "of 100 rows" in picture.read_text() and ">yes<" in picture.read_text()


# The references are the test AUCs of scikit-learn's one-hot logistic regression, on Amazon employee
# access (Kaggle, 2013) and Bank Marketing (Moro, Cortez and Rita, 2014).
@needs_datasets
@pytest.mark.parametrize(
    ("name", "options", "train_rows", "reference"),
    [
        ("amazon_access/train.csv.xz", "--label ACTION --categorical all", 25_000, 0.858),
        (
            "bank/bank_train.csv.xz",
            "--label-file {}/bank/bank_train_target.csv "
            "--drop age,duration..previous,emp.var.rate..nr.employed",
            20_696,
            0.757,
        ),
    ],
)
def test_hashing_is_as_good_as_one_hot(table, name, options, train_rows, reference):
    options = [option.format(DATASETS) for option in options.split()]
    lines = table.lines(DATASETS / name, "--positive", "1", *options)
    model, test = table.folder / "model", lines[train_rows:]
    flags = ["--loss_function", "logistic", "--passes", "10", "-b", "20"]
    pyvw(*flags, "-f", model, stdin="\n".join(lines[:train_rows]))
    scores = pyvw("-t", "-i", model, "-p", "-", stdin="\n".join(test)).stdout.split()
    auc = roc_auc_score([line.startswith("1") for line in test], list(map(float, scores)))
    assert auc > reference - 0.01
