"""Gathers the commands, and turns any failure into one message on stderr."""

import errno
import io
import sys

import typer

from pecule.cli import doctor, mcp, stocks, web
from pecule.cli.cards import commands as cards
from pecule.cli.cash import commands as cash
from pecule.cli.household import advise, ask, imports, insights, ledger, manage, members, review, settings, sync, today
from pecule.cli.terminal import err
from pecule.errors import PeculeError
from pecule.text import one_line

# The other commands are a household's, and fail in French.
_ENGLISH_COMMANDS = ("allocate", "card", "cash", "doctor", "mcp", "stock")
_FRENCH_CAUSES = {
    errno.ENOENT: "fichier ou dossier introuvable",
    errno.EISDIR: "c’est un dossier, et il faut un fichier",
    errno.EACCES: "accès refusé",
    errno.ENOSPC: "le disque est plein",
}

app = typer.Typer(
    help="Pécule computes every figure; a model, if you choose one, only words them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for product in (
    web,
    advise,
    imports,
    ledger,
    review,
    today,
    ask,
    sync,
    manage,
    insights,
    stocks,
    cash,
    cards,
    mcp,
    doctor,
):
    app.add_typer(product.app)

household_app = typer.Typer(help="Configure, export, restore or erase a stored household.", no_args_is_help=True)
for part in (settings, manage, members):
    household_app.add_typer(part.household_app)
app.add_typer(household_app, name="household")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows code page lacks the gauges' blocks.
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except PeculeError as error:
        _fail(error.message, *(f"  {one_line(str(fault))}" for fault in error.faults))
    except OSError as error:
        _fail(_told(error))


def _told(error: OSError) -> str:
    if not error.filename:
        return str(error)
    if error.errno in _FRENCH_CAUSES and sys.argv[1] not in _ENGLISH_COMMANDS:
        return f"{error.filename} : {_FRENCH_CAUSES[error.errno]}."
    return f"{error.filename}: {error.strerror}."


def _fail(*lines: str) -> None:
    err.print("pecule: " + "\n".join(lines), style="red", soft_wrap=True)
    sys.exit(1)
