"""--audit and --invert_hash on stacks of reductions, beside vw's."""

import re
import signal
import subprocess

import pytest

import stacks
from support import PYVW, heed_interrupts, pyvw, vw


def _write_data(folder, flags, count=6):
    examples = stacks.examples(stacks.stack_of(flags.split()).label_type.name, count)
    # Tags go on single lines and on shared ones.
    text = re.sub(r"(?m)^(\S+) \|a", r"\1 'tag|a", "".join(examples))
    (folder / "data").write_text(text)


def _entries(program, flags):
    """For each score: its tag, its terms' indices and names, and all its numbers."""
    output = program("-d", "data", "--quiet", "-a", *flags.split()).stdout.splitlines()
    for head, line in zip(output[::2], output[1::2], strict=True):
        score, _, tag = head.partition(" ")
        terms = [re.split("[:@]", term) for term in line.split("\t")[1:]]
        if "-t" in flags.split() and "HiddenBias" in line:
            continue  # under -t, vw looks for these at another index, and learns them again
        terms.sort(key=lambda term: (int(term[1]), round(float(term[2]), 2)))
        numbers = [float(number) for term in terms for number in term[2:]]
        yield (
            tag,
            [term[1] for term in terms],
            [term[0] for term in terms],
            [float(score), *numbers],
        )


@pytest.mark.parametrize(
    "flags",
    [
        "--nn 2",
        "--nn 2 --inpass --ftrl",
        "--nn 3 --oaa 5 --l2 1e-3",
        "--nn 3 --dropout",
        "--lrq ab2",
        "--lrqfa ab2",
        "--lrq ab2 --pistol --csoaa 5",
        "--csoaa_ldf m -q ab",
        "--csoaa_ldf mc -q ab --coin --csoaa_rank",
        "--csoaa_ldf m --nn 2",
        "--wap_ldf m -q ab --sgd -l 0.1",
        "--cb_explore_adf -q ab",
    ],
)
def test_matches_vw(flags, empty_folder):
    _write_data(empty_folder, flags)
    for words in (f"{flags} -f model", "-t -i model"):
        ours, theirs = (list(_entries(program, words)) for program in (pyvw, vw))
        assert len(ours) == len(theirs) >= 6
        for (tag, indices, names, numbers), expected in zip(ours, theirs, strict=True):
            assert (tag, indices) == expected[:2]
            # vw gives no name to the features that --wap_ldf subtracts.
            assert names == [known or own for own, known in zip(names, expected[2], strict=True)]
            assert all(names) and numbers == pytest.approx(expected[3], rel=2e-3, abs=2e-4)


@pytest.mark.parametrize(
    "flags", ["--oaa 5", "--oaa 5 --naive_bayes", "--nn 2 --coin", "--wap_ldf m --lrq ab2"]
)
def test_it_changes_no_result(flags, empty_folder):
    _write_data(empty_folder, flags, 40)
    for name, extra in (("plain", []), ("audited", ["-a"])):
        pyvw("data", *flags.split(), "-f", name, *extra)
    assert (empty_folder / "plain").read_bytes() == (empty_folder / "audited").read_bytes()


@pytest.mark.parametrize(
    "flags", ["--csoaa_ldf m -q ab", "--wap_ldf m -q ab", "--nn 2", "--lrq ab2"]
)
def test_weights_are_named_as_in_vw(flags, empty_folder):
    _write_data(empty_folder, flags, 20)
    listings = []
    for program in (pyvw, vw):
        program("-d", "data", *flags.split(), "--predict_only_model", "--invert_hash", "names")
        lines = (empty_folder / "names").read_text().partition("\n:0\n")[2].splitlines()
        fields = [line.rsplit(":", 2) for line in lines]
        listings.append({index: (name, float(weight)) for name, index, weight in fields})
    ours, theirs = listings
    assert len(theirs) > 10
    for index, (name, weight) in theirs.items():
        name = re.sub(r"^lrq\^(.*)\^(\d)$", r"\1[\2]", name)
        name = re.sub(r"^(HiddenBias|Output).*", "", name)
        assert ours[index] == (name or ours[index][0], pytest.approx(weight, abs=2e-3))


@pytest.mark.parametrize("ending", ["interrupt", "close"])
def test_an_audit_stops_cleanly(ending, empty_folder):
    _write_data(empty_folder, "--nn 2", 5000)
    command = [*PYVW, "data", "--nn", "2", "-a", "--quiet", "-f", "model"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=heed_interrupts
    ) as process:
        process.stdout.readline()
        if ending == "interrupt":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode != 0 and not (empty_folder / "model").exists()
