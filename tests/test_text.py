"""`pyvw text`."""

import gzip
import json
import re
import unicodedata
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from converting import Converter
from pyvw_cli.core.errors import UsageError
from pyvw_cli.readers.tables import stream
from support import SAMPLES, environment, pyvw, vw

AWKWARD = "aZ 09_'’´:|%#.\n\t\0яЁђЩѣéÉe\u0301ßİΣ½ﬁ\u00a0\u00ad世界한😀ȺकीＡ"


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def words(text, content, *options):
    [line] = text(jsonl({"text": content}), *options, name="input.jsonl")
    return line.removeprefix("|text").strip()


def plain_tokens(content):
    """The default tokeniser, for the characters in AWKWARD."""
    folded = unicodedata.normalize("NFKC", content.replace("´", "'")).lower().replace("’", "'")
    letters = {c for c in folded if unicodedata.category(c)[0] in "LMN" and c not in "世界"}
    letter = f"[_{''.join(letters)}]"
    found = re.findall(rf"{letter}+(?:'{letter}+)*|[^\s\0]", folded)
    escapes = {":": "%3A", "|": "%7C", "%": "%25"}
    return [re.sub(r"^(?=[0-9]+$)", "#", escapes.get(token, token)) for token in found]


def visible(content):
    return content.replace("\u00ad", "")


def check_against_plain(lines, texts):
    found = [[re.sub(r"^#(?=[0-9]+')", "", t) for t in line.split(" ")[1:]] for line in lines]
    assert found == list(map(plain_tokens, texts))


@settings(max_examples=80)
@given(st.lists(st.text(visible(AWKWARD), max_size=80), min_size=1, max_size=8))
def test_tokens_match_a_regular_expression(text, texts):
    check_against_plain(text(jsonl(*({"text": t} for t in texts)), name="input.jsonl"), texts)


def test_long_runs_match_too_and_stay_in_bounds():
    random = Random(0)
    pieces = [*visible(AWKWARD), *[" ", "The", "word", "слово", "ёж", " "] * 20]
    texts = ["".join(random.choices(pieces, k=random.randrange(60))) for _ in range(1500)]
    texts.append(":" * 100)
    content = jsonl(*({"text": t} for t in texts))
    process = pyvw("text", stdin=content, env=environment(PYVW_CHECKED=1))
    check_against_plain(process.stdout.split("\n")[:-1], texts)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("Don’t pay $12: NO!", "", "don't pay $ #12 %3A no !"),
        ("ВСЁ хоро\u00adшо, 2nd", "", "всё хорошо , 2nd"),
        ("It's 2001: a|b odyssey", r"--token-pattern \S{3,}", "it's 2001%3A a%7Cb odyssey"),
        ("a 12 of 1234: the", "--min-length 3", "#1234 the"),
        ("well: 5%, 2nd", "--drop-punctuation", "well #5 2nd"),
        ("5 or 2nd 三", "--drop-numbers", "or 2nd 三"),
        ("a<br/>b &amp; <script>x</script>1 < 2", "--strip-html", "a b & #1 < #2"),
        ("It isn't the plot, not", "--stop-words en", "plot ,"),
        ("It isn't the plot, not", "--stop-words en --keep-negations", "isn't plot , not"),
        ("Это не фильм", "--stop-words ru --keep-negations", "не фильм"),
        ("Running films", "--stem en", "run film"),
        ("Хорошие фильмы", "--stem ru", "хорош фильм"),
        ("Mice were 3", "--lemmatize en", "mouse be #3"),
        ("Cat 123", "--char-ngrams 3-4", "_ca cat at_ _cat cat_ _12 #123 23_ _123 123_"),
        ("a: b", "--char-ngrams 3 --across-words", "_a_ a_%3A _%3A_ %3A_b _b_"),
        ("the", "--stop-words en --char-ngrams 2", ""),
    ],
)
def test_options(text, content, options, expected):
    assert words(text, content, *options.split()) == expected


@pytest.mark.parametrize("options", [[], ["--across-words"]])
def test_ngrams_of_a_long_text(text, options):
    long = "".join(Random(0).choices("abc", k=9000))
    padded = [f"_{long}_a_"] if options else [f"_{long}_", "_a_"]
    expected = [t[at : at + n] for t in padded for n in (2, 3) for at in range(len(t) - n + 1)]
    assert words(text, long + " a", "--char-ngrams", "2-3", *options).split() == expected


def test_a_long_run_of_marks_is_kept_and_the_rest_normalised(text):
    marks, word = words(text, "x" + "\u0301\u0316" * 5000 + " e\u0301").split()
    assert (sorted(marks), word) == (sorted("x" + "\u0301\u0316" * 5000), "é")


def test_stop_words_from_a_file(text):
    listed = text.file("The\r\nNOT\r\n".encode("utf-16"), "stop.txt")
    assert words(text, "not the end", "--stop-words", listed, "--keep-negations") == "not end"


def test_every_source_gives_the_same_lines(text):
    expected = ["-1 |text dull , long", "1 |text fine film"]
    records = [{"label": "neg", "text": "Dull,\nlong"}, {"text": "Fine film", "label": "pos"}]
    sources = {
        "a.jsonl.gz": gzip.compress(jsonl(*records).encode()),
        "a.csv": 'Text,Label\n"Dull,\nlong",neg\nFine film,pos\n',
        "a.txt": "label\ttext\nneg\tDull, long\npos\tFine film\n",
    }
    for name, content in sources.items():
        assert text(content, "--positive", "pos", name=name) == expected
    files = {"neg/1.txt": "Dull,\nlong", "pos/1.txt": "Fine film".encode("utf-16")}
    for name, content in (files | dict.fromkeys(["unsup/1", "urls.txt", "pos/.x"], "no")).items():
        text.file(content, f"corpus/{name}")
    assert text.lines(text.folder / "corpus", "--positive", "pos") == expected
    tagged = text.lines(text.folder / "corpus", "--classes", "pos", "--tag", "id")
    assert tagged == ["pos 'pos/1.txt|text fine film"]


def test_plain_lines_keep_their_places(text, monkeypatch):
    monkeypatch.setattr(stream, "BLOCK_SIZE", 7)
    lines = text('"One,\r\n\r\ntext\r\nthe end', name="input.txt")
    assert lines == ['|text " one ,', "|text", "|text text", "|text the end"]


def test_a_table_with_other_names_is_not_taken_for_lines(text):
    content = "stars,review\n" + "5,good\n1,bad\n" * 3
    assert "--text" in text.error(content, name="input")
    assert text(content, "--label", "stars", "--text", "review")[0] == "5 |review good"


def test_text_columns_become_namespaces(text):
    lines = text("label,My Title,2\n1,,b\n", "--text", "my title,2")
    assert lines == ["1 |my_title |#2 b"]


def test_json_values_may_change_type(text):
    content = jsonl({"label": 1, "text": "a"}, {"label": "x", "text": 5}, {"text": "b\ud83d"})
    assert text(content, name="input") == ["1 |text a", "x |text #5", "|text b ?"]
    assert "one value" in text.error(jsonl({"label": 1, "text": ["a"]}), name="input")
    cut = jsonl(*[{"text": "a" * 100}] * 1000) + '{"text": "cut'
    assert '{"text": "cut' in text.error(cut, name="input")


def test_labels_are_distinct_words(text):
    labels = ["a b", "a_b", "a%20b", "a\nb", "'a", "%27a", "#a", "a|b", "a:b", "a,b", "Ёж"]
    lines = text(jsonl(*({"label": label, "text": ""} for label in labels)), name="input")
    spelled = [line.removesuffix(" |text") for line in lines]
    assert len(set(spelled)) == len(labels)
    assert all(re.fullmatch(r"[^\s'#|:][^\s|:]*", label) for label in spelled)


def test_positive(text):
    assert text("label,text\n1.0,a\n0,b\n", "--positive", "1") == ["1 |text a", "-1 |text b"]
    assert "labels include 'neg'" in text.error("label,text\nneg,a\npos,b\n", "--positive", "1")
    near = "label,text\npos,a\nPos,b\n"
    assert "row 2" in text.error(near, "--positive", "pos")
    assert text(near, "--positive", "pos", "--positive", "Pos")[1] == "1 |text b"


def test_vw_reads_each_token_as_one_word(text):
    texts = {"a b|c": "7 x:3 |ns 'q\n1 | z", "save_x": "", "3": "1 2"}
    records = ({"label": 1, "id": tag, "text": content} for tag, content in texts.items())
    lines = text(jsonl(*records), "--tag", "id", name="input")
    process = vw("-d", text.folder / "output", "--noconstant", "-p", "p", cwd=text.folder)
    tags = [line.split()[1] for line in (text.folder / "p").read_text().splitlines()]
    assert tags == ["a%20b%7Cc", "%73ave_x", "3"]
    assert "total feature number = 13" in process.stdout + process.stderr
    assert lines[2] == "1 '3|text #1 #2"


def test_the_sample_trains(tmp_path):
    lines = pyvw("text", SAMPLES / "reviews.jsonl", "--positive", "pos").stdout
    log = pyvw("--binary", "--ngram", "2", stdin=lines).stderr
    assert float(re.search(r"average loss = (\S+)", log)[1]) < 0.4


@pytest.mark.parametrize("source", ["corpus", "corpus/pos"])
def test_the_output_never_replaces_a_document(tmp_path, source):
    convert = Converter("text", tmp_path)
    document = convert.file("good", "corpus/pos/1.txt")
    with pytest.raises(UsageError, match="among the documents"):
        convert.run(tmp_path / source, "-o", document)
    convert.run(tmp_path / "corpus", "-o", tmp_path / "corpus" / "train.vw")
    assert (tmp_path / "corpus" / "train.vw").read_text() == "pos |text good\n"
