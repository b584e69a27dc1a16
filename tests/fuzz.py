"""Feeds the text, event, model and cache readers damaged input, on bounds-checked kernels.

    PYVW_CHECKED=1 python tests/fuzz.py text 1000000 [SEED]

An input fails if it crashes, takes over 10 s, or is accepted with a meaning other than its own.
"""

import contextlib
import faulthandler
import itertools
import json
import os
import random
import struct
import sys
import tempfile
from pathlib import Path

from json_twin import JsonTwin, dumped, random_features
from parser_twin import BAD, Twin, agree, examples_of
from pyvw_cli.commands.train import run
from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError
from pyvw_cli.core.files import Output
from pyvw_cli.labels.formatting import Formatter
from pyvw_cli.model import file as model_file
from pyvw_cli.model import header as headers
from pyvw_cli.model.model import Model
from pyvw_cli.options.arguments import parse
from pyvw_cli.readers.events import events_end
from pyvw_cli.readers.label_features import LabelFeatures
from pyvw_cli.readers.parser import TextParser
from pyvw_cli.readers.passes import Passes
from pyvw_cli.readers.sources import Job
from pyvw_cli.training.opening import open_model
from pyvw_cli.training.readable.audit import Auditor
from pyvw_cli.training.readable.names import FeatureNames
from pyvw_cli.training.trainer import Trainer
from pyvw_kernels.memory import CHECKED
from stacks import ldf_event
from support import SAMPLES

PIECES = [
    *b"|||||     ::\n\n\t\r'#.,-+e\0\x01\x0c\xff",
    *b"1 -1 0 2 0.5 12345678 123456789 0.0926988 e-05 1e5 1e-3 3e19".split(),
    *b"1,5 nan inf 0x1f save save_m".split(),
    *"a b ab word слово sixteen_bytes_16 a_name_of_over_thirty_two_bytes_ \ufeff".encode().split(),
    b"\xc2\xa0", b"\r\n", b"1 |", b"\n-1 |a ", b" | ", b" x:2.5 ",
]  # fmt: skip
PIECES = [bytes([piece]) if isinstance(piece, int) else piece for piece in PIECES]
SAMPLE_LINES = [
    line[:120]
    for path in sorted(SAMPLES.glob("*.vw"))
    for line in path.read_bytes().split(b"\n")[:50]
]
TINY_DATA = "1 'one |a x y:2 |b z\n3 2 |a y |b w:0.5\n2 |b z z\n| x\n"


def damaged(content, rng):
    content = bytearray(content)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at, kind = rng.randrange(len(content) + 1), rng.randrange(6)
        if kind == 0:
            del content[at:]
        elif kind == 1:
            del content[at : at + rng.choice([1, 4, 16])]
        elif kind == 2:
            content[at:at] = rng.choice(PIECES)
        elif kind == 3:
            content[at : at + 4] = struct.pack(
                "<I", rng.choice([0, 1, 2**31, 2**32 - 1, 0x7F800000])
            )
        elif at < len(content):
            content[at] ^= 1 << rng.randrange(8)
    return bytes(content)


def usual_line(rng):
    """Runs of `name`, `name:number` and `name:text`, which the parser takes sixteen at a time."""

    def spelled(alphabet, longest):
        return "".join(rng.choices(alphabet, k=rng.randrange(1, longest)))

    def number():
        point = rng.choice(["", ".", f".{spelled('0123456789', 9)}"])
        return rng.choice(["0", "-", "", "", "-0.0"]) + spelled("0123456789", 7) + point

    words = ["1", "|"]
    for _ in range(rng.randrange(1, 4)):
        alphabet, is_valued = rng.choice(["abc", "0123456789", "0123456789f"]), rng.random() < 0.6
        is_text = rng.random() < 0.3
        for _ in range(rng.randrange(40)):
            value = rng.choice([number(), number(), number(), "0", "1"])
            if is_text and rng.random() < 0.9:
                value = rng.choice([*[spelled("aeinfxN1é", 20)] * 9, "nan", "NaN", "inf", ""])
            words.append(spelled(alphabet, rng.choice([5, 12, 40])) + f":{value}" * is_valued)
        words.append(rng.choice(["|a", "|a:0.5", "|ab", "|a_long_title", "|12:0", "", "x:y"]))
    return " ".join(words[: rng.choice([-1, None])]).encode()


def any_text(rng):
    if rng.random() < 0.003:  # longer than the parser marks at a time
        return rng.choice([b"\n", b"\r\n", b"\r"]).join(any_text(rng) for _ in range(200))
    if rng.random() < 0.1:
        return damaged(usual_line(rng), rng)
    if rng.random() < 0.5:
        return b"".join(rng.choices(PIECES, k=rng.randrange(1, 24)))
    return damaged(rng.choice(SAMPLE_LINES), rng)


def text_trials(rng, _folder):
    """The parser must agree with its twin, and whatever it accepts must be safe to learn from."""
    flags = ["--skip_bad_lines", "-b", "8", "--ngram", "2", "--skips", "1", "-q", "a:"]
    variants = [([], Twin()), (["--hash", "all", "--hash_seed", "7"], Twin(True, 7))]
    parsers = [(TextParser(parse(flags + extra)), twin) for extra, twin in variants]
    job, trainer = Job(), None
    while True:
        text = any_text(rng)
        yield text
        parser, twin = rng.choice(parsers)
        job.chunk.fill(text + b"\n")
        job.fault = parser.parse(job.chunk, job.batch)
        assert agree(examples_of(job.batch), twin.parse(text + b"\n"))
        if rng.random() < 0.1:
            if trainer is None:
                trainer = Trainer(Model(parse(flags)))
                trainer.listeners.append(Formatter(trainer.model.label_type, is_raw=False).lines)
            try:
                trainer.prepare(job)
                trainer.consume(job)
            except DataError:
                trainer = None


def names_trials(rng, _folder):
    """Names must not depend on how many features the expander has room for."""
    mixes = [
        "--ngram 3 --skips 1 -q :: --feature_limit 3 --affix +2a,-7 --spelling _ a",
        "--redefine a:=: --ignore_linear a --interactions aaaa --sort_features --permutations",
        "--oaa 3 --ignore b --ngram 2 -q aa --hash all",
    ]
    job, runs = Job(), []
    for flags in mixes:
        options = parse(["--skip_bad_lines", "-b", "22", "-a", *flags.split()])
        trainer = audited_trainer(options)
        model = trainer.model
        both = [FeatureNames(options, model.table.row_count, room) for room in (1, 1000)]
        runs.append((TextParser(options), trainer, *both))
    while True:
        text = b"\n".join(any_text(rng)[:300] for _ in range(3))  # `aaaa` makes n**4 features
        yield text
        parser, trainer, cramped, roomy = rng.choice(runs)
        job.chunk.fill(text + b"\n")
        parser.parse(job.chunk, job.batch)
        start = roomy.text.size
        for names in (cramped, roomy):
            names.add(job.batch)
        new = [names.text.bytes.first(names.text.size)[start:] for names in (cramped, roomy)]
        assert new[0] == new[1]
        with contextlib.suppress(DataError):
            consume(trainer, job)


def audited_trainer(options):
    trainer = Trainer(Model(options))
    auditor = Auditor(trainer.model, Output(os.devnull))
    trainer.on_job, trainer.catching = auditor.watch, auditor.catching
    trainer.listeners.append(auditor.end_range)
    return trainer


def consume(trainer, job):
    trainer.prepare(job)
    trainer.on_job(job)
    with trainer.catching():
        trainer.consume(job)


def event_trials(rng, _folder):
    """Events must be safe to learn from, and mean the same wherever chunks end between them."""
    mixes = [
        "--csoaa_ldf m -q :: --ngram 2 --csoaa_rank",
        "--csoaa_ldf mc --probabilities --feature_limit 2 -q ab --ftrl",
        "--wap_ldf m --lrq ab2 --nn 2 --inpass --named_labels 1,2,3,4,5",
    ]
    runs = [parse(["--skip_bad_lines", "-b", "10", "-a", *flags.split()]) for flags in mixes]
    parsers, trainers, job = list(map(TextParser, runs)), {}, Job()

    def roles(parser, text):
        job.chunk.fill(text)
        job.fault = parser.parse(job.chunk, job.batch)
        examples = map(job.batch.examples.__getitem__, range(job.batch.count))
        return [example.role for example in examples]

    while True:
        events = [ldf_event(rng, rng.randrange(5)).encode() for _ in range(2)]
        text = b"label:2 |l f\n" * rng.randrange(2) + b"".join(events)
        text = damaged(damaged(text, rng), rng) + b"\n"
        yield text
        run = rng.randrange(len(runs))
        job.chunk.fill(text)
        with contextlib.suppress(DataError):
            LabelFeatures("-").apply(job.chunk)
        text = bytes(job.chunk.text.first(job.chunk.size))
        cut = events_end(memoryview(text)[: rng.randrange(len(text))])
        apart = roles(parsers[run], text[:cut]) + roles(parsers[run], text[cut:])
        assert apart == roles(parsers[run], text)
        if run not in trainers:
            trainer = trainers[run] = audited_trainer(runs[run])
            for is_raw in (False, True):
                trainer.listeners.append(Formatter(trainer.model.label_type, is_raw=is_raw).lines)
        try:
            consume(trainers[run], job)
        except DataError:
            del trainers[run]


JSON_PIECES = [
    *(bytes([byte]) for byte in b'{}[]"",:\\ \n\r\0'),
    *rb'null true NaN 1e99 \u00e9 \ud83d "_tag":"save", "_text":"a\tb",'.split(),
    b'"_label":"1:2:0.5",',
    *b'"_label":{"Label":1,"Initial":2}, "_label_ca":{"cost":1,"action":2,"pdf_value":1},'.split(),
    *b'"_multi":[{},{}], "_slots":[{"_inc":[0]},{}], "pdrop":0.5, "_slot_id":0, "c":{},'.split(),
    b'"_outcomes":[{"_label_cost":1,"_a":[1,0],"_p":[0.5,0.5]}],', b"{}," * 99, b"1," * 99,
]  # fmt: skip


def any_json(rng, flags):
    content = random_features(rng)
    if "adf" in flags or "slates" in flags:
        actions = [random_features(rng, 2) for _ in range(rng.randrange(1, 4))]
        content = dict(rng.sample([*content.items(), ("_multi", actions)], len(content) + 1))
    if "ccb" in flags or "slates" in flags:
        outcome = {"_label_cost": 1, "_a": [0], "_p": [1]}
        content["_slots"] = [random_features(rng, 2) | rng.choice([{}, outcome])]
        for action in content["_multi"]:
            action["_slot_id"] = 0
    content = {"c": content} if "dsjson" in flags else content
    label = {"_label_cost": 1, "_label_probability": 0.5, "_label_Action": 1, "_labelIndex": 0}
    if "cats" in flags:
        label["pdf"] = [{"left": 0, "right": 4, "pdf_value": 0.25}, {"chosen_action": 1}]
    elif "--cb" not in flags:
        label = {} if "_slots" in str(content) else {"_label": 1}
    text = dumped(label | content, rng).encode()
    for _ in range(rng.randrange(3)):
        at = rng.choice([rng.randrange(len(text)), text.find(b"{", rng.randrange(len(text))) + 1])
        text = text[:at] + rng.choice(JSON_PIECES) + text[at:]
    return damaged(text, rng) if rng.random() < 0.3 else text


def json_trials(rng, _folder):
    """Where both the reader and Python accept a line, the features must be those of the twin."""
    mixes = ["--json", "--json --chain_hash -a", "--json --cb_adf -a", "--dsjson --cb_adf"]
    mixes += "--dsjson --ccb_explore_adf", "--json --slates", "--json --cb 3"
    mixes += ["--dsjson --cats 2 --min_value 0 --max_value 4 --bandwidth 1"]
    parsers = {flags: TextParser(parse(["--skip_bad_lines", *flags.split()])) for flags in mixes}
    job = Job()
    while True:
        flags = rng.choice(mixes)
        text = b"\n".join(any_json(rng, flags) for _ in range(rng.choice([1, 1, 3])))
        yield text
        job.chunk.fill(text + b"\n")
        job.fault, lines = parsers[flags].parse(job.chunk, job.batch), text.splitlines()
        assert job.batch.line_count == len((text + b"\n").splitlines())
        for number, own in itertools.groupby(examples_of(job.batch), lambda pair: pair[0]):
            ours = [example for _, example in own]
            if ours[0] != BAD:
                twin = JsonTwin(chains="chain" in flags, is_dsjson="dsjson" in flags)
                with contextlib.suppress(json.JSONDecodeError):
                    expected = twin.lines(lines[number])
                    if "ccb" in flags and len(ours) == len(expected) + 1:
                        expected.append([])  # the one slot of a plain bandit's event
                    assert agree([example[-1] for example in ours], expected)


def model_trials(rng, folder):
    """A changed model of ours must be refused. One of vw's has no checksum, and must do no harm."""
    data, path, models = folder / "data.vw", folder / "model", []
    data.write_text(TINY_DATA)
    for flags in ("", "--oaa 3 -q ab", "--sgd --ngram 2 --l1 0.01", "--predict_only_model --id x"):
        run([str(data), "--quiet", "-b", "8", "-f", str(path), *flags.split()])
        with path.open("rb") as file:
            header, body = headers.read(file), file.read()
        header.private = b""
        models += (path.read_bytes(), True), (header.pack() + body, False)
    while True:
        original, is_ours = rng.choice(models)
        content = damaged(original, rng)
        yield content
        path.write_bytes(content)
        try:
            model, _ = open_model(parse(["-i", str(path), *rng.choice([["-t"], []])]))
        except DataError:
            continue
        assert content == original or not is_ours
        assert sum(map(len, model_file.records(model, [0]))) <= len(content)


def cache_trials(rng, folder):
    """A damaged cache must be passed over, unless it still gives exactly the data's examples."""
    data, path = folder / "data.vw", folder / "data.vw.pyvw.cache"
    data.write_text(TINY_DATA)
    run([str(data), "--quiet", "-c"])
    original, options, job = path.read_bytes(), parse([str(data), "-c"]), Job()
    expected = Twin().parse(TINY_DATA.encode())
    while True:
        content = damaged(original, rng)
        yield content
        path.write_bytes(content)
        with Passes(options, repeats=False) as passes:
            source, examples = passes.next_source(), []
            while source.fetch(job):
                source.load(job)
                examples += examples_of(job.batch)
        assert agree(examples, expected)


def main(reader, count, seed=0):
    assert CHECKED, "set PYVW_CHECKED=1"
    os.environ["PYVW_THREADS"] = "1"
    faulthandler.enable()
    messages.configure(report=False, level="off")
    readers = {"text": text_trials, "model": model_trials, "cache": cache_trials}
    trials = (readers | {"names": names_trials, "events": event_trials, "json": json_trials})[
        reader
    ]
    with tempfile.TemporaryDirectory() as folder:
        inputs = trials(random.Random(int(seed)), Path(folder))
        content = next(inputs)  # each further step tries the last input, and makes the next
        for number in range(int(count)):
            if number % 100 == 0:  # the first hundred also wait for the compiler
                faulthandler.dump_traceback_later(10 if number else 600, exit=True)
            try:
                content = next(inputs)
            except BaseException:
                print(f"{reader} input {number} failed: {content!r}", file=sys.stderr)
                raise
        faulthandler.cancel_dump_traceback_later()
    print(f"{reader}: {count} inputs, no fault")


if __name__ == "__main__":
    main(*sys.argv[1:])
