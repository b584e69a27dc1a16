"""Runs its arguments as a command, then prints seconds and peak bytes.

A child's peak memory starts at its parent's, so the parent must be this small process.
"""

import os
import sys
import time

start = time.perf_counter()
results_to_file = (os.POSIX_SPAWN_OPEN, 1, "standard-output", os.O_WRONLY | os.O_CREAT, 0o666)
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=[results_to_file])
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(os.waitstatus_to_exitcode(status))
