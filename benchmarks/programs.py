"""The programs that get timed: pyvw, the builds of vw, and the scripts in `peers/`."""

import re
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path


@dataclass(frozen=True)
class Program:
    name: str
    command: tuple[str, ...]
    environment: dict[str, str] = field(default_factory=dict)


PYVW = Program("pyvw", (str(Path(sysconfig.get_path("scripts"), "pyvw")),))
PYPI_VW = Program("vw-pypi", (sys.executable, "-m", "vowpalwabbit"))
_NEXT = (
    "import sys, vowpal_wabbit_next as vw;"
    "print(vw.run_cli_driver(sys.argv[1:], onethread=True)[0], file=sys.stderr)"
)
VW_BUILDS = (
    PYPI_VW,
    Program("vw", ("vw",)),
    Program("vw-onethread", ("vw", "--onethread")),
    Program("vw-next", (sys.executable, "-c", _NEXT)),
)
_PACKAGES = {
    "vw-pypi": "vowpalwabbit",
    "vw-next": "vowpal-wabbit-next",
    "scikit-learn": "scikit-learn",
    "lightgbm": "lightgbm",
    "fasttext": "fasttext-community",
}
PEER_NAMES = ("vw", "vw-onethread", *_PACKAGES, "python")


def script(peer: str, module: str, *arguments: str) -> Program:
    """A file of `peers/`. `peer` is the one of `PEER_NAMES` that does its work."""
    path = Path(__file__).with_name("peers") / f"{module}.py"
    return Program(peer, (sys.executable, "-P", str(path), *arguments))


def peer_version(name: str) -> str | None:
    """Returns None if it is not installed."""
    if name in _PACKAGES:
        return next((found.version for found in metadata.distributions(name=_PACKAGES[name])), None)
    if name == "python":
        return sys.version.split()[0]
    return f"{version('vw')} (native)" if shutil.which("vw") else None


def version(*command: str) -> str:
    output = subprocess.check_output([*command, "--version"], text=True)
    return re.search(r"\d\S*|$", output)[0]
