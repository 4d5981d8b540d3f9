"""An xls or ods workbook, opened in a process of its own.

calamine allocates what the file declares and aborts if it cannot. A few kilobytes can declare gigabytes and, unlike
an xlsx, the file cannot be measured first.
"""

import json
import subprocess
import sys

from pecule.statements.tables import refusals
from pecule.statements.tables.grids import Grid, read_grids
from pecule.statements.tables.limits import MAX_XLS_BYTES, MAX_XLS_MEMORY, MAX_XLS_SECONDS, within

# Lambda adds its layers to `sys.path` itself, so the child is told where to import from.
_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import print_grids; print_grids()"


def read_isolated_grids(data: bytes, refusal: refusals.Unreadable) -> list[Grid]:
    within(len(data), MAX_XLS_BYTES, "octets")
    command = [sys.executable, "-c", _CHILD, *sys.path]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=MAX_XLS_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise refusal.error() from None
    return [Grid(*grid) for grid in json.loads(child.stdout)]


def print_grids() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_XLS_MEMORY, MAX_XLS_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    print(json.dumps(read_grids(sys.stdin.buffer.read()), default=str))
