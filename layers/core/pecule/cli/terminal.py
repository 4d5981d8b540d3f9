"""What every command shares: safe output, `--json`, settings and users' files."""

import os
import re
import shutil
import sys
from pathlib import Path
from textwrap import fill
from typing import Annotated, Any

import typer
from dotenv import dotenv_values
from pydantic import BaseModel
from rich.console import Console
from rich.text import Text

from pecule.errors import LimitExceededError
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.text import one_line, printable

MAX_FILE_BYTES = 50_000_000
PROSE_WIDTH = 100

JsonFlag = Annotated[bool, typer.Option("--json", help="Print the API's answer and nothing else.")]

_C1_CONTROL = re.compile(r"[\x7f-\x9f]")


class SafeConsole(Console):
    """Prints strings as they are: no markup, no emoji codes, no escape sequences.

    Style with `style=` or `styled`. A `Text` built by hand is not filtered.
    """

    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr, markup=False, emoji=False, highlight=False)

    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str("\n".join(map(printable, text.split("\n"))), **options)


out = SafeConsole()
err = SafeConsole(stderr=True)


def styled(text: str, style: str = "") -> Text:
    return Text(one_line(text), style)


def print_json(answer: BaseModel) -> None:
    document = answer.model_dump_json(indent=2, by_alias=True)
    sys.stdout.buffer.write(_C1_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", document).encode() + b"\n")


def print_paragraph(text: str, mark: str = "", style: str | None = None) -> None:
    """Unlike Rich, textwrap keeps a no-break space whole: « 280 € » stays on one line."""
    lead = f"{mark} " if mark else ""
    width = min(out.width, PROSE_WIDTH)
    lines = fill(one_line(text), width, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False)
    out.print(lines, style=style, soft_wrap=True)


def print_warnings(warnings: list[str]) -> None:
    for warning in warnings:
        print_paragraph(warning, "!", "yellow")


def wiring() -> Wiring:
    """For one request. The environment wins over `.env` in the working folder."""
    from_file = {name: value or "" for name, value in dotenv_values(".env", encoding="utf-8-sig").items()}
    for name, value in from_file.items():
        # boto3 reads its own variables, such as AWS_PROFILE, from the environment.
        if value and not os.environ.get(name):
            os.environ[name] = value
    return Wiring(Settings.from_environment(os.environ))


def read_file(path: Path, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    with path.open("rb") as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise LimitExceededError(f"{path.name} dépasse {max_bytes // 1_000_000} Mo.")
    return data


def write_whole(path: Path, page: str) -> None:
    """Through a temporary file, so that a full disk leaves the previous report as it was."""
    if path.exists() and not path.is_file():
        # A pipe or a device cannot be replaced.
        path.write_text(page, encoding="utf-8")
        return
    path = path.resolve()
    draft = path.with_name(f".pecule-{os.getpid()}.tmp")
    try:
        draft.write_text(page, encoding="utf-8")
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
