"""OUTPUT COMMAND...: runs the command into the file, then prints seconds and peak bytes.

A child's peak memory starts at its parent's, so the parent must be this small process.
"""

import os
import sys
import time

output, *command = sys.argv[1:]
to_output = (os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT, 0o666)
start = time.perf_counter()
child = os.posix_spawnp(command[0], command, os.environ, file_actions=[to_output])
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(os.waitstatus_to_exitcode(status))
