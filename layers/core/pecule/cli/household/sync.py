"""`pecule sync`."""

import datetime as dt
from typing import TYPE_CHECKING, Annotated

import typer

from pecule.cli.household.target import HouseholdOption
from pecule.cli.terminal import JsonFlag, err, out, print_json, print_paragraph, print_warnings, wiring
from pecule.errors import InvalidInputError
from pecule.periods import french_date
from pecule.text import fold

if TYPE_CHECKING:
    from pecule.sync.reports import SyncReport, SyncStatus

app = typer.Typer()
commands = typer.Typer()
app.add_typer(commands, name="sync")

BankName = Annotated[str, typer.Argument(metavar="BANK")]
Country = Annotated[str, typer.Option(help="Two letters.")]
Full = Annotated[bool, typer.Option("--full", help="Read as far back as the bank allows.")]
_STATES = {"active": "accord valable jusqu’au", "ending": "accord à renouveler avant le"}


@commands.callback(invoke_without_command=True)
def sync(
    context: typer.Context,
    household: Annotated[str | None, typer.Option(metavar="NAME", help="Whose ledger.")] = None,
    full: Full = False,
    as_json: JsonFlag = False,
) -> None:
    """Add the connected banks' booked rows and balances to a ledger, through Enable Banking."""
    if context.invoked_subcommand:
        return
    if household is None:
        raise InvalidInputError("Indiquez le foyer : pecule sync --household NOM.")
    run(household, full, as_json)


@commands.command()
def run(household: HouseholdOption, full: Full = False, as_json: JsonFlag = False) -> None:
    """Read the connected accounts. `pecule sync` alone does the same."""
    from pecule.services.household.banks.sync import run_sync

    _show_report(run_sync(wiring(), household, _now(), full=full), as_json)


@commands.command()
def banks(
    search: Annotated[str, typer.Argument(help="Part of a name.")] = "",
    country: Country = "FR",
    as_json: JsonFlag = False,
) -> None:
    """List the banks that can be connected."""
    from pecule.services.household.banks.consents import list_banks
    from pecule.sync.reports import Banks

    found = [bank for bank in list_banks(wiring(), country).banks if fold(search) in fold(bank.name)]
    if as_json:
        print_json(Banks(banks=found))
    else:
        out.print("\n".join(bank.name for bank in found) or "Aucune banque ne porte ce nom.")


@commands.command()
def connect(bank: BankName, household: HouseholdOption, country: Country = "FR", as_json: JsonFlag = False) -> None:
    """Give or renew a consent. With --json, only print the address to open; `finish` does the rest."""
    from pecule.services.household.banks.consents import start_consent

    link = start_consent(wiring(), household, bank, _now(), country)
    if as_json:
        print_json(link)
        return
    out.print(f"Ouvrez cette adresse, et donnez votre accord à {link.bank} :")
    out.print(link.url, soft_wrap=True)
    print_paragraph("Vous arriverez sur une page qui peut ne pas s’afficher : seule son adresse compte.")
    finish(household)


@commands.command()
def finish(
    household: HouseholdOption,
    address: Annotated[
        str | None, typer.Argument(help="Where the bank sent you back to. Asked for if left out.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """End a `connect` that was left waiting, and read the accounts."""
    from pecule.services.household.banks.sync import finish_consent

    pasted = address or typer.prompt("Collez l’adresse de la page d’arrivée", prompt_suffix=" : ", err=True)
    _show_report(finish_consent(wiring(), household, pasted, _now()), as_json)


@commands.command()
def status(household: HouseholdOption, as_json: JsonFlag = False) -> None:
    """Show each consent's end, and how far each account was read. The bank is not asked."""
    from pecule.services.household.banks.consents import sync_status

    _show_status(sync_status(wiring(), household, _now()), as_json)


@commands.command()
def disconnect(bank: BankName, household: HouseholdOption, as_json: JsonFlag = False) -> None:
    """End the consent. The rows already read stay."""
    from pecule.services.household.banks import consents

    _show_status(consents.disconnect(wiring(), household, bank, _now()), as_json)


def _now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def _show_report(report: "SyncReport", as_json: bool) -> None:
    if as_json:
        print_json(report)
    else:
        out.print(f"Opérations ajoutées : {report.added} ; déjà connues : {report.already_known}.")
        for account in report.accounts:
            style = None if account.outcome == "read" else "yellow"
            print_paragraph(f"{account.bank}, {account.name} : {account.message}", " ", style)
        print_warnings(report.warnings)
    if any(account.outcome in ("failed", "ended") for account in report.accounts):
        err.print("pecule: au moins un compte n’a pas été lu.", style="red")
        raise typer.Exit(1)


def _show_status(answer: "SyncStatus", as_json: bool) -> None:
    if as_json:
        print_json(answer)
        return
    if not answer.connections:
        out.print("Aucune banque n’est connectée.")
    if not answer.available:
        print_paragraph("Pour en connecter une, renseignez ENABLE_BANKING_APP_ID et ENABLE_BANKING_KEY_FILE.")
    for connection in answer.connections:
        state = "accord terminé"
        if connection.state != "ended":
            state = f"{_STATES[connection.state]} {french_date(connection.valid_until)}"
        out.print(f"{connection.bank} : {state}", style="bold")
        for account in connection.accounts:
            read = f"lu jusqu’au {french_date(account.read_until)}" if account.read_until else "pas encore lu"
            print_paragraph(f"{account.name} : {read}. {account.problem or ''}", " ")
    print_warnings(answer.warnings)
