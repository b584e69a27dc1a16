"""The parser's kernel against its slow twin and mmh3, and the proofs that it stays in bounds."""

import os
import random
import sys

import mmh3
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzz import PIECES, usual_line
from parser_twin import BAD, Twin, agree, examples_of
from pyvw_cli.options.arguments import parse
from pyvw_cli.readers.parser import TextParser
from pyvw_cli.readers.text import Chunk, TextReader
from pyvw_kernels.records.batch import Batch
from support import ROOT, pyvw, run

CHECKED = os.environ | {"PYVW_CHECKED": "1"}

names = st.binary(min_size=1, max_size=70).map(lambda name: bytes(b | 0x80 for b in name))
numbers = st.one_of(
    st.integers(-(10**12), 10**12),
    st.floats(-1e9, 1e9),
    st.decimals(-1000, 1000, places=3),
).map(lambda number: str(number).encode())
words = st.one_of(names, numbers, st.sampled_from(PIECES))
features = st.one_of(words, st.tuples(words, words).map(b":".join))
segments = st.lists(features, max_size=12).map(b" ".join)
lines = st.tuples(numbers, st.lists(segments, max_size=3).map(b" |".join)).map(b" |".join)
texts = st.one_of(
    st.lists(lines, max_size=4).map(b"\n".join), st.lists(words, max_size=30).map(b"".join)
)


def parse_text(text, *flags):
    chunk, batch = Chunk(), Batch()
    chunk.fill(text + b"\n")
    TextParser(parse(["--skip_bad_lines", *flags])).parse(chunk, batch)
    return examples_of(batch)


@settings(max_examples=300)
@given(texts, st.booleans(), st.integers(0, 2**32 - 1))
def test_reads_as_the_twin_does(text, hash_all, seed):
    ours = parse_text(text, "--hash", "all" if hash_all else "strings", "--hash_seed", str(seed))
    assert agree(ours, Twin(hash_all, seed).parse(text + b"\n"))


@given(st.integers())
def test_long_runs_of_usual_features_read_as_the_twin_does(seed):
    rng = random.Random(seed)
    text = b"\n".join(usual_line(rng) for _ in range(5))
    assert agree(parse_text(text), Twin().parse(text + b"\n"))


@given(names, st.lists(names, min_size=1, max_size=20))
def test_hashes_are_murmur3(namespace, words):
    [(_, example)] = parse_text(b"1 |" + b" ".join([namespace, *words]))
    seed = mmh3.hash(namespace, signed=False)
    assert [hashed for _, hashed, _ in example[-1]] == [mmh3.hash(w, seed, False) for w in words]


@settings(max_examples=25)
@given(text=texts.map(lambda text: b"1 | a\r\n" + text[:120]))
def test_every_chunk_boundary_gives_the_same_examples(text, tmp_path):
    path, expected = tmp_path / "data.vw", Twin().parse(text + b"\n")
    path.write_bytes(text)
    parser, chunk, batch = TextParser(parse(["--skip_bad_lines"])), Chunk(), Batch()
    for size in range(1, len(text) + 2):
        reader, examples, first_line = TextReader(str(path)), [], 0
        while reader.read(chunk, size):
            parser.parse(chunk, batch)
            examples += examples_of(batch, first_line)
            first_line += batch.line_count
        reader.close()
        assert agree(examples, expected), size


@pytest.mark.xdist_group("checked")
@pytest.mark.parametrize(
    ("reader", "count"),
    [
        ("text", 10000),
        ("model", 500),
        ("cache", 500),
        ("names", 300),
        ("events", 300),
        ("json", 2000),
    ],
)
def test_fuzzing_finds_no_fault(reader, count):
    process = run([sys.executable, ROOT / "tests" / "fuzz.py"], [reader, count], env=CHECKED)
    assert f"{count} inputs, no fault" in process.stdout


_OVERRUN = """
from pyvw_cli.core.native.loader import Kernel
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.progress import LabelStatistics
batch = Batch(count={count})
batch.reserve(examples=2)
try:
    Kernel("labels.simple.scan_labels")(Task(), batch, LabelStatistics())
except IndexError:
    print("caught")
"""


@pytest.mark.xdist_group("checked")
@pytest.mark.parametrize(("count", "output"), [(2, ""), (3, "caught\n")])
def test_the_checked_build_raises_past_a_span(count, output):
    assert run([sys.executable, "-c"], [_OVERRUN.format(count=count)], env=CHECKED).stdout == output


@pytest.mark.parametrize(("offset", "survives"), [(99, True), (100, False)])
def test_a_guard_page_follows_each_checked_span(offset, survives):
    program = (
        "import ctypes; from pyvw_kernels.memory import U8, Span; "
        f"span = Span(U8, 100); ctypes.string_at(span.address + {offset}, 1)"
    )
    process = run([sys.executable, "-c"], [program], env=CHECKED, exit_code=None)
    assert (process.returncode == 0) == survives


def test_a_no_break_space_does_not_turn_a_label_into_a_tag():
    failed = pyvw(stdin="1 | a\n-1\xa0| b\n", exit_code=1)
    assert "<stdin>:2:1" in failed.stderr and "no-break space" in failed.stderr


def test_a_comma_with_no_digit_after_it_is_text():
    assert parse_text(b"1 | a:-2,e-05") == Twin().parse(b"1 | a:-2,e-05\n") != [(0, BAD)]
