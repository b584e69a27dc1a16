"""A real Dask scheduler and worker processes, on the loopback address, with no dashboard."""

import json
import subprocess
import sys
import time
from pathlib import Path

_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class LoopbackCluster:
    """Close it to end its processes."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._processes = folder, list[subprocess.Popen[bytes]]()
        contact = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(contact))
        self._await(self.scheduler, lambda: contact.exists() and contact.read_text().endswith("}"))
        self.address: str = json.loads(contact.read_text())["address"]

    def add_worker(self, *flags: str) -> subprocess.Popen[bytes]:
        log = self._folder / f"{len(self._processes)}.log"
        worker = self._start("worker", self.address, "--nthreads", "1", "--no-nanny", *flags)
        self._await(worker, lambda: "Registered to" in log.read_text())
        return worker

    def close(self) -> None:
        for process in self._processes:
            process.kill()
            process.wait()

    def _start(self, *arguments: str) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-m", "dask", *arguments, *_LOOPBACK]
        with open(self._folder / f"{len(self._processes)}.log", "wb") as log:
            self._processes.append(subprocess.Popen(command, cwd=self._folder, stderr=log))
        return self._processes[-1]

    def _await(self, process: subprocess.Popen[bytes], is_ready) -> None:
        deadline = time.monotonic() + 300
        while not is_ready():
            if process.poll() is not None or time.monotonic() > deadline:
                self.close()
                raise RuntimeError(f"Dask did not start; see the logs in {self._folder}")
            time.sleep(0.05)
