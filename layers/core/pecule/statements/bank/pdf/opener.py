"""PDFs are opened in another process, which a damaged one may crash, fill or stall.

One process serves every file, since starting it costs more than reading a statement.
"""

import atexit
import contextlib
import json
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from pecule.errors import UnreadableInputError
from pecule.statements.tables import limits
from pecule.statements.tables.limits import past_limit, within

# Lambda adds its layers to `sys.path` itself, so the child is told where to import from.
_CHILD = "import runpy, sys; sys.path[:] = sys.argv[2:]; runpy.run_path(sys.argv[1])['serve']({}, {}, {})"
_DAMAGED = "Ce PDF est endommagé, tronqué ou trop lourd à ouvrir. Téléchargez-le de nouveau."
_LOCKED = (
    "Ce PDF est protégé par un mot de passe. Ouvrez-le, puis exportez-en une copie sans mot de passe, "
    "ou téléchargez les mêmes opérations en CSV."
)


class _Opener:
    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def ask(self, data: bytes) -> bytes:
        """The child's answer, or nothing if it died or had to be stopped."""
        with self._lock:
            child = self._running_child()
            assert child.stdin is not None
            assert child.stdout is not None
            watchdog = threading.Timer(limits.MAX_PDF_SECONDS, child.kill)
            watchdog.start()
            answer = b""
            try:
                with contextlib.suppress(OSError):
                    child.stdin.write(b"%d\n%b" % (len(data), data))
                    child.stdin.flush()
                    answer = child.stdout.readline()
            finally:
                watchdog.cancel()
                if not answer.endswith(b"\n"):
                    answer = b""
                    self.stop()
            return answer

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            with contextlib.suppress(OSError):
                child.communicate()

    def _running_child(self) -> subprocess.Popen[bytes]:
        if self._child is None or self._child.poll() is not None:
            self.stop()
            code = _CHILD.format(limits.MAX_PDF_MEMORY, limits.MAX_PDF_PAGES, limits.MAX_PDF_GLYPHS)
            command = [sys.executable, "-c", code, str(Path(__file__).with_name("glyphs.py")), *sys.path]
            self._child = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
        return self._child


_OPENER = _Opener()


@atexit.register
def stop_opener() -> None:
    """The next PDF starts another."""
    _OPENER.stop()


def open_pdf(data: bytes) -> list[Any]:
    """For each page, each line's height, usual glyph width and words."""
    within(len(data), limits.MAX_PDF_BYTES, "octets")
    answer = json.loads(_OPENER.ask(data) or "{}")
    match answer:
        case {"pages": list(pages)}:
            return pages
        case {"refusal": "locked"}:
            raise UnreadableInputError(_LOCKED)
        case {"refusal": "pages"}:
            raise past_limit(limits.MAX_PDF_PAGES, "pages")
        case {"refusal": "glyphs"}:
            raise past_limit(limits.MAX_PDF_GLYPHS, "caractères")
    raise UnreadableInputError(_DAMAGED)
