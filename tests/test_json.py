"""--json and --dsjson beside vw, beside the same examples as text, and their faults."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from differential import assert_close, assert_matches_vw, assert_same, run_pyvw, run_vw
from json_twin import JsonTwin, dumped, random_features
from parser_twin import agree, examples_of
from pyvw_cli.commands.train import run
from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.options.arguments import parse
from pyvw_cli.readers.parser import TextParser
from pyvw_cli.readers.sources import Job
from support import pyvw, vw
from test_daemon import Daemon


def lines_of(objects):
    return "".join(json.dumps(content) + "\n" for content in objects)


def example(rng, label):
    user = {
        "job": rng.choice(["a b", "c:d", "é"]),
        "home": {"12": True, "x": False},
        "n": rng.random(),
    }
    return {
        "age": rng.randrange(4),
        **label,
        "user": user,
        "vector": [rng.random(), 0, -1.5, {"k": "v"}],
        "_text": rng.choice(["one two", "a:b\tc"]),
        "_tag": "t",
        "_note": {"skipped": ["]", 1]},
    }


def decision(rng, **others):
    count, job = rng.randint(2, 4), rng.randrange(3)
    chosen = rng.randrange(count)
    actions = [{"Item": {"id": f"i{at}", "size": rng.random()}} for at in range(count)]
    context = [("User", {"job": f"j{job}", "age": rng.random()}), ("_multi", actions)]
    return {
        "_label_cost": -int(chosen == job),
        "_label_probability": round(1 / count, 4),
        "_label_Action": chosen + 1,
        "_labelIndex": chosen,
        **others,
        "a": list(range(1, count + 1)),
        "c": dict(rng.sample(context, 2)),
        "VWState": {"m": "x"},
    }


def as_text(event):
    user, lines = event["c"]["User"], []
    for at, action in enumerate(event["c"]["_multi"]):
        label = f"0:{event['_label_cost']}:{event['_label_probability']}"
        item = action["Item"]
        lines.append(
            f"{label * (at == event['_labelIndex'])} |Item id:{item['id']} size:{item['size']}"
        )
    return "\n".join([f"shared |User job:{user['job']} age:{user['age']}", *lines, "", ""])


def flattened(event):
    return {key: value for key, value in event.items() if key[0] == "_"} | event["c"]


RANDOM = random.Random(0)
EVENTS = [decision(RANDOM) for _ in range(150)]
LOG = lines_of(EVENTS)
ADF = "--cb_explore_adf -q UI"


def parsed(text, flags):
    job = Job()
    job.chunk.fill(text.encode() + b"\n")
    return job, TextParser(parse(flags.split())).parse(job.chunk, job.batch)


def predictions(text, flags, *others):
    Path("input").write_text(text)
    run(["input", "--quiet", "-p", "out", *flags.split(), *others])
    return Path("out").read_text().splitlines()


@pytest.mark.parametrize(
    ("flags", "label"),
    [
        ("-q uv --ngram 2", lambda n: {"_label": n / 2}),
        ("--chain_hash --hash all --hash_seed 3", lambda n: {"_label": {"Label": n, "Weight": 2}}),
        ("--oaa 3 --ignore v", lambda n: {"_label": n}),
        ("--csoaa 3", lambda n: {"_label": f"{n}:0 {n % 3 + 1}:1"}),
        ("--multilabel_oaa 4", lambda n: {"_label": f"0,{n}"}),
    ],
)
def test_examples_match_vw(flags, label):
    rng = random.Random(flags)
    data = lines_of(example(rng, label(rng.randint(1, 3))) for _ in range(60))
    assert_matches_vw(data, f"--json {flags}")


def test_a_log_matches_vw():
    rng = random.Random(1)
    others = [{}, {}, {"pdrop": 0.5}, {"_skipLearn": True}, {"_skipLearn": False}]
    events = [decision(rng, **rng.choice(others)) for _ in range(200)]
    events.insert(5, {"RewardValue": 1, "EventId": "late"})
    runs = (events, f"--dsjson {ADF}"), (map(flattened, EVENTS), f"--json {ADF} --cb_type dr")
    for data, flags in ((lines_of(objects), flags) for objects, flags in runs):
        assert_same(run_pyvw(data, flags), replace(run_vw(data, flags), raw=[]))


@pytest.mark.parametrize(
    "flags", ["", "--chain_hash", "--hash all --hash_seed 5 --chain_hash", "-a"]
)
def test_features_are_those_of_the_twin(flags):
    rng = random.Random(flags)
    twin = JsonTwin("all" in flags, 5 * ("all" in flags), "chain" in flags)
    lines = [dumped(random_features(rng), rng) for _ in range(400)]
    job, fault = parsed("\n".join(lines), f"--json {flags}")
    assert fault is None
    for line, (_, ours) in zip(lines, examples_of(job.batch), strict=True):
        assert agree([ours[-1]], twin.lines(line.encode())), line


@pytest.mark.usefixtures("empty_folder")
class TestAsText:
    def test_a_log_in_any_order_and_spelling(self, monkeypatch):
        expected = predictions("".join(map(as_text, EVENTS)), ADF)
        rng, flags = random.Random(0), f"--dsjson --chain_hash {ADF}"
        shuffled = (dict(rng.sample(list(event.items()), len(event))) for event in EVENTS)
        text = "\ufeff# a note\r\n" + "\r\n\r\n  ".join(dumped(event, rng) for event in shuffled)
        monkeypatch.setenv("PYVW_CHUNK_BYTES", "2000")
        assert_close(predictions(text, flags), expected)

    def test_events_with_costs(self):
        actions = [{"_label": "1:0", "a": 1}, {"_label": "2:1", "b": 1}]
        text = "shared | s\n1:0 | a\n2:1 | b\n\n" * 5
        data = lines_of([{"s": 1, "_multi": actions}] * 5)
        flags = "--csoaa_ldf m --csoaa_rank"
        assert predictions(data, f"--json {flags}") == predictions(text, flags)

    def test_class_names_are_found(self):
        data = lines_of({"_label": name, name: 1, "k": "a|b"} for name in ["cat", "dog"] * 9)
        assert predictions(data, "--json --oaa auto")[-2:] == ["cat", "dog"]

    def test_a_null_keeps_its_place_in_an_array(self):
        rows = ({"_label": 1, "v": [1, gap, 3]} for gap in (None, 0, float("nan")))
        first, *others = examples_of(parsed(lines_of(rows), "--json")[0].batch)
        assert [first[1]] * 2 == [example for _, example in others]

    def test_caches_shuffling_and_workers(self):
        Path("log").write_text(LOG)
        Path("text").write_text("".join(map(as_text, EVENTS)))
        for flags in ("-c --passes 2", "-c --passes 2", "--shuffle"):
            scores = []
            for own in ("log --dsjson --chain_hash", "text"):
                run(f"{own} {ADF} {flags} --quiet -f model".split())
                run(["text", "--quiet", "-t", "-i", "model", "-r", "raw"])
                scores.append(Path("raw").read_text().splitlines())
            assert_close(*scores)
        Path("log").write_text('{"_label":1,"a":2}\n' * 150 + "{\n")
        message = pyvw("log", "--json", "--workers", "2", exit_code=1).stderr
        assert "log:151:2: the line ends" in message

    def test_tune(self):
        Path("log").write_text(LOG)
        flags = ["log", "--dsjson", "--chain_hash", "--cb_adf", "--trials", "2", "--quiet"]
        assert {"--dsjson", "--chain_hash"} <= set(pyvw("tune", *flags).stdout.split())

    def test_a_cache_knows_its_format(self):
        data = lines_of([{"_label": 1, "k": "v"}, {"_label": 0, "kv": 1}] * 3)
        joined = predictions(data, "--json -c")
        run(["input", "--quiet", "-p", "out", "--json", "-c", "--chain_hash"])
        assert Path("out").read_text().splitlines() != joined

    def test_names_and_models_are_vws(self):
        Path("input").write_text(lines_of([example(random.Random(0), {"_label": 1})] * 2))
        flags = ["--json", "-d", "input", "--chain_hash", "--quiet", "--predict_only_model"]
        run([*flags, "--invert_hash", "ours", "-f", "model"])
        vw(*flags, "--invert_hash", "theirs")
        ours, theirs = (
            {line.rpartition(":")[0] for line in Path(name).read_text().split(":0\n")[-1].split()}
            for name in ("ours", "theirs")
        )
        assert ours == theirs and len(ours) > 8
        for program, name in ((pyvw, "ours"), (vw, "theirs")):
            program("--json", "-d", "input", "-t", "-i", "model", "-p", name)
        assert_close(*(Path(name).read_text().splitlines() for name in ("ours", "theirs")))

    def test_a_bad_line_keeps_the_model_or_is_skipped(self):
        Path("model").write_text("old")
        lines = LOG.splitlines(keepends=True)
        bad = [lines[0][:90] + "\n", lines_of([EVENTS[0] | {"_label_probability": 0}])]
        text = "".join([*lines[:3], *bad, *lines[3:]])
        with pytest.raises(DataError, match="input:4:91: the line ends"):
            predictions(text, f"--dsjson {ADF} -f model")
        assert Path("model").read_text() == "old"
        skipping = predictions(text, f"--dsjson {ADF} --skip_bad_lines")
        assert skipping[6:10] == ["nan", "", "nan", ""]
        assert skipping[:6] + skipping[10:] == predictions(LOG, f"--dsjson {ADF}")

    def test_options_that_vw_ignores_in_json_are_refused(self):
        with pytest.raises(UsageError, match="--json and --affix"):
            predictions("{}", "--json --affix +2")


def test_the_daemon_answers_each_line(tmp_path):
    daemon = Daemon(tmp_path, f"--dsjson {ADF}")
    try:
        *replies, error, _ = daemon.ask(LOG + '{"c":{"_multi":[{"a":}]}}\n')
    finally:
        daemon.stop()
    assert replies == run_pyvw(LOG, f"--dsjson {ADF}").predictions
    assert error.startswith("error: column 22: this is not JSON")


BANDIT = '"_label_cost":1,"_label_probability":0.5'


@pytest.mark.parametrize(
    ("flags", "line", "column", "message"),
    [
        ("--json", "1 | a", 1, "does not begin a JSON object"),
        ("--json", '[{"a":1}]', 1, "jq -c"),
        ("--json", '{"é":1 "b":2}', 8, "not JSON"),
        ("--json", "{'a':1}", 2, "not JSON"),
        ("--json", '{"a":1,5}', 8, "not JSON"),
        ("--json", '{"a":True}', 6, "not JSON"),
        ("--json", '{"a":"b', 8, "ends inside"),
        ("--json", '{"_a":[{]', 10, "ends inside"),
        ("--json", '{"a":"\\x"}', 7, "escape"),
        ("--json", '{"a":"\\ud800"}', 7, "half of a character"),
        ("--json", '{"a":1}{"b":1}', 8, "follows"),
        ("--json", '{"a":' * 65, 321, "over 64 deep"),
        ("--json", '{"a":["b"]}', 7, "_text"),
        ("--json", '{"a":[[1]]}', 7, "other than numbers"),
        ("--json", '{"a":-Infinity}', 6, "infinite"),
        ("--json", '{"_label":"spam"}', 1, "'spam' is not a finite"),
        ("--json", '{"_label":[1]}', 11, "wrong type"),
        ("--json", '{"_labels":1}', 2, "not one that can be read"),
        ("--json", '{"_label":{"Wieght":1}}', 12, "not one that can be read"),
        ("--json", '{"_label_cost":1}', 16, "another kind of learner"),
        ("--json", '{"_multi":[{}]}', 11, "another kind of learner"),
        ("--json --cb_adf", '{"a":1}', 1, "no actions"),
        ("--json --cb_adf", '{"c":{"_multi":[{}]}}', 7, "pass --dsjson"),
        ("--json --cb_adf", '{"_multi":[{"__aid":1}]}', 13, "__aid"),
        ("--dsjson --cb_adf", '{"_multi":[{}]}', 2, "pass --json"),
        ("--dsjson --cb_adf", f'{{"c":{{"_multi":[{{}}]}},{BANDIT}}}', 36, "_labelIndex"),
        ("--dsjson --cb_adf", f'{{"c":{{"_multi":[]}},{BANDIT}}}', 1, "no actions"),
        ("--json --cb_adf", f'{{"_labelIndex":1,"_multi":[{{}}],{BANDIT}}}', 16, "count from 0"),
        ("--json --cb_adf", '{"_labelIndex":0,"_multi":[{}],"_label_cost":1}', 1, "no probability"),
        ("--dsjson --cb_adf", '{"pdrop":1,"c":{"_multi":[{}]}}', 10, "pdrop"),
    ],
)
def test_faults(flags, line, column, message):
    job, fault = parsed(f"\n{line}", flags)
    assert (job.batch.count, fault.line, fault.column) == (0, 1, column), fault.message
    assert message in fault.message
