"""Installed away from the checkout, pyvw trains and predicts."""

import sys
import sysconfig
import venv
from pathlib import Path

import click
import pytest

from differential import assert_close, run_vw
from support import REVIEWS, ROOT, run


def wheel(folder):
    run([sys.executable, "-m", "build"], ["--wheel", "--no-isolation", "--outdir", folder, ROOT])
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A new repository of the working tree, so that uncommitted changes are tested too."""
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run(git, ["init", "--bare", folder / "pyvw.git"])
    git += ["--git-dir", folder / "pyvw.git", "--work-tree", ROOT]
    run(git, ["add", "--all"], cwd=ROOT)
    run(git, ["commit", "--no-gpg-sign", "--message", "Test"], cwd=ROOT)
    return f"git+file://{folder}/pyvw.git"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_installed_command_trains_and_predicts(source, empty_folder):
    home = empty_folder / "environment"
    venv.create(home, symlinks=True)
    python, packages = home / "bin/python", Path(sysconfig.get_path("purelib", vars={"base": home}))
    # Lends the dependencies. The link to the checkout is a .pth file there, and is not followed.
    (packages / "dependencies.pth").write_text(str(Path(click.__file__).parents[1]))
    run(
        [python, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation"],
        ["--ignore-installed", "--no-compile", source(empty_folder)],
    )
    where = "import pyvw_cli, pyvw_kernels; print(pyvw_cli.__file__, pyvw_kernels.__file__)"
    assert run([python], ["-c", where]).stdout.count(str(packages)) == 2

    installed = [home / "bin/pyvw"]
    run(installed, [REVIEWS, "-f", "model"])
    predictions = run(installed, [REVIEWS, "-t", "-i", "model", "-p", "-"]).stdout
    run_vw(REVIEWS, f"-f {empty_folder}/theirs")
    assert_close(
        predictions.splitlines(), run_vw(REVIEWS, f"-t -i {empty_folder}/theirs").predictions
    )
