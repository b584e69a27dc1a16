"""--readable_model, --invert_hash and --audit, against vw's."""

import re
import shlex

import mmh3
import pytest

from differential import assert_close
from feature_samples import examples
from pyvw_cli.options import arguments
from pyvw_cli.training.readable.names import FeatureNames
from support import environment, pyvw, refusal, vw

OWN_LINES = ("Version", "options", "Checksum")
VW_LOG = ("[", "You can use")
BOTH = "--readable_model weights --invert_hash names"


@pytest.fixture(autouse=True)
def folder(empty_folder):
    (empty_folder / "data").write_text(examples())
    (empty_folder / "classes").write_text(examples(30, classes=3))
    (empty_folder / "five").write_text(examples(30, classes=5))
    return empty_folder


def run(flags, program=pyvw, **options):
    return program(*shlex.split(flags), **options)


def listing(path):
    """A text model's header and state, and its weights."""
    with open(path, errors="surrogateescape") as file:
        lines = [line for line in file.read().splitlines() if not line.startswith(OWN_LINES)]
    end = 8 if ":0" in lines[:8] else 1 + [line[:8] for line in lines].index("l2_state")
    return lines[:end], lines[end:]


def assert_same_numbers(ours, theirs):
    """The same words in the same places, and numbers that agree to four digits."""
    assert len(ours) == len(theirs) > 0
    for line, expected in zip(ours, theirs, strict=True):
        words, wanted = (re.split(r"([: @])", text) for text in (line, expected))
        assert len(words) == len(wanted), (line, expected)
        for word, other in zip(words, wanted, strict=True):
            assert word == other or (
                not (word.isdigit() and other.isdigit() and abs(int(word)) < 1e4)
                and float(word) == pytest.approx(float(other), rel=1e-3, abs=1e-4)
            ), (line, expected)


def named(lines):
    """Without the numbers after the index."""
    return [line.rpartition(":")[0] for line in lines]


def audited(output):
    """The scores, and each line's features. Their order may differ where shares nearly tie."""
    lines = [line for line in output.splitlines() if not line.startswith(VW_LOG)]
    return lines[::2], [line.split("\t")[1:] for line in lines[1::2]]


MIXES = [
    "-d data",
    "-d data --ngram 3 --skips 1 --id mine --sgd -l 0.01",
    "-d data -q :: --cubic aab --interactions abcd --ngram a2 --adaptive -l 0.1",
    "-d data -b 6 --ngram 2 -q ab --l1 1e-4 --l2 1e-3",
    "-d data --l1 1e-3 --l2 1e-3 --predict_only_model --hash all --hash_seed 5",
    "-d data --affix +2a,-3a,+1 --spelling _ b --ngram 2 --redefine a:=c --ignore d",
    "-d data --feature_limit 3 --ngram 2 -q ab --noconstant -b 24",
    "-d classes --oaa 3 -q ab --per_model_save_load",
    "-d five --oaa 5 --ngram 2 --predict_only_model",
]


@pytest.mark.parametrize("flags", MIXES)
def test_the_three_outputs_match_vw(flags):
    outputs = []
    for program in (pyvw, vw):
        audit = run(f"{flags} {BOTH} -a", program).stdout
        outputs.append((*listing("weights"), *listing("names"), *audited(audit)))
    (*ours, scores, features), (*theirs, expected_scores, expected_features) = outputs
    for row, line in enumerate(theirs[3]):
        if re.match(r"\d+:-?0 ", line):  # vw gives no name to a weight of 0
            theirs[3][row] = f"{ours[3][row].rsplit(':', 2)[0]}:{line}"
    for part, expected in zip(ours, theirs, strict=True):
        assert_same_numbers(part, expected)
    assert named(ours[3]) == named(theirs[3])
    assert_close(scores, expected_scores)
    for line, expected in zip(features, expected_features, strict=True):
        assert_same_numbers(*(sorted(own, key=_identity) for own in (line, expected)))


@pytest.mark.parametrize("flags", ["", "-P 7"])
def test_a_quiet_run_lists_vws_state(flags):
    states = []
    for program in (pyvw, vw):
        run(f"-d data --quiet {flags} --readable_model weights", program)
        states.append(listing("weights")[0])
    assert "dump_interval 1" in states[0]
    assert_same_numbers(*states)


def _identity(item):
    return item.rsplit(":", 1)[0]


@pytest.mark.parametrize(
    "flags",
    [
        "-d data --ftrl --l1 0.1",
        "-d data --coin",
        "-d data --pistol",
        "-d costs --csoaa 3",
        "-d classes --oaa 3 --named_labels 3,1,2",
        "-d classes --multilabel_oaa 4",
    ],
)
def test_other_learners_and_labels_list_as_in_vw(folder, flags):
    costs = re.sub(r"(?m)^(\d) ", r"1:\1 2:1.5 3:0.5 ", (folder / "classes").read_text())
    (folder / "costs").write_text(costs)
    listings = []
    for program in (pyvw, vw):
        run(f"{flags} -q ab --invert_hash names", program)
        listings.append([line for line in listing("names")[1] if not re.search(":-?0 ", line)])
    assert_same_numbers(*listings)
    assert named(listings[0]) == named(listings[1])


@pytest.mark.parametrize("flags", ["--tfidf", "--tfidf --no_shuffle", "--nbsvm --oaa 3"])
def test_runs_that_count_first_find_names_on_a_pipe(folder, flags):
    run(f"{flags} --invert_hash names", stdin=(folder / "classes").read_text())
    lines = listing("names")[1]
    assert lines and all(re.fullmatch(r".*:\d+:[^:]+", line) for line in lines)
    assert any(line.startswith("a^running:") for line in lines)


def test_audit_of_a_saved_model_is_in_order_of_share():
    run("-d data -q ab -f model")
    ours, theirs = (audited(run("-d data -t -i model -a", each).stdout) for each in (pyvw, vw))
    assert ours[1] == theirs[1]
    assert_close(ours[0], theirs[0])


def test_audit_needs_no_model_to_show_features():
    flags = "-d data -t -a --ngram 2 -q ab --quiet"
    assert run(flags).stdout == run(flags, vw).stdout
    assert "-t needs a model" in refusal("-d", "data", "-t", exit_code=2)


@pytest.mark.parametrize("form", ["", "--predict_only_model"])
def test_a_saved_model_is_named_from_part_of_its_data(folder, form):
    run("-d data --ngram 2 -f model")
    (folder / "part").write_text(examples(5))
    listings = []
    for program in (pyvw, vw):
        run(f"-d part -t -i model --invert_hash names {form}", program)
        listings.append(listing("names")[1])
    assert listings[0] == listings[1]
    assert any(line.count(":") == 1 or line.startswith(":") for line in listings[0])


def test_names_are_the_same_with_caches_pipes_and_any_chunk_size(folder):
    flags = "--passes 3 --holdout_off --ngram 2 -q ab -b 10 --invert_hash names"
    run(f"-d data {flags}")
    expected, text = (folder / "names").read_text(), (folder / "data").read_text()
    assert all(line.count(":") == 2 for line in listing("names")[1])
    run("-d data -c")
    for way, options, message in [
        ("-d data -c", {}, "using cache_file"),
        ("-d data -c -k", {}, "creating cache_file"),
        ("", {"stdin": text}, "stdin"),
        ("-d data", {"env": environment(PYVW_CHUNK_BYTES=64)}, "data"),
    ]:
        (folder / "names").unlink()
        assert message in run(f"{way} {flags}", **options).stderr
        assert (folder / "names").read_text() == expected
    run(f"-d data --shuffle {flags}")
    assert named(listing("names")[1]) == named(expected.splitlines()[-len(listing("names")[1]) :])
    cache_alone = ("--cache_file", "data.pyvw.cache", "--invert_hash", "names")
    assert "needs the text" in refusal(*cache_alone, exit_code=2)


def test_audit_has_names_in_every_pass(folder):
    flags, text = "-a --holdout_off --ngram 2 --affix +2a", (folder / "data").read_text()
    expected = run(f"-d data data {flags}").stdout
    run("-d data -c")
    assert run(f"--passes 2 {flags}", stdin=text).stdout == expected
    assert run(f"-d data -c --passes 2 {flags}").stdout == expected
    again = run(f"-d data -c --passes 2 {flags}")
    assert again.stdout == expected and "using cache_file" in again.stderr


def test_audit_changes_no_result_and_keeps_its_place_among_predictions(folder):
    run("-d data -q ab --passes 2 -f plain")
    run("-d data -q ab --passes 2 -f audited -a")
    assert (folder / "plain").read_bytes() == (folder / "audited").read_bytes()
    lines = run("-a -p - --skip_bad_lines --noconstant", stdin="1 | 5\nbad | x\n'b | 6\n").stdout
    assert lines == "0\n\t5:5:1:0@0\n0\nnan\n0 b\n\t6:6:1:0@0\n0 b\n"


def test_early_stopping_shows_the_model_that_is_saved(folder):
    flags = "-d data --passes 50 -q :: --predict_only_model"
    assert "passes used = 50" not in run(f"{flags} -f model --save_per_pass").stderr
    last = max(folder.glob("model.*"), key=lambda path: int(path.suffix[1:]))
    run(f"{flags} {BOTH}")
    for model, is_shown in (("model", True), (last, False)):
        run(f"-i {model} -t -d data --predict_only_model --invert_hash saved")
        assert (listing("saved")[1] == listing("names")[1]) == is_shown
    assert [line.split(":", 1)[1] for line in listing("names")[1]] == listing("weights")[1]


def test_huge_names_and_examples_outgrow_the_buffers():
    long, words = "x" * 300_000, [f"w{number}" for number in range(300)]
    text = f"1 |a {' '.join(words)} |b {long}\n"
    output = run("-a -q aa -b 28 --invert_hash names", stdin=text).stdout
    pairs = [f"a^{one}*a^{two}" for at, one in enumerate(words) for two in words[at:]]
    expected = [*(f"a^{word}" for word in words), f"b^{long}", "Constant", *pairs]
    assert [item.split(":")[0] for item in audited(output)[1][0]] == expected
    names = {line.split(":")[0] for line in listing("names")[1]}
    assert names <= set(expected) and len(names) > 0.99 * len(expected)


def test_outputs_never_replace_an_input_or_each_other():
    assert "overwrite" in refusal("-d", "data", "--invert_hash", "data", exit_code=2)
    assert "overwrite" in refusal("-d", "data", "-f", "m", "--readable_model", "m", exit_code=2)
    assert "order" in refusal("-d", "data", "-a", "--shuffle", exit_code=2)


def test_names_by_row(folder):
    (folder / "few").write_text("1 |t red city:oslo\n1 | ripe:2\n")
    names = FeatureNames(arguments.parse([]), 1 << 18)
    names.read(["few"])
    seed = mmh3.hash("t", signed=False)
    expected = {
        mmh3.hash("red", seed): "t^red",
        mmh3.hash("oslo", mmh3.hash("city", seed, signed=False)): "t^city^oslo",
        mmh3.hash("ripe"): "ripe",
        116060: "Constant",
        1: None,
    }
    assert {hash: names.get(hash % (1 << 18)) for hash in expected} == expected
    assert len(names) == 4
