"""Leaves the terminal, but only once the daemon is ready: until then, errors reach the caller."""

import os
import signal
import stat
import sys
from collections.abc import Callable


def fork() -> Callable[[], None]:
    """Returns in the child alone. The parent exits when the child calls the result, or fails."""
    waiting, telling = os.pipe()
    if child := os.fork():
        os.close(telling)
        try:
            is_ready = os.read(waiting, 1)
        except KeyboardInterrupt:
            os.kill(child, signal.SIGTERM)
            raise
        code = 0 if is_ready else os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        os._exit(code if code >= 0 else 128 - code)
    os.close(waiting)

    def detach() -> None:
        os.setsid()
        if sys.stderr:
            sys.stderr.flush()
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            # A log file stays. A pipe would keep its reader waiting, and a terminal may close.
            if stream == 0 or not stat.S_ISREG(os.fstat(stream).st_mode):
                os.dup2(nowhere, stream)
        os.close(nowhere)
        os.write(telling, b"!")
        os.close(telling)

    return detach
