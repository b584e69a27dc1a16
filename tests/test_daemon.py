"""The daemon, on ports of the loopback interface that the system picks."""

import contextlib
import itertools
import os
import resource
import signal
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import stacks
from differential import assert_close, run_vw
from support import HOUSES, PYVW, REVIEWS, TOPICS, environment, pyvw, refusal, vw

LINES = REVIEWS.read_text()
EVENTS = stacks.examples("events with costs", 60)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Daemon:
    def __init__(self, folder, flags, log=subprocess.PIPE, **options):
        own = "--foreground --port 0 --port_file port --quiet"
        arguments = [*PYVW, *f"{own} {flags}".split()]
        self.process = subprocess.Popen(arguments, cwd=folder, stderr=log, **options)
        wait_for(lambda: (folder / "port").exists() or self.process.poll() is not None)
        assert self.process.poll() is None, self.process.stderr.read()
        self.port = int((folder / "port").read_text())
        (folder / "port").unlink()

    def connect(self):
        return connect(self.port)

    def ask(self, text):
        return ask(self.port, text)

    def stop(self):
        self.process.terminate()
        log = self.process.communicate(timeout=60)[1].decode()
        return self.process.returncode, log


def connect(port):
    return socket.create_connection(("127.0.0.1", port), timeout=60)


def ask(port, text):
    """As `nc -N` does: send, close the sending half, and read to the end."""
    with connect(port) as connection, connection.makefile("rb") as replies:
        connection.sendall(text.encode())
        connection.shutdown(socket.SHUT_WR)
        return replies.read().decode().splitlines()


@pytest.fixture
def start(tmp_path):
    started = []

    def start(flags="", **options):
        started.append(Daemon(tmp_path, flags, **options))
        return started[-1]

    yield start
    for daemon in started:
        with daemon.process:
            daemon.process.kill()


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (LINES, "--loss_function logistic --link logistic --ngram 2"),
        (TOPICS.read_text(), "--oaa 10 --indexing 1 --scores"),
        ("a:1 b:0 't| x\nb:2 a:1 | y\n| x\n| y\n", "--csoaa 2 --named_labels a,b"),
        ("".join(EVENTS), "--csoaa_ldf m -q ab"),
    ],
    ids=["binary", "classes", "costs", "events"],
)
def test_replies_are_vws_predictions(start, data, flags):
    assert_close(start(flags).ask(data), run_vw(data, flags).predictions)


@pytest.mark.parametrize("flags", ["--cb_explore 5", "--cb_explore_adf -q ab"])
def test_a_bandit_replies_alike_to_lone_requests_and_to_bursts(start, flags):
    requests = stacks.examples(stacks.stack_of(flags.split()).label_type.name, 200)
    daemon = start(flags)
    replies = [line for text in requests[:100] for line in daemon.ask(text)]
    replies += daemon.ask("".join(requests[100:]))
    assert replies == pyvw(*flags.split(), "-p-", stdin="".join(requests)).stdout.splitlines()


def test_lines_may_arrive_in_any_pieces(start):
    expected = pyvw("-p", "-", stdin="1 | a\n2 't| a b\n| b\n").stdout
    with start().connect() as connection, connection.makefile() as replies:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        for byte in b"1 | a\r\n\n# note\n2 't| a b\r| b":
            connection.send(bytes([byte]))
            time.sleep(0.002)
        connection.shutdown(socket.SHUT_WR)
        assert replies.read() == expected


def test_a_bad_line_gets_an_error_and_changes_nothing(start):
    bad = ["yes | a", "1 | kg:1,5", "5 | a", "a title", "1 |a x:1e15 |b y:1e15", "1 | \0"]
    flags, good = "--loss_function hinge -q ab", LINES.splitlines()[: len(bad)]
    mixed = "".join(f"{wrong}\n\n{right}\n" for wrong, right in zip(bad, good, strict=True))
    replies = start(flags).ask(mixed * 50)
    assert all(reply.startswith("error: column ") for reply in replies[::2])
    assert "'yes'" in replies[0] and "comma" in replies[2]
    assert_close(replies[1::2], run_vw("\n".join(good * 50), flags).predictions)


def test_each_clients_lines_wait_for_its_own_blank_line(start):
    flags = "--csoaa_ldf m -q ab --csoaa_rank"
    daemon, replies = start(flags), []
    with daemon.connect() as slow, slow.makefile() as late:
        for waiting, whole in zip(EVENTS[:20:2], EVENTS[1:20:2], strict=True):
            slow.sendall(waiting[:-1].replace("\n", "\r\n")[:-1].encode())
            replies += daemon.ask(whole.rstrip())
            slow.sendall(b"\n")  # the second half of a line end
            assert daemon.ask("# a note\n\n") == []
            slow.sendall(b"\r\n")
            replies += late.readline().rstrip("\n"), late.readline().rstrip("\n")
    order = "".join(EVENTS[at ^ 1] for at in range(20))
    assert_close(replies, run_vw(order, flags).predictions)


def test_a_bad_event_gets_one_error_and_changes_nothing(start, tmp_path):
    bad = {
        "1:1 | a\n2:x | b\n3:y | c\n\n": "line 2, column 1",
        "1:1 | a\nshared | b\n2:1 | c\n\n": "line 2, column 1",
        "1:1 | a\n2:1 | kg:1,5\n3:1 | c\n\n": "comma",
        "1:1 | a\n2:1e19 | z:1e19\n3:1e19 | z:1e19\n\n": "overflowed",
        "1:1 | " + "a " * 3_000_000 + "\n2:1 | b\n\n": "longer than 4 MiB",
        ("1:1 | " + "a " * 500 + "\n") * 5000 + "\n": "longer than 4 MiB",
    }
    flags = "--csoaa_ldf m --csoaa_rank --sgd --loss_function classic -l 0.01"
    daemon = start(f"{flags} -f model")
    replies = daemon.ask("".join(map(str.__add__, bad, EVENTS)) + "save\n")
    assert (tmp_path / "model").exists() and not any(replies[1::2])
    for reply, cause in zip(replies[::4], bad.values(), strict=True):
        assert reply.startswith("error: ") and cause in reply
    assert_close(replies[2::4], run_vw("".join(EVENTS[: len(bad)]), flags).predictions[::2])


def test_fifty_clients_get_their_own_replies_in_order(start, tmp_path):
    pyvw(REVIEWS, "-f", tmp_path / "model")
    daemon = start("-t -i model --num_children 10")
    features = [line.partition("|")[2] for line in LINES.splitlines()[:40]]
    scores = daemon.ask("".join(f"|{text}\n" for text in features))

    def talk(client):
        with daemon.connect() as connection, connection.makefile() as replies:
            for row in range(client % 7, len(features)):
                is_bad = (row + client) % 9 == 0
                line = f"{'x ' * is_bad}'{client}.{row}|{features[row]}\n"
                connection.sendall(line.encode())
                expected = "error: " if is_bad else f"{scores[row]} {client}.{row}\n"
                assert replies.readline().startswith(expected)

    with ThreadPoolExecutor(50) as clients:
        list(clients.map(talk, range(50)))


def test_save_and_sigterm_write_the_model_so_far(start, tmp_path):
    def scores(model):
        return pyvw(REVIEWS, "-t", "-i", tmp_path / model, "-r", "-").stdout

    first = "".join(LINES.splitlines(keepends=True)[:300])
    pyvw("-f", tmp_path / "first", stdin=first)
    pyvw(REVIEWS, "-f", tmp_path / "all")
    daemon = start("-f model -p copy")
    replies = daemon.ask(LINES.replace(first, first + "save|\n"))
    assert scores("model") == scores("first")
    assert daemon.stop() == (0, "")
    assert scores("model") == scores("all")
    assert (tmp_path / "copy").read_text().splitlines() == replies


def test_a_model_is_swapped_under_load_and_a_damaged_one_is_not(start, tmp_path):
    models, path = [], tmp_path / "model"
    for label in (2, 1):
        pyvw("-f", path, stdin=f"{label} | a b c d\n" * 50)
        models.insert(0, path.read_bytes())
    vw("-d", HOUSES, "-f", tmp_path / "vws")
    with open(tmp_path / "log", "w") as log:
        daemon = start("-t -i model -p copy", log=log)
    seen, is_over = [[], [], []], threading.Event()

    def talk(replies, burst):
        with daemon.connect() as connection, connection.makefile() as lines:
            while not is_over.is_set():
                connection.sendall(b"| a b c d\n" * burst)
                replies.extend(round(float(lines.readline()), 2) for _ in range(burst))
                time.sleep(0.001)

    def wait_to_serve(score):
        counts = list(map(len, seen))
        wait_for(lambda: all(s[n:][-1:] == [score] for s, n in zip(seen, counts, strict=True)))

    def wait_for_refusal(cause):
        wait_for(lambda: cause in (tmp_path / "log").read_text())

    with ThreadPoolExecutor(3) as threads:
        clients = list(map(threads.submit, [talk] * 3, seen, (1, 1, 200)))
        try:
            wait_to_serve(1)
            path.write_bytes(models[1][:-16])  # a whole record short
            wait_for_refusal("cut short; the old model goes on serving")
            wait_to_serve(1)
            path.write_bytes(models[1])
            wait_to_serve(2)
            (tmp_path / "vws").replace(path)
            wait_for_refusal("send SIGUSR1")
            wait_to_serve(2)
            daemon.process.send_signal(signal.SIGUSR1)
            last = round(float(pyvw("-t", "-i", path, "-p-", stdin="| a b c d").stdout), 2)
            wait_to_serve(last)
        finally:
            is_over.set()
    assert [client.result() for client in clients] == [None] * 3
    assert all([score for score, _ in itertools.groupby(s)] == [1, 2, last] for s in seen)
    daemon.process.terminate()
    assert daemon.process.wait(60) == 0
    assert len((tmp_path / "copy").read_text().splitlines()) == sum(map(len, seen))


def test_a_learning_daemon_keeps_its_model_on_the_signal_to_reload(start):
    daemon = start()
    daemon.ask("1 | a\n")
    daemon.process.send_signal(signal.SIGUSR1)
    assert float(daemon.ask("| a\n")[0]) > 0
    assert "not reloaded" in daemon.stop()[1]


def test_a_client_cannot_choose_a_file(start, tmp_path):
    daemon = start("-f model")
    replies = daemon.ask(f"1 | a\nsave_other\nsave_{tmp_path}/other|\n| a\n")
    assert len(replies) == 2 and float(replies[1]) > 0
    assert not os.listdir(tmp_path)
    assert daemon.ask("save_model|\n") == [] and os.listdir(tmp_path) == ["model"]
    assert daemon.stop()[1].count("not saved") == 2
    assert "without -f" in start().ask("1 | a\nsave\n")[1]


def test_a_failed_save_is_told_and_the_daemon_goes_on(start, tmp_path):
    daemon = start("-f out/model")
    (tmp_path / "out").rmdir()
    (tmp_path / "out").write_text("in the way")
    replies = daemon.ask("1 | a\nsave\n| a\n")
    assert "error: cannot write" in replies[1] and float(replies[2]) > 0


def test_an_empty_or_overflowed_model_replaces_no_file(start, tmp_path):
    (tmp_path / "model").write_text("the old model")
    daemon = start("-f model")
    assert "nothing has been learned" in daemon.ask("save\n")[0]
    assert daemon.stop()[0] == 0
    daemon = start("-f model --sgd --loss_function classic -l 1e10")
    assert "overflowed" in daemon.ask("1e15 | a:1e19 b:-1e19\n")[0]
    assert daemon.stop()[0] == 0
    assert (tmp_path / "model").read_text() == "the old model"


@pytest.mark.parametrize(
    "flags", ["--sgd --loss_function classic", "--l2 1e-6", "--ftrl", "--nn 2", "--lrq xy2"]
)
def test_a_line_that_overflows_leaves_the_model_as_it_was(start, tmp_path, flags):
    good, daemon = "1 |x a |y b\n-1 |x b |y c\n" * 5, start(f"-f model {flags}")
    replies = daemon.ask(good + "1e19 1e19 |x a |y z:1e19\n" + good)
    assert replies.pop(10) == "error: the score overflowed" and daemon.stop()[0] == 0
    assert replies == pyvw(*flags.split(), "-p-", stdin=good * 2).stdout.splitlines()
    pyvw("-t", "-i", tmp_path / "model", stdin=good)


def test_a_failing_log_of_predictions_costs_no_reply_and_no_model(start, tmp_path):
    daemon = start("-f model -p /dev/full --data=")
    assert len(daemon.ask("1 | a\n") + daemon.ask("| a\n")) == 2
    code, log = daemon.stop()
    assert code == 1 and "/dev/full" in log and (tmp_path / "model").exists()


def test_an_overlong_line_is_refused_in_its_place(start):
    replies = start().ask(f"'1| {'a ' * 1_000_000}\n'2| {'a ' * 5_000_000}\n'3| a\n")
    assert replies == ["0 1", "error: the line is longer than 4 MiB", "0 3"]


def test_stalled_clients_are_dropped_and_idle_ones_stay(start):
    daemon = start("--oaa 1000 --probabilities", env=environment(PYVW_STALL_SECONDS=1))
    with daemon.connect() as idle, daemon.connect() as halfway, daemon.connect() as deaf:
        halfway.sendall(b"1 | unfinished")
        deaf.sendall(b"|\n" * 5000)
        assert len(daemon.ask("| a\n")) == 1
        assert halfway.recv(1) == b""
        wait_for(lambda: deaf.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))
        idle.sendall(b"| a\n")
        assert idle.recv(8) == b"1:0.001 "


def test_a_client_too_many_is_told(start):
    daemon = start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (66, 66)))
    with daemon.connect() as first, daemon.connect(), daemon.connect() as third:
        assert third.recv(100) == b"error: there are 2 clients already\n"
        first.sendall(b"| a\n")
        assert first.recv(100) == b"0\n"


def test_the_background_daemon_is_ready_when_the_command_returns(tmp_path):
    flags = "--daemon --port 0 --port_file port --pid_file pid -f model"
    try:
        log = pyvw(*flags.split(), cwd=tmp_path).stderr
        port = int((tmp_path / "port").read_text())
        assert f"listening on 127.0.0.1 port {port}" in log
        assert ask(port, "1 | a\n") == ["0"]
        assert "Address already in use" in refusal("--port", port)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.kill(int((tmp_path / "pid").read_text()), signal.SIGTERM)
    wait_for(Path(tmp_path, "model").exists)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (f"-d {REVIEWS}", "-d cannot"),
        ("--passes 2", "--passes cannot"),
        ("--oaa auto", "--named_labels"),
        ("-i missing", "missing"),
        ("-p -", "--foreground"),
        ("--pid_file m -f m", "overwrite"),
    ],
)
def test_a_daemon_that_cannot_start_says_why(flags, cause, tmp_path):
    assert cause in refusal("--port", 0, *flags.split(), exit_code=None, cwd=tmp_path)


def test_a_class_zero_that_comes_too_late_is_one_bad_line(start):
    daemon = start("--oaa 3 --nn 2 -f model")
    daemon.ask("1 | a\n")
    replies = daemon.ask("2 | b\n0 | c\n1 | a\n")
    assert ["--indexing 0" in reply for reply in replies] == [False, True, False]
    assert daemon.stop()[0] == 0
