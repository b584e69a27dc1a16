"""`Workspace`, beside vowpalwabbit's and beside the command line."""

import gc
import json
import pickle
import random
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import stacks
from pyvw_cli import DataError, UsageError, Workspace
from support import REVIEWS, pyvw, run

LINES = REVIEWS.read_text().splitlines()[:300]
_generator = random.Random(2)
DRAWN = sorted({" ".join(stacks.draw(_generator, first)) for first in stacks.choices()})
ALONE = [" ".join(words) for words in stacks.choices() if stacks.stack_of(words)]
FEATURES = [
    "-q :: --l1 1e-4 --l2 0.3",
    "--ngram 2 --affix +1a --ignore b --classweight 1:2 --loss_function logistic",
    "--feature_limit 2 -q ab --presence",
    "--oaa 5 -b 26 --probabilities --loss_function logistic",
    "--csoaa_ldf m -q :: --redefine c:=a --csoaa_rank",
]


def examples(flags, count=40):
    name = stacks.stack_of(flags.split()).label_type.name
    return [text.rstrip("\n") for text in stacks.examples(name, count)]


def as_file(texts, path):
    path.write_text("".join(text + "\n" * (1 + ("\n" in text)) for text in texts))
    return path


def in_vw(program, *given):
    """Runs a program on vowpalwabbit, in a process of its own, and returns its `result`."""
    script = (
        "import json, sys; from vowpalwabbit import Workspace; given = json.loads(sys.argv[1])\n"
        f"{program}\nprint(json.dumps(result))"
    )
    return json.loads(run([sys.executable, "-c", script], [json.dumps(given)]).stdout)


def in_pyvw(program, *given):
    names = {"Workspace": Workspace, "given": given}
    exec(program, names)
    return json.loads(json.dumps(names["result"]))


def flattened(value):
    """Slots have lists of different lengths."""
    if not isinstance(value, list | tuple | np.ndarray):
        return [value]
    return [number for item in value for number in flattened(item)]


def assert_alike(ours, theirs):
    assert type(ours) is type(theirs)
    if isinstance(ours, list):
        assert len(ours) == len(theirs)
        for pair in zip(ours, theirs, strict=True):
            assert_alike(*pair)
    elif isinstance(ours, str):
        assert ours == theirs
    else:
        assert ours == pytest.approx(theirs, rel=1e-3, abs=1e-4)


PREDICTING = """
result = []
for flags, texts in given[0]:
    model = Workspace(flags, quiet=True)
    for text in texts[:-3]:
        model.learn(text.split("\\n") if "\\n" in text else text)
    predictions = [model.predict(text) for text in texts[-3:]]
    brackets = [mark for mark in repr(predictions) if mark in "[("]  # JSON has no tuples
    result.append([flags, brackets, predictions])
"""
TYPES = [
    "-q ab --link logistic",
    "--binary",
    "--oaa 5",
    "--oaa 5 --scores",
    "--oaa 5 --probabilities --loss_function logistic",
    "--csoaa 5",
    "--multilabel_oaa 5",
    "--multilabel_oaa 5 --probabilities --loss_function logistic",
    "--csoaa_ldf m -q ab",
    "--cb 5",
    "--cb_explore 5",
    "--cb 5 --cb_force_legacy",
    "--cb_explore 5 --cb_force_legacy",
    "--cb_adf -q ab",
    "--cb_explore_adf -q ab",
    "--ccb_explore_adf -q ab",
    "--slates",
    "--cats 4 --min_value 0 --max_value 32 --bandwidth 3",
    "--cats_pdf 4 --min_value 0 --max_value 32 --bandwidth 3",
]


def test_predictions_have_vws_types_and_values():
    cases = [(flags, examples(flags)) for flags in TYPES]
    # vw's lists need classes from 0.
    events = [f"0:{n % 2} |a x{n % 3}\n1:{n % 3} |a y\n2:0.5 |a z{n % 2}" for n in range(20)]
    cases.append(("--csoaa_ldf m --csoaa_rank", events))
    cases.append(("--csoaa_ldf mc --probabilities --loss_function logistic", events))
    assert_alike(in_pyvw(PREDICTING, cases), in_vw(PREDICTING, cases))


def test_a_program_for_vw_changes_only_its_import(tmp_path):
    program = """
with Workspace("--loss_function squared", arg_list=["-l", "0.3"], q=["ab", "aa"], b=20,
               quiet=True, ftrl=False, f=given[1]) as model:
    result = []
    for line in given[0]:
        example = model.parse(line)
        result.append(model.predict(example))
        model.learn(example)
        model.finish_example(example)
    result += [model.get_sum_loss(), model.get_weighted_examples(), model.num_weights()]
    spaces = [model.hash_space(name) for name in ("a", " ", "12", "naïve")]
    hashes = [model.hash_feature(name, space) for name in ("x", "7") for space in spaces]
    result += [spaces, hashes, model.get_weight(hashes[0]), model.get_weight(hashes[0], 1)]
    model.set_weight(model.hash_feature("new", spaces[0]), 0, 0.25)
    example = model.example({"a": ["new", ("x", 0.5)], "b": {"b1": 2}})
    result += [model.get_weight_from_name("new", "a"), model.predict(example)]
    result += [example.get_simplelabel_prediction(), model.predict("")]
result.append(Workspace(i=given[1], t=True, quiet=True).predict(given[0][0]))
result.append(Workspace(d=given[2], quiet=True).predict(given[0][0]))
"""
    given = examples(""), str(tmp_path / "model"), str(as_file(examples(""), tmp_path / "data"))
    assert_alike(in_pyvw(program, *given), in_vw(program, *given))


@pytest.mark.parametrize("flags", sorted({*ALONE, *DRAWN, *FEATURES, *TYPES[-2:]}))
def test_every_way_in_gives_the_same_model(flags, tmp_path):
    """A line at a time, many at once, through a pickle, and as a run over a file."""
    texts, models = examples(flags), [tmp_path / name for name in ("single", "many", "run")]
    single, many = (Workspace(flags, quiet=True, f=path) for path in models[:2])
    expected = many.learn_many(texts)
    for text, prediction in zip(texts, expected, strict=True):
        single.learn(example := single.parse(text))
        head = example[0] if isinstance(example, list) else example
        np.testing.assert_equal(head.get_prediction(), prediction)
    single.finish()
    many.finish()
    Workspace(flags, quiet=True, d=as_file(texts, tmp_path / "data"), f=models[2], no_shuffle=True)
    scorers = [Workspace(i=path, t=True, quiet=True) for path in models]
    scores = [[scorer.predict(text) for text in texts] for scorer in scorers]
    assert scores[0] == scores[1] == scores[2]
    copy = pickle.loads(pickle.dumps(single))
    assert copy.get_sum_loss() == single.get_sum_loss()
    for pair in zip(copy.learn_many(texts), single.learn_many(tmp_path / "data"), strict=True):
        np.testing.assert_allclose(*map(flattened, pair), rtol=1e-4, atol=1e-5)


def test_many_predictions_are_the_command_lines(tmp_path):
    flags, path = "--loss_function logistic --link logistic --ngram 2", tmp_path / "model"
    learned = pyvw(*flags.split(), REVIEWS, "-f", path, "-p-").stdout
    with REVIEWS.open() as lines:
        ours = Workspace(flags, quiet=True).learn_many(lines)
    np.testing.assert_allclose(ours, np.loadtxt(learned.splitlines(), usecols=0), atol=1e-6)
    scorer = pickle.loads(pickle.dumps(Workspace(i=path, t=True, quiet=True)))
    assert scorer.predict_many(REVIEWS)[:300].tolist() == list(map(scorer.predict, LINES))
    assert scorer.predict_many([]).shape == (0,)
    for lines in (["| a", "", "| b"], ["| a\n| b", "| c"]):
        with pytest.raises(DataError, match=r"blank|several lines"):
            scorer.predict_many(lines)


@pytest.mark.parametrize(
    ("flags", "line", "cause"),
    [
        ("", "yes | a", "column 1: the label 'yes' is not a finite number"),
        ("", "1 | kg:1,5", "comma"),
        ("", "1 | a\n2 | b", "2 examples"),
        ("", "save", "save()"),
        ("--loss_function hinge", "5 | a", "outside the range"),
        ("--loss_function hinge --skip_bad_lines", "5 | a", "outside the range"),
        ("--loss_function hinge", "0 | a", "follows labels"),
        ("--oaa 5", "7 |a x", "not a class"),
        ("--sgd --loss_function classic -l 0.01", "1e19 1e19 |a x:1e19", "overflowed"),
        ("-q ab", "1 |a x:1e15 |b y:1e15", "rescale"),
        ("--csoaa_ldf m", "1:0 |a x\n2:x |a y", "line 2, column 1"),
    ],
)
def test_a_bad_line_raises_and_changes_nothing(flags, line, cause, tmp_path):
    saved = []
    for is_troubled in (False, True):
        model = Workspace(flags, quiet=True)
        for number, text in enumerate(examples(flags)):
            model.learn(text)
            if is_troubled and number > 30:
                with pytest.raises(DataError) as error:
                    model.learn(line)
                assert cause in str(error.value)
        saved.append([model.predict(text) for text in examples(flags)])
    assert saved[0] == saved[1]


def test_an_overflow_in_any_actions_weights_is_undone(tmp_path):
    model = Workspace("--cb 5 --cb_type ips --sgd --loss_function classic -l 100 --quiet")
    with pytest.raises(DataError, match="overflowed"):
        model.learn("3:1e18:0.1 | z:1e19")
    model.save(tmp_path / "model")  # which refuses weights that are not finite


def test_a_placeholder_label_in_predict_settles_nothing():
    model = Workspace("--oaa 3 --quiet")
    model.learn("2 | a")
    assert model.predict("0 | a") == model.predict_many(["0 | a"])[0] == 2
    model.learn("3 | b")
    model = Workspace("--binary --loss_function logistic --quiet")
    model.predict("0 | a")
    model.learn("-1 | a")
    assert model.predict("0 | a") == -1
    model = Workspace("--oaa 3 --quiet")
    for line in ("1 | a", "2 | b", "0 | c", "0 | c"):
        model.learn(line)
    assert [model.predict(f"| {word}") for word in "abc"] == [1, 2, 0]


def test_requests_past_the_chains_buffers_give_the_same_numbers():
    sizes = (3, 2047, 2049, 5000, 20_000, 5)
    lines = [
        f"{size % 2} |a {'x ' * size} |b {' '.join(map(str, range(size % 9)))}" for size in sizes
    ]
    single, many = (Workspace("-q ab --oaa 7 --indexing 0 --scores --quiet") for _ in range(2))
    for line in lines:
        single.learn(line)
    many.learn_many(lines)
    assert list(map(single.predict, lines)) == many.predict_many(lines).tolist()


def test_an_overflow_among_many_replaces_no_file(tmp_path):
    (path := tmp_path / "model").write_text("the old model")
    model = Workspace("--sgd --loss_function classic -l 1e10 --quiet", f=path)
    model.learn_many(["1e15 | a:1e19 b:-1e19"])
    with pytest.raises(DataError, match="not saved"):
        model.finish()
    assert path.read_text() == "the old model"


def test_each_workspace_has_its_own_messages_and_files(capfd, empty_folder):
    outputs = {"p": "p", "invert_hash": "names"}
    loud, quiet, logged = Workspace(), Workspace(quiet=True, **outputs), Workspace("", True)
    assert capfd.readouterr().err.count("Num weight bits") == 1
    for model in (quiet, logged):
        model.learn("1 | apple")
        model.predict("'tag| apple")
        model.finish()
    assert capfd.readouterr() == ("", "") and "number of examples = 2" in logged.get_log()
    assert (empty_folder / "p").read_text().split()[::2] == ["0", "tag"]
    assert "apple:" in (empty_folder / "names").read_text()
    loud.learn("1 | a")
    del loud
    assert "1.000000 1.000000" in (log := capfd.readouterr().err) and "finished run" in log


def test_threads_share_a_workspace():
    model = Workspace("--nn 2 -q :: --quiet")
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(model.learn, LINES))
        assert model.get_weighted_examples() == len(LINES)
        assert list(threads.map(model.predict, LINES)) == model.predict_many(LINES).tolist()


@pytest.mark.parametrize("flags", ["", "--oaa 5 --nn 2", "--cb_explore_adf"])
def test_memory_is_freed_at_once(flags):
    gc.disable()
    try:
        model = Workspace(flags, quiet=True)
        model.learn(examples(flags)[0])
        weights = weakref.ref(model._model.table.weights)
        del model
        assert weights() is None
    finally:
        gc.enable()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--daemon", "command line"),
        ("--oaa auto", "-d"),
        ("--shuffle", "-d"),
        ("--pases 2", "--passes"),
    ],
)
def test_options_that_cannot_work_are_refused(flags, cause):
    with pytest.raises(UsageError, match=cause):
        Workspace(flags)


def test_single_lines_need_neither_numpy_nor_numba_nor_signals():
    program = """
import signal, sys
handlers = lambda: list(map(signal.getsignal, signal.valid_signals()))
before = handlers()
from pyvw_cli import Workspace
Workspace(quiet=True).learn("1 | a")
assert handlers() == before and not {"numpy", "numba"} & set(sys.modules)
"""
    run([sys.executable, "-c", program], [])


def _assert_learns_as_its_copy(model):
    """A copy assumes nothing about how its learning state came about."""
    copy = pickle.loads(pickle.dumps(model))
    for label in (1, 2, 3):
        model.learn(f"{label} | 7 8")
        copy.learn(f"{label} | 7 8")
    assert model.predict("| 7 8") == copy.predict("| 7 8")


def test_many_classes_heed_a_largest_value_that_was_set():
    model = Workspace("--oaa 8 --scores --quiet")
    model.learn("1 | 7")
    model.set_weight(7 * 8, 2, 50)
    _assert_learns_as_its_copy(model)


def test_many_classes_heed_the_values_that_hogwild_met(tmp_path, monkeypatch):
    monkeypatch.setenv("PYVW_THREADS", "3")
    (tmp_path / "data").write_text("1 | 7:50\n2 | 8:50\n")
    _assert_learns_as_its_copy(Workspace("--oaa 8 --scores --quiet --hogwild", d=tmp_path / "data"))


COLLECTED_WHILE_LOADING = """
import faulthandler, threading
from pyvw_cli import Workspace
from pyvw_cli.core.native import loader

forgotten = [Workspace("-f model")]
forgotten[0].learn("1 | a")
faulthandler.dump_traceback_later(60, exit=True)
with loader._lock:
    {drop}
"""


@pytest.mark.parametrize(
    "drop",
    ["forgotten.clear()", "(t := threading.Thread(target=forgotten.clear)).start(); t.join()"],
)
def test_a_workspace_that_is_collected_while_kernels_load_is_finished(drop, empty_folder):
    run([sys.executable, "-c"], [COLLECTED_WHILE_LOADING.format(drop=drop)])
    assert (empty_folder / "model").stat().st_size
