"""Lists, filters and exports a household's rows."""

import csv
import io
import re
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from pecule.errors import InvalidInputError, NotFoundError
from pecule.ledger.categories import UNKNOWN, Bucket
from pecule.ledger.categorising.rules import category_named
from pecule.ledger.entries import Entry
from pecule.ledger.reconciling.sources import month_in
from pecule.money import ZERO, typed_amount
from pecule.records import FrozenModel, JsonMonth, Label, Number
from pecule.services.household.importing.records import LedgerTransaction
from pecule.services.household.keeping.accounts import find_account
from pecule.services.household.keeping.corrections import own_categories
from pecule.services.household.keeping.ledger import HouseholdLedger, open_ledger
from pecule.services.wiring import Wiring
from pecule.text import fold, one_line

BUCKET_WORDS: dict[Bucket, str] = {
    "income": "Revenus",
    "core": "Nécessités",
    "choice": "Envies",
    "compound": "Épargne",
    "excluded": "Hors budget",
}
_COLUMNS = ("Date", "Montant", "Libellé", "Tiers", "Compte", "Catégorie", "Part du budget", "Mois", "Identifiant")
# A spreadsheet runs a cell that starts with one of these.
_FORMULA_STARTS = ("=", "+", "-", "@")
_DAY = re.compile(r"([0-9]{1,2})/([0-9]{1,2})(?:/([0-9]{4}|[0-9]{2}))?")


class RowFilter(FrozenModel):
    month: JsonMonth | None = None
    # The first and last months, both included.
    since: JsonMonth | None = None
    until: JsonMonth | None = None
    category: Label | None = None
    # Words of the label, the payee or the category; an amount; or a day, as 12/11 or 12/11/2026.
    search: Label | None = None
    # A name or an id.
    account: Label | None = None
    bucket: Bucket | None = None
    newest_first: bool = False
    offset: Annotated[int, Field(ge=0)] = 0
    limit: Annotated[int, Field(ge=1)] | None = None


class TransactionFilter(RowFilter):
    ids: list[str] | None = None


class TransactionList(FrozenModel):
    transactions: list[LedgerTransaction]
    # Of all the rows that fit, whatever `offset` and `limit`.
    count: int
    total: Number
    money_in: Number
    money_out: Number
    currency: str


def list_transactions(wiring: Wiring, name: str, wanted: TransactionFilter) -> TransactionList:
    ledger = open_ledger(wiring, name)
    entries = select(ledger, wanted)
    if wanted.newest_first:
        entries.reverse()
    page = entries[wanted.offset :][: wanted.limit]
    return TransactionList(
        transactions=[LedgerTransaction.of(entry) for entry in page],
        count=len(entries),
        total=sum((entry.amount for entry in entries), ZERO),
        money_in=sum((entry.amount for entry in entries if entry.amount > 0), ZERO),
        money_out=sum((-entry.amount for entry in entries if entry.amount < 0), ZERO),
        currency=ledger.currency,
    )


def select(ledger: HouseholdLedger, wanted: TransactionFilter) -> list[Entry]:
    first, last = wanted.month or wanted.since, wanted.month or wanted.until
    if wanted.ids is not None:
        months = list(filter(None, map(month_in, wanted.ids)))
        if not months:
            return []
        # A row's date can move into the next month, and its pay day one further.
        first, last = first or min(months).plus(-2), last or max(months).plus(2)
    tests = _tests(ledger, wanted)
    return [entry for entry in ledger.entries(first, last) if all(test(entry) for test in tests)]


def _tests(ledger: HouseholdLedger, wanted: TransactionFilter) -> list[Callable[[Entry], bool]]:
    tests: list[Callable[[Entry], bool]] = []
    if wanted.ids is not None:
        ids = set(wanted.ids)
        tests.append(lambda entry: entry.id in ids or entry.transaction.split_from in ids - {""})
    if wanted.bucket:
        tests.append(lambda entry: entry.bucket == wanted.bucket)
    if wanted.account:
        account = find_account(ledger.accounts, wanted.account)
        if account is None:
            raise NotFoundError("Aucun compte ne porte ce nom ou cet identifiant.")
        tests.append(lambda entry: entry.account == account.name)
    if wanted.category:
        category = _category_name(ledger, wanted.category)
        tests.append(lambda entry: entry.category.name == category)
    if wanted.search:
        tests.append(_search(wanted.search))
    return tests


def _category_name(ledger: HouseholdLedger, text: str) -> str:
    for category in own_categories(ledger.read(lambda stored: stored.said)):
        if fold(category.name) == fold(text):
            return category.name
    try:
        return category_named(text).name
    except InvalidInputError:
        raise InvalidInputError(f"Aucune catégorie ne s'appelle « {one_line(text)} ».") from None


def _search(text: str) -> Callable[[Entry], bool]:
    words, amount = fold(text).split(), typed_amount(text)
    day = _DAY.fullmatch(text.strip())

    def fits(entry: Entry) -> bool:
        if amount is not None and abs(entry.amount) == abs(amount):
            return True
        if day and _is_dated(entry, day):
            return True
        if words and set(words) <= set(fold(entry.category.name).split()):
            return True
        label = entry.transaction.label
        if not words:
            return text in label
        known = fold(f"{label} {entry.payee_name}")
        return all(word in known for word in words)

    return fits


def _is_dated(entry: Entry, day: re.Match[str]) -> bool:
    same_day = (entry.date.day, entry.date.month) == (int(day[1]), int(day[2]))
    return same_day and str(entry.date.year).endswith(day[3] or "")


def as_csv(listed: TransactionList) -> str:
    """As a French spreadsheet opens it: UTF-8 with its mark, semicolons and decimal commas."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";")
    writer.writerow(_COLUMNS)
    for row in listed.transactions:
        texts = (row.label, row.payee, row.account, row.category or UNKNOWN.name, BUCKET_WORDS[row.bucket])
        amount = f"{row.amount:.2f}".replace(".", ",")
        writer.writerow([f"{row.date:%d/%m/%Y}", amount, *map(_as_text, texts), row.month, row.id])
    return "\ufeff" + text.getvalue()


def _as_text(cell: str) -> str:
    cell = one_line(cell)
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
