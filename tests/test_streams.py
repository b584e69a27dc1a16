"""Every byte of an input is read, or the run fails."""

import bz2
import fcntl
import gzip
import io
import lzma
import os
import resource
import socket
import struct
import subprocess
import termios
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from xopen import xopen

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.readers.rereading import rereadable
from pyvw_cli.readers.text import Chunk, Piece, TextReader
from support import PYVW, REVIEWS, pyvw, shell

pytestmark = pytest.mark.usefixtures("empty_folder")


def zstd_compress(content):
    saved = io.BytesIO()
    with xopen(saved, "wb", format="zst", threads=0) as file:
        file.write(content)
    return saved.getvalue()


FIRST, SECOND = b"1 | a b c\n" * 9, b"-1 | d e\n" * 9
SKIPPABLE = struct.pack("<II", 0x184D2A5B, 3) + b"abc"
COMPRESSORS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstd_compress}
each_compressor = pytest.mark.parametrize("compress", COMPRESSORS.values(), ids=COMPRESSORS)


def rest_of(reader):
    chunk, content = Chunk(), b""
    try:
        while reader.read(chunk, 50):
            content += chunk.text.first(chunk.size)
    finally:
        reader.close()
    return content


def read(content):
    Path("input").write_bytes(content)
    return rest_of(TextReader("input"))


@each_compressor
def test_every_member_is_read(compress):
    gap = SKIPPABLE if compress is zstd_compress else bytes(8)
    members = [compress(FIRST), compress(b""), compress(SECOND), b""]
    assert read(b"".join(members)) == read(gap.join(members)) == FIRST + SECOND


def test_zstd_may_start_with_a_skippable_frame():
    assert read(SKIPPABLE + zstd_compress(FIRST)) == FIRST


@each_compressor
def test_a_later_member_that_is_cut_or_is_none_is_an_error(compress):
    first, second = compress(FIRST), compress(SECOND)
    for rest in [SECOND, b"?" + second[1:], *(second[:size] for size in range(1, len(second)))]:
        with pytest.raises(DataError, match="input: it is damaged"):
            read(first + rest)


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_no_changed_byte_of_a_later_member_changes_the_text(compress):
    first, second = compress(FIRST), compress(SECOND)
    for at, byte in enumerate(second):
        try:
            text = read(first + second[:at] + bytes([byte ^ 4]) + second[at + 1 :])
        except DataError:
            continue
        assert text == FIRST + SECOND


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("compress", [bytes, *COMPRESSORS.values()], ids=["plain", *COMPRESSORS])
def test_a_non_blocking_pipe_may_bring_one_byte_at_a_time(compress, encoding):
    source, sink = os.pipe()
    os.set_blocking(source, False)
    reader = TextReader(f"/dev/fd/{source}")
    with ThreadPoolExecutor(1) as threads, open(source), open(sink, "wb", 0) as pipe:
        text = threads.submit(rest_of, reader)
        for byte in compress(FIRST.decode().encode(encoding)):
            pipe.write(bytes([byte]))
            while any(fcntl.ioctl(source, termios.FIONREAD, bytes(4))) and not text.done():
                time.sleep(0)
    assert text.result() == FIRST


def test_a_socket_is_read_by_the_name_of_its_descriptor():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        theirs.sendall(FIRST)
        theirs.shutdown(socket.SHUT_WR)
        with rereadable(f"/dev/fd/{ours.fileno()}") as copy:
            assert Path(copy).read_bytes() == FIRST


@pytest.mark.parametrize("content", [b"", FIRST, FIRST * 99, SECOND * 200])
def test_a_file_that_is_cut_or_rewritten_while_it_is_read_is_an_error(content):
    Path("input").write_bytes(FIRST * 100)
    readers = [TextReader("input"), TextReader(Piece.of("input", "input", 8000, 9000, 9000))]
    Path("input").write_bytes(content)
    for reader in readers:
        with pytest.raises(DataError, match="input was cut short or changed"):
            rest_of(reader)


def test_a_file_may_grow_while_it_is_read():
    Path("input").write_bytes(FIRST)
    reader = TextReader("input")
    with open("input", "ab") as file:
        file.write(SECOND)
    assert rest_of(reader) == FIRST + SECOND


def test_descriptors_over_1023_work():
    if resource.getrlimit(resource.RLIMIT_NOFILE)[1] < 2000:
        pytest.skip("the limit on open files is too low")
    log = shell(f"""ulimit -n 2000; for n in $(seq 10 1100); do eval "exec $n</dev/null"; done
        for n in $(seq 3 9); do eval "exec $n</dev/null"; done; head -5 {REVIEWS} | pyvw""")
    assert "number of examples = 5\n" in log.stderr


def test_closed_standard_streams():
    expected = pyvw(REVIEWS, "-p", "-", "-f", "expected").stdout
    assert shell(f"pyvw {REVIEWS} -p - -f model 2>&- <&-").stdout == expected
    assert Path("model").read_bytes() == Path("expected").read_bytes()
    assert shell("! pyvw missing 2>&-").stdout == ""
    assert "cannot write" in shell(f"! pyvw {REVIEWS} -p - -f model >&-").stderr


def test_a_non_blocking_output_gets_every_line():
    arguments = [REVIEWS, "--passes", "5", "--holdout_off", "-p", "-", "--progress", "1"]
    expected = pyvw(*arguments)
    source, sink = os.pipe()
    os.set_blocking(sink, False)
    with (
        subprocess.Popen([*PYVW, *arguments], stdout=sink, stderr=sink) as run,
        open(source) as out,
    ):
        os.close(sink)
        time.sleep(0.5)  # for the pipe to fill
        lines = out.read().splitlines()
    assert run.returncode == 0
    assert sorted(lines) == sorted((expected.stdout + expected.stderr).splitlines())


def test_a_parallel_map_keeps_the_order_of_results_and_errors():
    results = map_in_order(lambda n: 1 / n, map_in_order(int, [*"1248" * 50, "0", "x"]))
    assert [next(results) for _ in range(200)] == [1, 0.5, 0.25, 0.125] * 50
    with pytest.raises(ZeroDivisionError):
        next(results)
