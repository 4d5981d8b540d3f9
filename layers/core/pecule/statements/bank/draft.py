"""A statement while it is being read: what every format does with what it finds."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from pecule.errors import Fault, UnreadableInputError
from pecule.ledger.transactions import Balance, Skipped, Statement, Transaction
from pecule.periods import ONE_DAY, Period
from pecule.statements.bank.identity import kind_of_account, with_real_ids
from pecule.statements.bank.labels import tidy
from pecule.statements.tables.cells import read_dates
from pecule.statements.tables.currencies import single_currency
from pecule.statements.tables.dates import DateOrder, readings
from pecule.statements.tables.limits import MAX_ROWS, within
from pecule.statements.tables.rows import Cell

# The years that a month of the budget can have.
_YEARS = range(2000, 2101)
_LINES_NAMED = 5


@dataclass(frozen=True, slots=True)
class Flaw:
    """Why a row that may be a transaction cannot be counted."""

    reason: str


def unreadable_date(text: str) -> Flaw:
    if not text:
        return Flaw("date absente")
    return Flaw(f"date illisible : « {tidy(text)[:40]} »")


def unreadable_amount(text: str) -> Flaw:
    if not text:
        return Flaw("montant absent")
    return Flaw(f"montant illisible : « {tidy(text)[:40]} »")


def opening_day(stated: dt.date | None, days: Iterable[dt.date]) -> dt.date | None:
    """The day at whose end an opening balance held. Banks date one on the eve of its `days`, or on the first."""
    eves = [day - ONE_DAY for day in days]
    return min(filter(None, [stated, *eves]), default=None)


def _half_converted(cells: Sequence[Cell], dates: Sequence[dt.date | None]) -> bool:
    """A spreadsheet set to the other date order swaps the dates that fit it, and leaves the rest as text."""
    # For each date: whether it is in ISO form, and whether its day could be a month.
    kinds = {(cell.text[:4].isdecimal(), date.day <= 12) for cell, date in zip(cells, dates, strict=True) if date}
    return kinds == {(True, True), (False, False)}


@dataclass(slots=True)
class StatementDraft:
    date_order: DateOrder | None
    max_rows: int = MAX_ROWS
    file_name: str = ""
    currencies: set[str | None] = field(default_factory=set)
    layout: str = ""
    withdrawn: list[str] = field(default_factory=list)
    _transactions: list[Transaction] = field(default_factory=list)
    _skipped: list[Skipped] = field(default_factory=list)
    _faults: list[tuple[int, str]] = field(default_factory=list)
    _warnings: dict[str, None] = field(default_factory=dict)
    _balances: dict[tuple[str, dt.date], Balance] = field(default_factory=dict)
    _covered: list[dt.date] = field(default_factory=list)

    def dates(self, cells: Sequence[Cell], *, is_european: bool) -> list[dt.date | None]:
        """All of the file's transaction dates at once, since they settle its date order. Europe puts the day first."""
        dates = read_dates(cells, self.date_order)
        self.date_order = dates.order
        if dates.ambiguous and not is_european:
            self.warn(
                "Les dates se lisent dans les deux sens : elles ont été lues jour d'abord (01/02 pour le 1er février). "
                "Si le mois vient en premier, précisez l'ordre des dates (option --date-order mdy)."
            )
        if _half_converted(cells, dates.values):
            self.warn(
                "Un tableur semble n'avoir converti que les dates des jours 1 à 12 : leur jour et leur mois sont "
                "peut-être inversés. Importez plutôt le fichier tel que la banque l'a fourni."
            )
        return dates.values

    def date(self, text: str) -> dt.date | None:
        """A date beside the transactions, such as a balance's."""
        date = readings(text)
        return (date.mdy or date.dmy) if self.date_order == "mdy" else (date.dmy or date.mdy)

    def add(self, line: int, transaction: Transaction) -> None:
        if transaction.date.year not in _YEARS:
            day = transaction.date
            self.reject(line, Flaw(f"date hors de 2000–2100 : {day:%d/%m/%Y}"))
            return
        if transaction.account_kind is None and (kind := kind_of_account(transaction.account)):
            transaction = replace(transaction, account_kind=kind)
        self._transactions.append(transaction)
        within(len(self._transactions), self.max_rows, "opérations")

    def skip(self, line: int, reason: str) -> None:
        """A row that is rightly not counted."""
        self._skipped.append(Skipped(line, reason))
        within(len(self._skipped), self.max_rows, "lignes")

    def has_skipped(self, line: int) -> bool:
        return any(skipped.line == line for skipped in self._skipped)

    def reject(self, line: int, flaw: Flaw) -> None:
        """A row whose money may be missing from the totals."""
        self.skip(line, flaw.reason)
        self._faults.append((line, flaw.reason))

    def warn(self, warning: str) -> None:
        self._warnings[warning] = None

    def note_balance(self, account: str, date: dt.date | None, amount: Decimal | None) -> None:
        """At the end of that day. Of two for one day, the one noted last is kept."""
        if date and amount is not None and date.year in _YEARS:
            self._balances[account, date] = Balance(account, date, amount)

    def note_opening(self, account: str, eve: dt.date | None, amount: Decimal | None) -> None:
        """It gives way to a balance already noted for that day: a day can have several statements."""
        if (account, eve) not in self._balances:
            self.note_balance(account, eve, amount)

    def note_period(self, first: dt.date | None, last: dt.date | None) -> None:
        if first and last and first <= last and first.year in _YEARS and last.year in _YEARS:
            self._covered += [first, last]

    def statement(self) -> Statement:
        if self._faults and not self._transactions:
            faults = [Fault(f"ligne {line}", message) for line, message in self._faults[:_LINES_NAMED]]
            raise UnreadableInputError("Aucune ligne n'a pu être lue comme une opération.", faults)
        if self._faults:
            self.warn(self._rejections())
        if not self._transactions:
            self.warn("Ce fichier ne contient aucune opération comptabilisée.")
        return Statement(
            self.file_name,
            tuple(with_real_ids(self._transactions)),
            tuple(sorted(self._skipped, key=lambda skipped: skipped.line)),
            tuple(self._warnings),
            single_currency(self.currencies),
            tuple(self._balances[key] for key in sorted(self._balances)),
            self._period(),
            self.layout,
            tuple(self.withdrawn),
        )

    def _rejections(self) -> str:
        count = len(self._faults)
        lines = ", ".join(str(line) for line, _ in self._faults[:_LINES_NAMED])
        if count > _LINES_NAMED:
            lines += "…"
        if count == 1:
            return f"La ligne {lines} est illisible et n'est pas comptée : les totaux peuvent être incomplets."
        return f"{count} lignes sont illisibles et ne sont pas comptées ({lines}) : les totaux peuvent être incomplets."

    def _period(self) -> Period | None:
        if not self._covered:
            return None
        first, last = min(self._covered), max(self._covered)
        inside = sum(first <= transaction.date <= last for transaction in self._transactions)
        # Some exports give the day of the download as their period.
        return Period(first, last) if 2 * inside >= len(self._transactions) else None
