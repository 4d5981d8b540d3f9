"""The report as tables of text, for the terminal and the page alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pecule.cash.clients.receivables import OpenInvoice
from pecule.cash.flows import Comparison, Summary
from pecule.cash.report import CashReport
from pecule.cash.wording.style import Style, counted, percent
from pecule.money import ZERO, share
from pecule.narration.language import sentence
from pecule.periods import english_day

MAX_ROWS = 15
WEEKS_SHOWN = 6
WIDE_CHARACTERS = 48


@dataclass(frozen=True, slots=True)
class TextTable:
    title: str
    headers: Sequence[str]
    # `l` for each column of text, and `r` for each of figures.
    sides: str
    all_rows: Sequence[Sequence[str]]

    @property
    def rows(self) -> Sequence[Sequence[str]]:
        return self.all_rows[:MAX_ROWS]

    @property
    def is_wide(self) -> bool:
        return max(sum(map(len, row)) for row in self.rows) > WIDE_CHARACTERS

    @property
    def note(self) -> str:
        hidden = len(self.all_rows) - MAX_ROWS
        return f"{counted(hidden, 'more row')} in the JSON report." if hidden > 0 else ""


class Tables:
    """A table may have no rows; it is then not shown."""

    def __init__(self, report: CashReport) -> None:
        self._report = report
        self.style = Style(report.currency, report.locale)

    def headline(self) -> dict[str, str]:
        report, money = self._report, self.style.money
        return {
            "Balance" if report.balance_kind == "balance" else "Net flow": money(report.balance),
            "Overdue": money(report.overdue.total),
            "Not yet due": money(report.upcoming.total),
            f"Low point, {english_day(report.forecast.lowest_date)}": self.style.roughly(
                report.forecast.lowest_balance
            ),
        }

    def forecast_title(self) -> str:
        subject = "Balance" if self._report.balance_kind == "balance" else "Running net flow"
        return f"{subject} over the next 30 days, with its 80% band"

    def all(self) -> list[TextTable]:
        report = self._report
        tables = [
            self._scheduled(),
            self._open_invoices(),
            self._ageing(),
            self._clients(),
            TextTable(
                "Anomalies", ["Kind", "What"], "ll", [[one.kind, sentence(one.text)] for one in report.anomalies]
            ),
            self._categories("Income", report.income_by_category),
            self._categories("Expenses", report.expenses_by_category),
            self._summaries("Months", report.monthly),
            self._summaries("Weeks", report.weekly[-WEEKS_SHOWN:]),
            *map(self._comparison, report.comparisons),
        ]
        return [table for table in tables if table.rows]

    def _scheduled(self) -> TextTable:
        largest = sorted(self._report.forecast.scheduled, key=lambda item: -abs(item.amount))[:MAX_ROWS]
        rows = [
            [item.name, english_day(item.date), self.style.roughly(item.amount)]
            for item in sorted(largest, key=lambda item: item.date)
        ]
        return TextTable("Largest expected movements", ["What", "Date", "Amount"], "lrr", rows)

    def _open_invoices(self) -> TextTable:
        rows = [
            [
                one.id,
                one.client,
                self.style.money(one.amount),
                english_day(one.due_date),
                _lateness(one),
                english_day(one.expected_payment_date),
            ]
            for one in self._report.open_invoices
        ]
        return TextTable("Open invoices", ["Invoice", "Client", "Owed", "Due", "Late", "Expected"], "llrrrr", rows)

    def _ageing(self) -> TextTable:
        rows = [[one.band, str(one.count), self.style.money(one.total)] for one in self._report.ageing if one.count]
        return TextTable("Ageing", ["Overdue by", "Invoices", "Owed"], "lrr", rows)

    def _clients(self) -> TextTable:
        rows = [[one.client, one.risk, sentence(one.evidence), sentence(one.next_step)] for one in self._report.clients]
        return TextTable("Clients", ["Client", "Risk", "Evidence", "Next step"], "llll", rows)

    def _categories(self, title: str, amounts: Mapping[str, Decimal]) -> TextTable:
        total = sum(amounts.values(), ZERO)
        rows = [[name, self.style.money(amount), percent(share(amount, total))] for name, amount in amounts.items()]
        return TextTable(f"{title}: {self.style.money(total)}", ["Category", "Amount", "Share"], "lrr", rows)

    def _summaries(self, title: str, summaries: Sequence[Summary]) -> TextTable:
        rows = [
            [
                f"{one.period}{'' if one.complete else ' (part)'}",
                *map(self.style.money, (one.income, one.expenses, one.net)),
            ]
            for one in reversed(summaries)
        ]
        return TextTable(title, ["Period", "In", "Out", "Net"], "lrrr", rows)

    def _comparison(self, comparison: Comparison) -> TextTable:
        now, then, money = comparison.current, comparison.previous, self.style.money
        lines = [("In", now.income, then.income), ("Out", now.expenses, then.expenses), ("Net", now.net, then.net)]
        for driver in comparison.drivers:
            side = "in" if driver.type == "income" else "out"
            lines.append((f"Driver: {driver.category} ({side})", driver.current, driver.previous))
        rows = [[name, money(new), money(old), "+" * (new > old) + money(new - old)] for name, new, old in lines]
        title = f"{now.period} against {then.period}{'' if then.complete else ' (part)'}"
        return TextTable(title, ["Flow", "Now", "Before", "Change"], "lrrr", rows)


def _lateness(invoice: OpenInvoice) -> str:
    if invoice.days_overdue:
        return counted(invoice.days_overdue, "day")
    # Before the due date, nothing is certain.
    return f"{percent(min(max(invoice.late_probability * 100, Decimal(1)), Decimal(99)))} risk"
