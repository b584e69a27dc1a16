"""An installed pyvw brings its kernels compiled, and an editable one follows edits.

Each test builds a copy of the project that has only the units it needs, to spare minutes.
"""

import platform
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import click
import llvmlite.binding as llvm
import pytest

from differential import assert_close, run_vw
from pyvw_cli.core.native import levels, store
from support import COMPILING, REVIEWS, ROOT, environment, run

pytestmark = pytest.mark.xdist_group("install")
on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="the levels are x86-64's")

TRAIN = [REVIEWS, "-f", "model"]
PREDICT = [REVIEWS, "-t", "-i", "model", "-p", "-"]
LIST_UNITS = """
import atexit
from pyvw_cli.core.native import loader
from pyvw_cli.main import main
atexit.register(lambda: print(*loader._address_finders))
main()
"""
TINY_UNIT = """
from pyvw_kernels.lang.core import export
from pyvw_kernels.lang.vectors import loader, total
from pyvw_kernels.memory import F32, Span

load_eight = loader(F32, 8)

@export
def add(numbers: Span[F32]) -> int:
    return int(total(load_eight(numbers, 0)))
"""
CALL_TINY = """
from pyvw_cli.core.native.loader import Kernel
from pyvw_kernels.memory import F32, Span
print(Kernel("tiny.add")(Span.of(F32, range(8))))
"""
LIST_TINY = "from pyvw_cli.core.native import shipped; print(*shipped.find('tiny'))"


def copy_project(folder, units):
    project = folder / "project"
    for name in ("pyvw_cli", "kernels"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "hatch_build.py", "README.md"):
        shutil.copy(ROOT / name, project)
    needed = {module for unit in units for module in store.modules_of(unit)}
    for unit in set(store.all_units()) - needed:
        (project / "kernels/pyvw_kernels" / f"{unit.replace('.', '/')}.py").unlink()
    return project


def tiny_project(folder):
    project = copy_project(folder, [])
    (project / "kernels/pyvw_kernels/tiny.py").write_text(TINY_UNIT)
    return project


class Installation:
    def __init__(self, folder, *source):
        self.home = folder / "environment"
        venv.create(self.home, symlinks=True)
        self.python = [self.home / "bin/python", "-P"]
        self.packages = Path(sysconfig.get_path("purelib", vars={"base": self.home}))
        # Lends the dependencies. The .pth file there that links to the checkout is not followed.
        (self.packages / "dependencies.pth").write_text(str(Path(click.__file__).parents[1]))
        pip = [*self.python, "-m", "pip", "install", "--no-index", "--no-deps", "--no-cache-dir"]
        run(pip, ["--no-build-isolation", "--ignore-installed", "--no-compile", *source])
        (folder / "numba.py").write_text("raise ImportError('a broken Numba')")
        nowhere = dict.fromkeys(["HOME", "TMPDIR", "PATH"], "/dev/null")
        self.bare = nowhere | {"PYTHONPATH": str(folder)}

    def tag(self):
        return next(self.packages.glob("pyvw*/WHEEL")).read_text().partition("Tag: ")[2].strip()


@pytest.fixture(scope="module")
def built_without_linker(tmp_path_factory):
    """From a source archive, with settings that a wheel must not take on."""
    folder = tmp_path_factory.mktemp("wheel")
    settings = environment(PATH="/nonexistent", PYVW_CPU="native", PYVW_CHECKED=1)
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder]
    run(build, [tiny_project(folder)], env=settings)
    return Installation(folder, *folder.glob("*.whl"))


def test_from_a_git_url_every_level_trains_and_predicts_with_no_compiler(empty_folder):
    listing = [sys.executable, "-c", LIST_UNITS]
    *_, for_training = run(listing, TRAIN).stdout.splitlines()
    *expected, for_predicting = run(listing, PREDICT).stdout.splitlines()
    expected_model = Path("model").read_bytes()
    project = copy_project(empty_folder, f"{for_training} {for_predicting}".split())
    git = ["git", "-C", project, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in ("init", "add --all", "commit --no-gpg-sign --message Test"):
        run(git, command.split())
    installed = Installation(empty_folder, f"git+file://{project}")
    assert installed.tag().endswith(platform.machine())

    command = [installed.home / "bin/pyvw"]
    for level in ["", *host_levels()]:
        Path("model").unlink()
        settings = installed.bare | {"PYVW_CPU": level}
        assert COMPILING not in run(command, TRAIN, env=settings).stderr
        assert Path("model").read_bytes() == expected_model
        assert run(command, PREDICT, env=settings).stdout.splitlines() == expected
    assert str(installed.packages) in run(command, ["warmup"], env=installed.bare).stderr
    run_vw(REVIEWS, f"-f {empty_folder}/theirs")
    assert_close(expected, run_vw(REVIEWS, f"-t -i {empty_folder}/theirs").predictions)


def host_levels():
    """By LLVM's own look at the CPU."""
    if platform.machine() != "x86_64":
        return levels.LEVELS[platform.machine()]
    has = llvm.get_host_cpu_features()
    return ["x86-64-v3"] * has["avx2"] + ["icelake-client"] * has["avx512vbmi2"]


def chosen_levels(installed, *emulator, **settings):
    paths = run([*emulator, *installed.python], ["-c", LIST_TINY], env=installed.bare | settings)
    return [Path(path).parent.name for path in paths.stdout.split()]


def test_a_wheel_needs_no_linker_and_takes_the_latest_level(built_without_linker):
    installed = built_without_linker
    assert {path.suffix for path in installed.packages.glob("*/compiled/*/*")} == {".o"}
    assert chosen_levels(installed) == host_levels()[::-1]
    assert run(installed.python, ["-c", CALL_TINY], env=installed.bare).stdout == "28\n"


@on_x86
@pytest.mark.skipif(not shutil.which("qemu-x86_64"), reason="needs qemu-x86_64 for other CPUs")
@pytest.mark.parametrize(
    ("cpu", "expected"),
    [("Nehalem", []), ("Haswell,-bmi2", []), ("Haswell,-xsave", []), ("Haswell", ["x86-64-v3"])],
)
def test_an_older_cpu_gets_no_code_that_it_cannot_run(cpu, expected, built_without_linker):
    emulator = shutil.which("qemu-x86_64"), "-cpu", cpu
    assert chosen_levels(built_without_linker, *emulator) == expected


@pytest.mark.parametrize("setting", [{"PYVW_CPU": "native"}, {"PYVW_CHECKED": "1"}])
def test_where_no_shipped_code_fits_a_unit_is_compiled(setting, built_without_linker, tmp_path):
    settings = environment(PYVW_CACHE_DIR=tmp_path, **setting)
    called = run(built_without_linker.python, ["-c", CALL_TINY], env=settings)
    assert called.stdout == "28\n" and COMPILING in called.stderr


def test_an_editable_install_follows_edits(tmp_path):
    project = tiny_project(tmp_path)
    installed = Installation(tmp_path, "--editable", project)
    assert installed.tag() == "py3-none-any"
    call = installed.python, ["-c", CALL_TINY]
    settings = environment(PYVW_CACHE_DIR=tmp_path / "kernels")
    assert run(*call, env=settings).stdout == "28\n"
    (project / "kernels/pyvw_kernels/tiny.py").write_text(TINY_UNIT.replace("int(", "1 + int("))
    assert run(*call, env=settings).stdout == "29\n"


def test_a_kernel_that_does_not_compile_fails_the_build(tmp_path):
    project = tiny_project(tmp_path)
    (project / "kernels/pyvw_kernels/tiny.py").write_text(f"{TINY_UNIT}\nmisspelt")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", project]
    failed = subprocess.run(build, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert failed.returncode and not list(project.glob("dist/*.whl"))
    assert "cannot compile the kernel 'tiny': NameError: name 'misspelt'" in failed.stdout
