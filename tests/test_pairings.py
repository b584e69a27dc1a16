"""Draws a stack, an input form and an interface. PAIRINGS=200 makes a long run of it."""

import gzip
import json
import os
import random
import signal
import subprocess
from pathlib import Path

import pytest

import stacks
from differential import assert_close
from pyvw_cli import Workspace
from support import PYVW, environment, pyvw
from test_daemon import Daemon, wait_for

pytestmark = pytest.mark.usefixtures("empty_folder")

HALF = 80  # examples
SMALL_CHUNKS = environment(PYVW_CHUNK_BYTES=700)


def _as_text(text):
    Path("input.vw").write_text(text)
    return ["-d", "input.vw"], b""


def _as_saved_on_windows(text):
    Path("input.vw").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    return ["-d", "input.vw"], b""


def _compressed(text):
    Path("input.gz").write_bytes(gzip.compress(text.encode()))
    return ["-d", "input.gz"], b""


def _piped(text):
    return [], text.encode()


def _cached(text):
    """The second run with these arguments reads the cache."""
    return [*_as_text(text)[0], "-c"], b""


_IMPLIED = ("", "shared", "ccb shared", "ccb action")  # by a line's place in the JSON


def _object_of(line):
    label, *namespaces = line.split("|")
    content = {"_label": label.strip()} if label.strip() not in _IMPLIED else {}
    for name, *words in (namespace.rstrip().split(" ") for namespace in namespaces):
        own = {word.split(":")[0]: float((word + ":1").split(":")[1]) for word in words}
        content |= {name: own} if name else own
    return content


def _lists_of(lines):
    lists = {}
    for line in lines:
        is_slot = line.get("_label", "").startswith("ccb slot")
        lists.setdefault("_slots" if is_slot else "_multi", []).append(line)
    return lists


def _as_json(text):
    if "\n\n" in text:
        events = (map(_object_of, event.splitlines()) for event in text.split("\n\n")[:-1])
        objects = (shared | _lists_of(lines) for shared, *lines in events)
    else:
        objects = map(_object_of, text.splitlines())
    Path("input.json").write_text("".join(f"{json.dumps(each)}\n" for each in objects))
    return ["-d", "input.json", "--json"], b""


FORMS = _as_text, _as_saved_on_windows, _compressed, _piped, _cached, _as_json


def _lines(text):
    return [line for line in text.splitlines() if line]


def _by_command(form, text, *flags):
    source, stdin = form(text)
    for _ in range(1 + (form is _cached)):
        ran = pyvw(*source, *flags, "-p", "-", "--quiet", stdin=stdin, env=SMALL_CHUNKS)
    return _lines(ran.stdout)


def _by_workers(form, text, *flags):
    return _by_command(_as_text if form is _cached else form, text, *flags, "--workers", 2)


def _by_daemon(_form, text, *flags):
    daemon = Daemon(Path(), " ".join(flags))
    try:
        return _lines("\n".join(daemon.ask(text)))
    finally:
        daemon.stop()


def _by_python(_form, text, *flags):
    with Workspace(arg_list=[*flags, "-p", "answers", "--quiet"]) as workspace:
        for example in text.split("\n\n" if "\n\n" in text else "\n")[:-1]:
            workspace.predict(example)
    return _lines(Path("answers").read_text())


INTERFACES = _by_workers, _by_daemon, _by_python
# Those that `stacks` leaves out only because vw's numbers differ.
OTHERS = "--bootstrap 3", "--boosting 3", "--autolink 2", "--baseline", "--freegrad", "--plt 5"


def _draws():
    generator = random.Random(int(os.environ.get("PAIRINGS_SEED", 1)))
    choices = [*stacks.choices(), *map(str.split, OTHERS)]
    generator.shuffle(choices)
    for number in range(int(os.environ.get("PAIRINGS", 6))):
        flags = stacks.draw(generator, choices[number % len(choices)], generator.randrange(3))
        form, interface = FORMS[number % len(FORMS)], generator.choice(INTERFACES)
        name = " ".join([*flags, form.__name__, interface.__name__])
        yield pytest.param(flags, form, interface, id=name)


def _works_or_says_why(*arguments):
    ran = pyvw(*arguments, exit_code=None)
    assert ran.returncode in (0, 1, 2), ran.stderr
    if ran.returncode:
        assert "pyvw: error: " in ran.stderr
        print(arguments[0], ran.stderr[ran.stderr.index("pyvw: error: ") :])
    return ran.returncode == 0


@pytest.mark.parametrize(("flags", "form", "interface"), list(_draws()))
def test_the_parts_work_together(flags, form, interface):
    examples = stacks.examples(stacks.stack_of(flags).label_type.name, 2 * HALF)
    first, second = "".join(examples[:HALF]), "".join(examples[HALF:])
    Path("second.vw").write_text(second)

    whole = _by_command(_as_text, first + second, *flags, "-f", "whole")
    halves = _by_command(form, first, *flags, "-f", "half")
    halves += _by_command(_piped, second, "-i", "half")
    assert_close(halves, whole, 1e-4)

    scored = _by_command(_as_text, second, "-t", "-i", "half")
    assert interface(form, second, "-t", "-i", "half") == scored

    _assert_failures_lose_nothing(second)
    pyvw("second.vw", "-t", "-i", "half", "-p", "predictions")
    _works_or_says_why("eval", "second.vw", "predictions")
    assert _works_or_says_why("inspect", "half")
    _works_or_says_why("tune", "-d", "second.vw", *flags, "--trials", 2, "-f", "tuned")
    if _works_or_says_why("merge", "half", "half", "-f", "merged"):
        assert_close(_by_command(_as_text, second, "-t", "-i", "merged"), scored, 1e-4)


def _assert_failures_lose_nothing(text):
    before, resuming = Path("half").read_bytes(), ["-i", "half", "-f", "half", "-p", "out"]
    Path("out").write_text("old")
    assert ": error: <stdin>:" in pyvw(*resuming, stdin=text + "| a:1,5\n", exit_code=1).stderr
    with open("log", "w") as log:
        process = subprocess.Popen([*PYVW, *resuming], stdin=subprocess.PIPE, stderr=log)
    with process:
        process.stdin.write(text.encode())
        process.stdin.flush()
        wait_for(lambda: " 1.0 " in Path("log").read_text() or process.poll() is not None)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert (Path("half").read_bytes(), Path("out").read_text()) == (before, "old")
