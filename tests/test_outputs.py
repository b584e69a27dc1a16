"""A run replaces all of its outputs or none, wherever they lie."""

import os
import pickle
import subprocess
from pathlib import Path

import pytest

from pyvw_cli.core.files import Output
from pyvw_cli.training.parallel.spool import Spool
from support import REVIEWS, pyvw, refusal, shell, vw

pytestmark = pytest.mark.usefixtures("empty_folder")
needs_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


def old_files(*names):
    for name in names:
        Path(name).write_text("old")
    return contents()


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_a_failed_run_from_a_pipe_keeps_its_outputs():
    before = old_files("p", "m")
    refusal("-p", "p", "-r", "new", "-f", "m", stdin="1 | a\nNA | b\n")
    assert contents() == before


@needs_full_device
def test_one_output_that_fails_keeps_the_others():
    before = old_files("p", "m")
    assert "No space" in refusal(REVIEWS, "-p", "p", "-f", "m", "--readable_model", "/dev/full")
    assert contents() == before


@pytest.mark.parametrize("flags", ["", "--shuffle", "--nbsvm --min_df 2", "--workers 2"])
def test_an_empty_input_is_refused_only_if_it_would_replace_a_file(flags):
    assert "empty" in pyvw(*flags.split(), "-f", "m").stderr
    assert pyvw("-t", "-i", "m", "-p", "-", stdin="| a\n").stdout == "0\n"
    before = old_files("p")
    for output in (["-f", "m"], ["--readable_model", "p"]):
        assert "it is empty" in refusal(*flags.split(), *output)
    assert contents() == before


@pytest.mark.parametrize("content", ["", "label,text\n"])
@pytest.mark.parametrize("command", ["text", "table"])
def test_the_converters_treat_an_empty_input_alike(command, content, request, capsys):
    converter = request.getfixturevalue(command)
    assert converter(content, "--positive", "yes") == []
    assert "no rows" in capsys.readouterr().err
    before = old_files("output")
    assert "no rows" in converter.error(content)
    assert contents() == before


@needs_full_device
def test_a_table_whose_encoder_cannot_be_saved_keeps_its_other_outputs(table):
    old_files("output", "map.png")
    rows = "label,x,y\n" + "".join(f"{n % 2},{n},{n * n}\n" for n in range(9))
    flags = "--plot", "map.png", "--plot-method", "mds", "-f", "/dev/full"
    assert "No space" in table.error(rows, *flags)
    assert contents()["output"] == contents()["map.png"] == b"old"


def test_vw_and_pyvw_each_keep_their_own_cache():
    Path("rows").write_text("1 | a\n-1 | b\n")
    for program in (pyvw, vw, pyvw):
        log = program("-d", "rows", "-c").stderr
        assert "number of examples = 2" in log
    assert "using cache_file" in log


@pytest.mark.parametrize("folder", ["rw", "ro"])
@pytest.mark.parametrize("old_size", [3, 10**6])
def test_an_output_may_be_a_bind_mounted_file(folder, old_size):
    if subprocess.run("unshare -rm mount --bind . .", shell=True, capture_output=True).returncode:
        pytest.skip("this user cannot make a mount namespace")
    pyvw(REVIEWS, "-f", "expected")
    Path("host").write_bytes(b"x" * old_size)
    shell(f"""mkdir box; touch box/m; unshare -rm bash -ec '
        mount --bind box box; mount -o remount,bind,{folder} box; mount --bind host box/m
        ! echo "NA | a" | pyvw -f box/m; test $(wc -c <host) = {old_size}
        pyvw {REVIEWS} -f box/m'""")
    assert Path("host").read_bytes() == Path("expected").read_bytes()
    assert os.listdir("box") == ["m"]


@pytest.mark.parametrize("size", [0, 10, 10**6])
def test_the_predictions_of_a_shard_reach_their_file_from_another_machine(size):
    spool, content = Spool(), os.urandom(size)
    spool.write(memoryview(content))
    with Output("p") as output:
        pickle.loads(pickle.dumps(spool)).move_to(output)
        spool.move_to(output)
    assert Path("p").read_bytes() == content * 2
