"""A PDF's events cut into tables, one for each account and period."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pecule.statements.bank.pdf.events import Event
from pecule.statements.bank.pdf.headers import Header
from pecule.statements.bank.pdf.lines import PrintedLine
from pecule.statements.bank.pdf.movements import PrintedRow
from pecule.statements.bank.pdf.products import later_products
from pecule.statements.bank.pdf.summaries import with_summaries_first
from pecule.statements.bank.pdf.sums import PrintedBalance, PrintedTotal

Printed = list[PrintedRow | PrintedBalance | PrintedTotal]


@dataclass(slots=True)
class PrintedTable:
    titles: list[PrintedLine] = field(default_factory=list)
    # The balances and totals printed above the header.
    summary: Printed = field(default_factory=list)
    header: Header | None = None
    opening: PrintedBalance | None = None
    # What follows the opening balance, up to the last balance.
    body: Printed = field(default_factory=list)
    # What follows that: an annex, unless the closing balance is in the summary.
    tail: Printed = field(default_factory=list)
    # Its name in the summary of the table before it, when that is where its balances are.
    product: str = ""

    @property
    def closing(self) -> PrintedBalance | None:
        return next((each for each in reversed(self.body) if isinstance(each, PrintedBalance)), None)

    @property
    def has_grand_total(self) -> bool:
        return _has_grand_total(self.body)

    @property
    def is_surely_closed(self) -> bool:
        """Whether its last balance cannot be a month end's, with more rows to come."""
        return self.has_grand_total or bool(self.closing and self.closing.kind == "closing")

    @property
    def is_begun(self) -> bool:
        return bool(self.body or self.tail)


def movements_in(body: Printed) -> list[PrintedRow]:
    return [each for each in body if isinstance(each, PrintedRow)]


def cut_into_tables(events: Sequence[Event]) -> list[PrintedTable]:
    cutter = _Cutter()
    for event in with_summaries_first(events):
        cutter.take(event)
    tables = []
    for table in cutter.tables:
        tables += _completed_from_summary(table)
        _put_oldest_first(table)
    return tables


class _Cutter:
    def __init__(self) -> None:
        self.tables = [PrintedTable()]
        self._titles: list[PrintedLine] = []
        self._header: Header | None = None
        self._previous: Event | None = None

    def take(self, event: Event) -> None:
        table = self.tables[-1]
        if isinstance(event, PrintedLine):
            (self._titles if table.is_begun else table.titles).append(event)
            return
        if isinstance(event, Header):
            self._header = event
            if table.closing and table.closing.kind == "closing":
                table = self._next_table()
            if not table.is_begun:
                table.header = event
            elif _follows_pending_rows(event, table):
                self._start_again(table, event)
        elif isinstance(event, PrintedRow):
            self._take_movement(event, table)
        elif isinstance(event, PrintedTotal):
            self._take_total(event, table)
        else:
            self._take_balance(event, table)
        self._previous = event

    def _start_again(self, table: PrintedTable, header: Header) -> None:
        table.header = header
        table.titles += self._titles
        self._titles = []
        for row in movements_in(table.tail):
            row.doubts.add("other_table")

    def _next_table(self) -> PrintedTable:
        self.tables.append(PrintedTable(titles=self._titles))
        self._titles = []
        return self.tables[-1]

    def _take_movement(self, movement: PrintedRow, table: PrintedTable) -> None:
        table.header = table.header or movement.header
        if movement.header.signature != table.header.signature:
            movement.doubts.add("other_table")
        table.tail.append(movement)

    def _take_total(self, total: PrintedTotal, table: PrintedTable) -> None:
        if not table.header:
            table.summary.append(total)
        elif total.is_grand and table.body and self._previous is table.body[-1]:
            table.body.append(total)
        else:
            table.tail.append(total)

    def _take_balance(self, balance: PrintedBalance, table: PrintedTable) -> None:
        is_repeated = balance == table.opening and balance.kind == "opening" and not table.closing
        if is_repeated and (balance.date or not table.is_begun):
            return
        if self._opens_another(balance, table):
            is_under_header = isinstance(self._previous, Header)
            table = self._next_table()
            table.header = self._header if is_under_header else None
        if not table.header or (balance.kind == "closing" and not table.is_begun and not _has_opening(table)):
            table.summary.append(balance)
        elif not table.is_begun and balance.kind != "closing" and not _closes_an_idle(balance, table):
            table.opening = balance
        else:
            table.body += [*table.tail, balance]
            table.tail, self._titles = [], []

    def _opens_another(self, balance: PrintedBalance, table: PrintedTable) -> bool:
        if not table.is_begun:
            return False
        if balance.kind == "opening":
            return True
        closing = table.closing
        if closing is None:
            # Under an annex, the next account's header is followed at once by its opening balance.
            if not isinstance(self._previous, Header) or not table.header:
                return False
            return not _has_opening(table) or self._previous.signature != table.header.signature
        is_later = bool(balance.date and closing.date and balance.date > closing.date)
        if is_later and closing.kind != "closing" and any(not each.doubts for each in movements_in(table.tail)):
            return False
        if table.is_surely_closed:
            return True
        if balance.date and closing.date and balance.date == closing.date:
            # A month-end balance may be followed by the totals and the closing balance of the same day.
            return isinstance(self._previous, Header) or not (balance.kind == "closing" or _has_grand_total(table.tail))
        return bool(balance.date and closing.date and balance.date < closing.date)


def _follows_pending_rows(header: Header, table: PrintedTable) -> bool:
    """Under a summary, rows that are not booked yet can come first, in a table with no running balance."""
    if table.opening or table.body or not table.header or not _has_opening(table):
        return False
    return "balance" in header.signature and "balance" not in table.header.signature


def _closes_an_idle(balance: PrintedBalance, table: PrintedTable) -> bool:
    """Whether a balance that no row precedes closes the table all the same."""
    if table.opening:
        return _is_later(balance, table.opening)
    above = _summary_balance(table, closing=False)
    return bool(above and balance.date and above.amount == balance.amount and _is_later(balance, above))


def _is_later(balance: PrintedBalance, opening: PrintedBalance | None) -> bool:
    if opening is None or balance.kind == "opening":
        return False
    return not (balance.date and opening.date) or balance.date > opening.date


def _has_grand_total(body: Printed) -> bool:
    """Just before the balance that ends `body`, or at its end. A page's total is followed by more rows."""
    for each in reversed(body):
        if isinstance(each, PrintedRow):
            return False
        if isinstance(each, PrintedTotal) and each.is_grand:
            return True
    return False


def _has_opening(table: PrintedTable) -> bool:
    return bool(table.opening or _summary_balance(table, closing=False))


def _summary_balance(table: PrintedTable, *, closing: bool) -> PrintedBalance | None:
    balances = [each for each in table.summary if isinstance(each, PrintedBalance)]
    said = [each for each in balances if each.kind == ("closing" if closing else "opening")]
    if said:
        return said[-1]
    unsaid = sorted((each for each in balances if each.kind == "unsaid" and each.date), key=lambda each: str(each.date))
    if not closing:
        return unsaid[0] if unsaid else None
    opening = table.opening or _summary_balance(table, closing=False)
    return unsaid[-1] if unsaid and _is_later(unsaid[-1], opening) else None


def _completed_from_summary(table: PrintedTable) -> list[PrintedTable]:
    """The table, then one for each other product that its summary lists."""
    closing = None if table.closing else _summary_balance(table, closing=True)
    table.opening = table.opening or _summary_balance(table, closing=False)
    if closing is None:
        return [table]
    totals = [each for each in table.summary if isinstance(each, PrintedTotal)]
    tables = [table]
    products = later_products(table.titles, totals)
    table.body, rest = _body_and_rest(table.tail, totals, closing, may_be_idle=bool(products))
    for product in products:
        body, rest = _body_and_rest(rest, product.totals, product.closing, may_be_idle=True)
        tables.append(PrintedTable(table.titles, [], table.header, product.opening, body, product=product.name))
    table.tail = []
    tables[-1].tail = rest
    return tables


def _body_and_rest(
    printed: Printed, totals: Sequence[PrintedTotal], closing: PrintedBalance, *, may_be_idle: bool
) -> tuple[Printed, Printed]:
    if may_be_idle and not any(total.size for total in totals):
        return [closing], printed
    end = _end_of_totals(printed, totals)
    return [*printed[:end], *totals, closing], printed[end:]


def _put_oldest_first(table: PrintedTable) -> None:
    """Over rows that run newest first, only their dates may tell the two balances apart."""
    first, last = table.opening, table.closing
    if first and last and first.date and last.date and first.date > last.date and first.kind == last.kind == "unsaid":
        table.opening, table.body = last, [*reversed(table.body[:-1]), first]


def _end_of_totals(printed: Printed, totals: Sequence[PrintedTotal]) -> int:
    """Rows under a new header, once both totals are reached, are another product's, such as a savings pocket's."""
    left = {total.side: total.size for total in totals}
    if left.keys() != {"debit", "credit"}:
        return len(printed)
    header = None
    for position, each in enumerate(printed):
        if not isinstance(each, PrintedRow) or not each.amount or each.doubts:
            continue
        if header and each.header is not header and not any(left.values()):
            return position
        header = each.header
        left["debit" if each.amount < 0 else "credit"] -= abs(each.amount)
    return len(printed)
