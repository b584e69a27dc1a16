"""The folder of compiled kernels speeds runs up, and never changes or stops one."""

import re
import shutil
import sys

import pytest

from support import COMPILING, PYVW, REVIEWS, environment, pyvw, run

JOB = [REVIEWS, "-p", "-"]


@pytest.fixture(scope="module")
def expected():
    return pyvw(*JOB).stdout


@pytest.fixture(scope="module")
def built_without_linker(tmp_path_factory, expected):
    folder = tmp_path_factory.mktemp("cold") / "kernels"
    first = pyvw(*JOB, env=environment(PYVW_CACHE_DIR=folder, PATH=folder.parent))
    assert (first.stdout, first.stderr.count(COMPILING)) == (expected, 1)
    return folder


def test_no_linker_is_needed(built_without_linker, expected):
    assert {path.suffix for path in built_without_linker.iterdir()} == {".o"}
    again = pyvw(*JOB, env=environment(PYVW_CACHE_DIR=built_without_linker, PATH="/nonexistent"))
    assert again.stdout == expected and COMPILING not in again.stderr


def cut_short(kernel, _):
    kernel.write_bytes(kernel.read_bytes()[:200])


def replace_with_other_code(kernel, other):
    kernel.write_bytes(other.read_bytes())


def let_anyone_write(kernel, _):
    kernel.chmod(0o666)


@pytest.mark.parametrize("harm", [cut_short, replace_with_other_code, let_anyone_write])
def test_a_doubtful_kernel_is_compiled_again(harm, built_without_linker, expected, tmp_path):
    folder = shutil.copytree(built_without_linker, tmp_path / "kernels")
    harm(*sorted(folder.iterdir(), key=lambda path: path.stat().st_size)[:2])
    mended, again = (pyvw(*JOB, env=environment(PYVW_CACHE_DIR=folder)) for _ in range(2))
    assert COMPILING in mended.stderr and COMPILING not in again.stderr
    assert mended.stdout == again.stdout == expected


def test_with_nowhere_to_write_kernels_compile_in_memory(expected):
    assert pyvw(*JOB, env=environment(PYVW_CACHE_DIR="/dev/null/kernels")).stdout == expected


@pytest.mark.skipif(not shutil.which("cc"), reason="without a linker, llvmlite loads the kernels")
def test_a_warm_run_imports_nothing_slow(tmp_path):
    job = [REVIEWS, "--ngram", 2, "-f", tmp_path / "model", "-p", tmp_path / "predictions"]
    pyvw(*job)
    log = run([sys.executable, "-X", "importtime", *PYVW[1:]], job).stderr
    imported = set(re.findall(r"^import time:.*\| +(\w+)", log.partition("| site\n")[2], re.M))
    assert "pyvw_cli" in imported
    slow = {"numba", "numpy", "llvmlite", "click", "tqdm", "xopen", "dataclasses", "pathlib"}
    assert not imported & slow
