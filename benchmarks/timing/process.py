"""Times a whole process."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.programs import Program
from benchmarks.timing.rounds import Timing

OUTPUT = "standard-output"
_STOPWATCH = (sys.executable, "-I", "-S", str(Path(__file__).with_name("stopwatch.py")), OUTPUT)
# As after `pip install`. Without bytecode, each start of a checkout takes twice as long.
_KEEP_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}


class ProgramFailed(Exception):
    def __init__(self, program: Program, reason: str) -> None:
        super().__init__(f"{program.name} failed: {reason}")
        self.program = program


def time_process(
    program: Program, arguments: Sequence[object], folder: Path, feeder: Sequence[str] = ()
) -> Timing:
    """Runs it in the folder, where it leaves `OUTPUT`. `feeder` is a command that pipes into it."""
    (folder / OUTPUT).unlink(missing_ok=True)
    with contextlib.ExitStack() as stack:
        source = feeder and stack.enter_context(subprocess.Popen(feeder, stdout=subprocess.PIPE))
        process = subprocess.run(
            [*_STOPWATCH, *program.command, *map(str, arguments)],
            stdin=source.stdout if source else subprocess.DEVNULL,
            capture_output=True,
            cwd=folder,
            env=os.environ | _KEEP_BYTECODE | program.environment,
        )
    log = process.stderr.decode(errors="replace")
    if process.returncode:
        raise ProgramFailed(program, log[-500:].strip() or f"status {process.returncode}")
    seconds, peak_bytes = process.stdout.split()
    return Timing(float(seconds), int(peak_bytes), log)
