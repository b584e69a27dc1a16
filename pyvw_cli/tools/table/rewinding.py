"""Taking back what was written, so that a conversion can start again."""

import fcntl
import os
import stat

from pyvw_cli.core.files import Output


def rewind_point(output: Output) -> int | None:
    """Where the output starts, if what is written to it can be taken back."""
    status = os.fstat(output.descriptor)
    if os.path.samestat(status, os.stat(os.devnull)):
        return 0
    is_appended = fcntl.fcntl(output.descriptor, fcntl.F_GETFL) & os.O_APPEND
    if not stat.S_ISREG(status.st_mode) or is_appended or os.path.samestat(status, os.fstat(2)):
        return None
    start = os.lseek(output.descriptor, 0, os.SEEK_CUR)
    return start if start == status.st_size else None


def rewind(output: Output, start: int) -> None:
    if stat.S_ISREG(os.fstat(output.descriptor).st_mode):
        os.ftruncate(output.descriptor, start)
        os.lseek(output.descriptor, start, os.SEEK_SET)
