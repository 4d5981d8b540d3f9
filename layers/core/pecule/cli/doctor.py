from typing import TYPE_CHECKING, Annotated

import typer

from pecule.cli.local import print_remedy
from pecule.cli.terminal import JsonFlag, out, print_json, styled, wiring

if TYPE_CHECKING:
    from pecule.services.doctor import Diagnosis

app = typer.Typer()

_STATUSES = {
    "ok": ("ok", "green"),
    "failed": ("failed", "red"),
    "optional": ("off; the rule writer stands in", "yellow"),
    "not_tried": ("not tried", "dim"),
}


@app.command()
def doctor(
    offline: Annotated[bool, typer.Option("--offline", help="Show the settings and call nothing.")] = False,
    remote: Annotated[
        bool, typer.Option("--remote", help="Check the stack at PECULE_API_URL, with a throwaway household.")
    ] = False,
    email: Annotated[str | None, typer.Option(help="With --remote, where its test report goes.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """What is configured, whether it answers, and what would leave this machine."""
    from pecule.services.doctor import Doctor

    if remote and offline:
        raise typer.BadParameter("--remote calls the stack, so it cannot be --offline.")
    if remote:
        from pecule.services.remote_doctor import RemoteDoctor

        diagnosis = RemoteDoctor(wiring().stack(), email).diagnose()
    else:
        diagnosis = Doctor(wiring().settings, call_models=not offline).diagnose()
    if as_json:
        print_json(diagnosis)
    else:
        _show(diagnosis, remote=remote)
    raise typer.Exit(0 if diagnosis.healthy else 1)


def _show(diagnosis: "Diagnosis", *, remote: bool) -> None:
    from rich.table import Table

    for check in diagnosis.checks:
        word, colour = _STATUSES[check.status]
        detail = check.detail.removesuffix(check.remedy or "")
        rows = Table.grid(padding=(0, 2))
        rows.add_row("  Configured", check.configured)
        if not remote:
            rows.add_row("  Leaves the machine", check.leaves or "nothing")
        rows.add_row("  Status", styled(f"{word}. {detail}" if detail else word, colour))
        out.print(check.use, style="bold")
        out.print(rows)
        print_remedy(check.remedy)
        out.print()
