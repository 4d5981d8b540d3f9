"""What lies ahead, in the terminal."""

from decimal import Decimal

from rich.table import Table

from pecule.budget.ahead.shapes import Commitment, Commitments, Letter, Letters, Today
from pecule.cli.terminal import err, out, print_paragraph
from pecule.money import format_money
from pecule.periods import french_date, french_day

_PACE = {"ok": "", "ahead": "plus vite que prévu", "over": "dépassé"}
_HEADINGS = {
    "instalments": "Paiements en plusieurs fois",
    "credit": "Crédits",
    "subscription": "Abonnements",
    "bill": "Charges",
    "yearly_bill": "Factures annuelles",
}


def print_today(today: Today) -> None:
    def money(amount: Decimal, estimated: bool = False) -> str:
        return _money(amount, today.currency, estimated)

    out.print(f"Au {french_date(today.as_of)} ({_age(today)})", style="dim")
    print_paragraph(today.summary, style="bold")
    out.print()
    if today.balance is not None:
        out.print(f"Solde au {french_day(today.data_until)} : {money(today.balance)}")
    for account in today.accounts:
        if len(today.accounts) > 1 and account.balance is not None:
            out.print(f"  {account.name} : {money(account.balance)} au {french_day(account.date)}", style="dim")
    income = today.next_income
    if income:
        amount = money(income.amount, income.estimated)
        name = "Revenu alors attendu" if today.outdated else "Prochain revenu"
        print_paragraph(f"{name} : {amount} vers le {french_day(income.date)} ({income.label})")
    if today.upcoming:
        heading = "Restait à payer avant le" if today.outdated else "À payer d’ici au"
        table = _table(f"{heading} {french_day(today.until)}", right=(2,), columns=3)
        for due in today.upcoming:
            table.add_row(french_day(due.date), due.label, money(due.amount, due.estimated))
        out.print(table)
    _print_lowest(today)
    _print_plan(today)
    _print_remarks(today)


def _print_plan(today: Today) -> None:
    def money(amount: Decimal) -> str:
        return _money(amount, today.currency)

    if not today.plan and not today.savings:
        return
    table = _table("Ce mois-ci, face au plan", right=(1, 2), columns=4)
    for line in today.plan:
        table.add_row(line.category, money(line.spent), f"sur {money(line.target)}", _PACE[line.status])
    if savings := today.savings:
        state = "" if savings.left else "atteint"
        table.add_row("Mis de côté, retraits déduits", money(savings.saved), f"sur {money(savings.target)}", state)
    out.print(table)


def _print_lowest(today: Today) -> None:
    if not today.forecast:
        return
    lowest = min(today.forecast, key=lambda point: point.balance)
    low, likely, high = (_money(round(one, -1), today.currency) for one in (lowest.low, lowest.balance, lowest.high))
    out.print()
    print_paragraph(
        f"Point bas des 30 jours : environ {likely} vers le {french_day(lowest.date)}, "
        f"sans doute entre {low} et {high}."
    )


def _print_remarks(today: Today) -> None:
    if today.attention or today.notes:
        out.print()
    for point in today.attention:
        print_paragraph(point.text, "!", "yellow")
        if point.help:
            print_paragraph(point.help, " ", "dim")
    for note in today.notes:
        print_paragraph(note, "·", "dim")


def print_commitments(listed: Commitments) -> None:
    if not listed.commitments:
        out.print("Aucune échéance n’est attendue.")
    else:
        monthly, provision = (
            format_money(one, listed.currency) for one in (listed.monthly_total, listed.yearly_provision)
        )
        yearly = f", et {provision} à mettre de côté pour les factures annuelles" if listed.yearly_provision else ""
        print_paragraph(f"Vos échéances pèsent {monthly} par mois{yearly}.", style="bold")
    for kind, heading in _HEADINGS.items():
        _print_group(heading, [one for one in listed.commitments if one.kind == kind], listed.currency)
    _print_group("Écartées", listed.dismissed, listed.currency)


def _print_group(heading: str, commitments: list[Commitment], currency: str) -> None:
    if commitments:
        out.print(f"\n{heading}", style="bold")
    for one in commitments:
        price = f"{_money(one.amount, currency, one.estimated)} {one.cadence}"
        print_paragraph(f"{one.label} : {price}, le {french_date(one.next_date)} [{one.id}]", " ")
        if one.note:
            print_paragraph(one.note, "   ", "dim")


def print_letters(offered: Letters, household: str) -> None:
    if not offered.letters:
        out.print("Vos relevés ne donnent lieu à aucune lettre.")
    for offer in offered.letters:
        out.print(offer.title)
        out.print(
            f"  pecule letter {offer.kind} {offer.transaction} --household {household}", style="dim", soft_wrap=True
        )


def print_letter(letter: Letter) -> None:
    """The letter alone goes to stdout, so that it can be saved to a file."""
    out.print(letter.text, soft_wrap=True)
    err.print("\nComplétez ce qui est entre crochets.", *letter.notes, sep="\n", style="yellow", soft_wrap=True)


def _money(amount: Decimal, currency: str, estimated: bool = False) -> str:
    text = format_money(amount, currency).replace("-", "−")
    return f"environ {text}" if estimated else text


def _age(today: Today) -> str:
    if today.data_age_days == 0:
        return "données du jour"
    if today.data_age_days == 1:
        return "données de la veille"
    return f"données vieilles de {today.data_age_days} jours"


def _table(heading: str, *, right: tuple[int, ...], columns: int) -> Table:
    out.print(f"\n{heading}", style="bold")
    table = Table(box=None, show_header=False)
    for column in range(columns):
        table.add_column(justify="right" if column in right else "left", no_wrap=column in right)
    return table
