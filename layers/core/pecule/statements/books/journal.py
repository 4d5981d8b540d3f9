"""Double-entry books, such as a FEC. Only the bank and cash accounts move money, and there a debit is money in."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal

from pecule.errors import Fault, InvalidInputError
from pecule.money import ZERO
from pecule.statements.books.carried import is_opening_entry
from pecule.statements.books.columns import is_french, without
from pecule.statements.books.reading import BookContents, Fields, Hints
from pecule.statements.books.values import Values
from pecule.statements.tables.table import Table
from pecule.text import fold

# In the French chart of accounts. Cheques not yet banked (511), accrued interest (518) and loans (519) are not cash.
_CASH_ACCOUNTS = ("512", "514", "515", "516", "517", "53")
_TRANSFERS, _TAX, _CLIENTS = "58", "445", "411"
_OPENING_JOURNALS = {"an", "ran", "ano", "anv", "anou", "ouv", "rep"}
_SIDES = {"D": 1, "DEBIT": 1, "DÉBIT": 1, "+1": 1, "1": 1, "C": -1, "CREDIT": -1, "CRÉDIT": -1, "-1": -1}


def read_journal(table: Table, hints: Hints) -> BookContents:
    if {"debit", "credit"} <= table.columns.keys():
        table = without(table, "amount", "side")
    reading = BookContents("journal", is_french=is_french(table.header))
    reading.show_columns(table)
    rows = Values(table, ("debit", "credit", "amount"), hints.date_order, reading).rows
    if fold(reading.columns.get("account", "")) == "comptenum":
        # A FEC is kept in euros; foreign amounts have a column of their own.
        reading.currency = "EUR"
    entries: dict[tuple[object, ...], list[Fields]] = defaultdict(list)
    for line, fields in rows.items():
        fields.update(line=line, amount=_debited(fields, line))
        entries[fields.get("journal"), fields.get("entry") or fields.get("reference"), fields.get("date")].append(
            fields
        )
    cash = [fields for fields in rows.values() if _is_cash(fields)]
    if not cash:
        raise InvalidInputError("These books hold no line of a bank or cash account (512 to 517, or 53).")
    reading.accounts = frozenset(fields.get("account") or fields.get("account_name", "") for fields in cash)
    _add_movements(list(entries.values()), reading)
    return reading


def _debited(fields: Fields, line: int) -> Decimal:
    if not fields.get("amount"):
        return Decimal(fields.get("debit", 0) - fields.get("credit", 0))
    side = fields.get("side", "").upper()
    if side not in _SIDES:
        raise InvalidInputError("Some cells cannot be read.", [Fault(f"line {line}", f"{side[:40]!r} is not D or C")])
    return Decimal(fields["amount"] * _SIDES[side])


def _is_cash(fields: Fields) -> bool:
    if "account_type" in fields:
        return fold(fields["account_type"]) in ("cash and bank", "bank", "cash")
    return bool(fields.get("account", "").startswith(_CASH_ACCOUNTS))


def _is_opening(fields: Fields) -> bool:
    if fold(fields.get("journal", "")).replace(" ", "") in _OPENING_JOURNALS:
        return True
    return any(is_opening_entry(fields.get(meaning, "")) for meaning in ("journal_name", "description"))


def _add_movements(entries: Sequence[list[Fields]], reading: BookContents) -> None:
    openings, movements = [], []
    for lines in entries:
        cash = [fields for fields in lines if _is_cash(fields) and fields["amount"]]
        others = [fields for fields in lines if not _is_cash(fields)]
        is_between_own_accounts = not others and not sum(fields["amount"] for fields in cash)
        by_amount = {-fields["amount"]: fields for fields in others}
        for fields in cash:
            if _is_opening(fields):
                openings.append(fields)
            elif not is_between_own_accounts:
                movements.append((fields, by_amount.get(fields["amount"]) or _main_line(others, fields)))
    # Each later year opens with what the year before already adds up to.
    first = min((fields["date"] for fields, _ in movements if "date" in fields), default=None)
    earliest = [fields for fields in openings if first is None or fields.get("date", first) <= first]
    if earliest:
        reading.opening_balance = sum((fields["amount"] for fields in earliest), ZERO)
    for fields, other in _without_transfers(movements):
        description = fields.get("description", "")
        reference = other.get("reference", "")
        # A voucher's number is no invoice's, unless it is on the client's line and has letters of its own.
        if other.get("account", _CLIENTS).startswith(_CLIENTS) and _may_be_invoice_number(reference, description):
            description = f"{description} {reference}".strip()
        reading.add_movement(
            fields["line"],
            fields.get("date"),
            fields["amount"],
            description=description,
            category=other.get("account_name"),
            client=other.get("client") or fields.get("client"),
        )


def _may_be_invoice_number(reference: str, description: str) -> bool:
    return bool(re.match(r"(?i)f|inv", reference)) and reference not in description


def _main_line(others: Sequence[Fields], cash: Fields) -> Fields:
    """What the money was for. A month's bank entry holds many movements, which their descriptions tell apart."""
    facing = [fields for fields in others[:100] if fields["amount"] * cash["amount"] < 0]
    facing = [fields for fields in facing if not fields.get("account", "").startswith(_TAX)] or facing
    alike = [fields for fields in facing if fields.get("description") == cash.get("description")]
    main = max(alike or facing, key=lambda fields: abs(fields["amount"]), default={})
    if len({fields.get("client") for fields in alike or facing}) > 1:
        # A batch of cheques is not one client's.
        return {"account_name": main.get("account_name")}
    return main


def _without_transfers(movements: Sequence[tuple[Fields, Fields]]) -> list[tuple[Fields, Fields]]:
    """Money that left one of the accounts and reached another, through the account for transfers."""
    legs = Counter(fields["amount"] for fields, other in movements if other.get("account", "").startswith(_TRANSFERS))
    paired = Counter({amount: min(count, legs[-amount]) for amount, count in legs.items()})
    kept = []
    for fields, other in movements:
        if other.get("account", "").startswith(_TRANSFERS) and paired[fields["amount"]]:
            paired[fields["amount"]] -= 1
        else:
            kept.append((fields, other))
    return kept
