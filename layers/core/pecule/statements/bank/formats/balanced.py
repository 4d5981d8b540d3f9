"""What the formats that put each statement's rows between two balances have in common."""

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from pecule.ledger.transactions import Transaction
from pecule.money import format_number
from pecule.periods import ONE_DAY, french_date
from pecule.statements.bank.draft import StatementDraft, opening_day


class StatedBalance(NamedTuple):
    date: dt.date | None = None
    amount: Decimal | None = None


def note_balanced(
    account: str, opening: StatedBalance, rows: Sequence[Transaction], closing: StatedBalance, draft: StatementDraft
) -> None:
    eve = opening_day(opening.date, [row.date for row in rows])
    draft.note_opening(account, eve, opening.amount)
    draft.note_balance(account, closing.date, closing.amount)
    if opening.amount is None or closing.amount is None or not eve or not closing.date:
        return
    draft.note_period(eve + ONE_DAY, closing.date)
    if gap := closing.amount - opening.amount - sum(row.amount for row in rows):
        draft.warn(
            f"Les opérations n'expliquent pas le solde du {french_date(closing.date)} "
            f"(écart de {format_number(abs(gap), places=2)}) : le fichier est peut-être incomplet."
        )
