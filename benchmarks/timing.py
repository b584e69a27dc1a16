"""Times whole processes: pyvw, and each build of vw that is installed."""

import contextlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import zlib
from dataclasses import astuple, dataclass
from importlib.util import find_spec
from pathlib import Path

from benchmarks.inputs import FOLDER
from benchmarks.workload import Workload

PYVW = [sys.executable, "-m", "pyvw_cli"]
REFERENCE = "vowpalwabbit"
_STOPWATCH = [sys.executable, "-I", "-S", str(Path(__file__).with_name("stopwatch.py"))]
_NEXT = (
    "import sys, vowpal_wabbit_next as vw;"
    "print(vw.run_cli_driver(sys.argv[1:], onethread=True)[0], file=sys.stderr)"
)
_ENOUGH_SECONDS = 3


@dataclass(frozen=True)
class Timing:
    program: str
    seconds: float
    peak_bytes: int
    loss: float | None


class ProgramFailed(Exception):
    pass


def peers(workload: Workload) -> dict[str, list[str]]:
    """The first is the reference for results."""
    if workload.peer:
        return {"peer": [sys.executable]}
    found = {REFERENCE: [sys.executable, "-m", "vowpalwabbit"]}
    if find_spec("vowpal_wabbit_next"):
        found["vw-next"] = [sys.executable, "-c", _NEXT]
    if native := shutil.which("vw"):
        found |= {"vw": [native], "vw --onethread": [native, "--onethread"]}
    return found


def time_peers(workload: Workload, data: Path, repeats: int, reuse: bool) -> list[Timing]:
    timings = []
    for name, program in peers(workload).items():
        key = (name, data.name, workload.flags, workload.prepare, workload.peer, workload.piped)
        record = FOLDER / "peers" / f"{workload.name}-{zlib.crc32(repr(key).encode()):08x}.json"
        if not (reuse and record.exists()):
            timing = time_program(name, program, workload, data, repeats)
            record.parent.mkdir(exist_ok=True)
            record.write_text(json.dumps(astuple(timing)))
        timings.append(Timing(*json.loads(record.read_text())))
    return timings


def time_program(
    name: str, program: list[str], workload: Workload, data: Path, repeats: int
) -> Timing:
    """The best of `repeats` runs. A short job gets more, since its time is noisier."""
    flags, feeder = workload.flags, ["cat", str(data)] if workload.piped else None
    if program is not PYVW and workload.peer:
        flags = workload.peer
    elif program is not PYVW and workload.compression == ".zst":
        feeder = ["zstd", "-dc", str(data)]  # vw cannot read it
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        Path(folder, data.name).symlink_to(data.resolve())  # so that a cache lands in here
        if workload.companion:
            Path(folder, "companion").symlink_to(workload.companion.path(0).resolve())
        if workload.prepare:
            trainer = PYVW if workload.peer else program
            run_once(name, _command(trainer, workload.prepare, data.name), folder, None)
        command = _command(program, flags, "/dev/stdin" if feeder else data.name)
        runs = [run_once(name, command, folder, feeder) for _ in range(repeats)]
        while len(runs) < 10 * repeats and (len(runs) + 1) * runs[-1].seconds < _ENOUGH_SECONDS:
            runs.append(run_once(name, command, folder, feeder))
    return min(runs, key=lambda run: run.seconds)


def time_reading(data: Path) -> float:
    """Seconds to copy the bytes out of the page cache, which the first round fills."""
    buffer = bytearray(1 << 20)
    for _ in range(2):
        start = time.perf_counter()
        with data.open("rb", buffering=0) as file:
            while file.readinto(buffer):
                pass
    return time.perf_counter() - start


def _command(program: list[str], flags: str, data: str) -> list[str]:
    words = shlex.split(flags if "{data}" in flags else f"{flags} -d {{data}}")
    return [*program, *(word.replace("{data}", data) for word in words)]


def run_once(name: str, command: list[str], folder: str, feeder: list[str] | None) -> Timing:
    with contextlib.ExitStack() as stack:
        source = feeder and stack.enter_context(subprocess.Popen(feeder, stdout=subprocess.PIPE))
        process = subprocess.run(
            [*_STOPWATCH, *command],
            stdin=source.stdout if source else subprocess.DEVNULL,
            capture_output=True,
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(Path(__file__).resolve().parents[1])},
        )
    log = process.stderr.decode(errors="replace")
    if process.returncode:
        raise ProgramFailed(f"{name} failed: {log[-500:].strip()}")
    seconds, peak_bytes = process.stdout.split()
    loss = re.search(r"^average loss = (-?[\d.]+)", log, re.MULTILINE)
    return Timing(name, float(seconds), int(peak_bytes), float(loss[1]) if loss else None)
