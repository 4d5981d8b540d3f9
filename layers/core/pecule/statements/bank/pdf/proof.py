"""A table is accepted only if its rows lead from its opening balance to each later one, and make its totals."""

from decimal import Decimal
from itertools import accumulate

from pecule.errors import UnreadableInputError
from pecule.money import ZERO, format_money
from pecule.periods import french_date
from pecule.statements.bank.pdf.movements import Doubt, PrintedRow
from pecule.statements.bank.pdf.sums import PrintedBalance, PrintedTotal
from pecule.statements.bank.pdf.tables import Printed, movements_in

INSTEAD = "Téléchargez plutôt les mêmes opérations en CSV ou en OFX."
# What to leave out, the likeliest first.
_READINGS: tuple[set[Doubt], ...] = (
    {"above_header", "other_table"},
    {"above_header", "other_table", "undated"},
    {"above_header"},
    {"above_header", "undated"},
    {"other_table"},
    set(),
    {"undated"},
)
_TOTAL_NAMES = {"debit": "total des débits", "credit": "total des crédits", "amount": "total"}


def proved(opening: PrintedBalance, body: Printed, currency: str) -> list[PrintedRow]:
    faults = []
    for left_out in _READINGS:
        kept = [each for each in body if not (isinstance(each, PrintedRow) and each.doubts & left_out)]
        fault = _wrong_balance(opening, kept, currency) or _wrong_total(opening, kept, currency)
        if fault is None:
            return movements_in(kept)
        faults.append(fault)
    # The difference that the dated rows alone leave is the one that a reader can check.
    raise refusal(faults[1])


def refusal(fault: str) -> UnreadableInputError:
    return UnreadableInputError(f"Ce relevé n'est pas importé, car sa lecture ne tombe pas juste : {fault} {INSTEAD}")


def _wrong_balance(opening: PrintedBalance, body: Printed, currency: str) -> str | None:
    reached = opening.amount
    for each in body:
        if isinstance(each, PrintedRow):
            reached += each.amount or ZERO
        elif isinstance(each, PrintedBalance) and each.amount != reached:
            name = f"solde du {french_date(each.date)}" if each.date else "solde"
            return difference(name, each.amount, reached, currency)
    return None


def _wrong_total(opening: PrintedBalance, body: Printed, currency: str) -> str | None:
    """A total covers a run of rows that ends at it: a page's, a section's or all. Some count the opening balance."""
    amounts = [movement.amount or ZERO for movement in movements_in(body)]
    sums = {side: list(accumulate((_part(amount, side) for amount in amounts), initial=ZERO)) for side in _TOTAL_NAMES}
    starts = {side: {*sums[side], -_part(opening.amount, side)} for side in sums}
    rows = 0
    for each in body:
        if isinstance(each, PrintedRow):
            rows += 1
        elif isinstance(each, PrintedTotal):
            # Under one signed column, a total does not say which side it adds. A section's may net its refunds.
            sides = list(sums) if each.side == "amount" else [each.side]
            fits = any(sums[side][rows] - each.size in starts[side] for side in sides)
            if not each.is_grand:
                fits = fits or any(sums["amount"][rows] + sign * each.size in starts["amount"] for sign in (1, -1))
            if not fits and not (each.side == "amount" and sums["amount"][rows] == -each.size):
                return difference(_TOTAL_NAMES[each.side], each.size, abs(sums[each.side][rows]), currency)
    return None


def _part(amount: Decimal, side: str) -> Decimal:
    if side == "amount":
        return amount
    return max(-amount if side == "debit" else amount, ZERO)


def difference(name: str, printed: Decimal, reached: Decimal, currency: str) -> str:
    stated, found, gap = (
        format_money(amount, currency, always_cents=True) for amount in (printed, reached, abs(printed - reached))
    )
    return f"le {name} imprimé est de {stated}, et les opérations lues donnent {found}, soit un écart de {gap}."
