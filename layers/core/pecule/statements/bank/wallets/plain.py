"""The plain table that a payment service's export becomes."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from pecule.statements.bank.draft import Flaw, StatementDraft
from pecule.statements.tables.rows import Row, SheetNumber, trimmed

_HEADER = ("Date", "Libellé", "Montant", "Devise", "Compte", "Catégorie", "Transaction ID", "Solde", "Titulaire")


class PlainRow(NamedTuple):
    line: int
    date: str
    label: str
    amount: Decimal
    currency: str
    bank_id: str
    category: str = ""
    balance: str = ""
    holder: str = ""


def plain_table(account: str, rows: Iterable[PlainRow], currency: str, draft: StatementDraft) -> list[Row]:
    """The rows in `currency`. Such a service cannot export one currency at a time, so the others are named."""
    table = [Row(0, _HEADER)]
    foreign = []
    for row in rows:
        if currency and not row.currency:
            draft.reject(row.line, Flaw("devise illisible"))
            continue
        if row.currency != currency:
            draft.skip(row.line, "opération dans une autre devise")
            foreign.append(row.currency)
            continue
        amount = SheetNumber(f"{row.amount:f}")
        cells = [row.date, row.label, amount, currency, account, row.category, row.bank_id, row.balance, row.holder]
        table.append(trimmed(row.line, cells))
    _warn_of(foreign, currency, draft)
    return table


def _warn_of(foreign: Sequence[str], currency: str, draft: StatementDraft) -> None:
    if foreign:
        names = ", ".join(sorted(set(foreign))[:10])
        draft.warn(f"Seuls les mouvements en {currency} sont comptés. Opérations en {names} écartées : {len(foreign)}.")
