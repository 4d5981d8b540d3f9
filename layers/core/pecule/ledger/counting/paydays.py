"""Monthly pay that lands on either side of a month's end still counts once a month."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from statistics import median_high

from pecule.ledger.entries import Entry
from pecule.periods import Month

LAST_EARLY_DAY = 7
FIRST_LATE_DAY = 24
SMALLEST_PAY = Decimal(100)
PAY_VARIES_BY = Decimal("0.15")


def settle_paydays(entries: Sequence[Entry]) -> list[Entry]:
    """`entries` are in date order."""
    by_payer: dict[tuple[str, str], list[int]] = defaultdict(list)
    for position, entry in enumerate(entries):
        if entry.bucket == "income" and entry.amount >= SMALLEST_PAY and not _is_invoice(entry):
            by_payer[entry.account, entry.payee].append(position)
    settled = list(entries)
    for positions in by_payer.values():
        usual = median_high(entries[position].amount for position in positions)
        # Expenses repaid by the employer are not a pay day.
        pays = {position: entries[position] for position in positions if entries[position].amount * 2 > usual}
        if _is_pay(list(pays.values()), usual):
            for position, month in _slips(pays, entries[0]):
                settled[position] = replace(entries[position], month=month)
    return settled


def _is_invoice(entry: Entry) -> bool:
    return entry.wording.says("invoice") and entry.basis != "merchant"


def _is_pay(credits: list[Entry], usual: Decimal) -> bool:
    """It is called pay, or it is steady. A client's payments, and cheques paid in, count when they come."""
    if not credits[0].payee or credits[0].trade == "deposit":
        return all(abs(credit.amount - usual) <= usual * PAY_VARIES_BY for credit in credits)
    if any(credit.basis in ("merchant", "bank") for credit in credits):
        return True
    steady = sum(abs(credit.amount - usual) <= usual * PAY_VARIES_BY for credit in credits)
    return steady * 3 >= len(credits) * 2


def _slips(pays: dict[int, Entry], opening: Entry) -> Iterator[tuple[int, Month]]:
    early = {position: pay for position, pay in pays.items() if pay.date.day <= LAST_EARLY_DAY}
    late = {position: pay for position, pay in pays.items() if pay.date.day >= FIRST_LATE_DAY}
    # Weekly and fortnightly pay falls all through the month.
    if not early or not late or len(pays) - len(early) - len(late) > len(pays) // 4:
        return
    # A file that shows the start of a month without pay, and then pay at its end, leans to month end.
    opens_unpaid = min(late) < min(early) and opening.date.day <= LAST_EARLY_DAY
    due_late = len(late) * (2 if opens_unpaid else 1) >= len(early)
    on_time, slipped, step = (late, early, -1) if due_late else (early, late, 1)
    paid = {pay.month for pay in on_time.values()}
    for position, pay in slipped.items():
        if pay.month.plus(step) not in paid:
            paid.add(pay.month.plus(step))
            yield position, pay.month.plus(step)
