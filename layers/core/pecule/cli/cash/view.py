"""The cash report, answers and reminders in a terminal."""

from collections.abc import Sequence
from decimal import Decimal

from rich import box
from rich.table import Table as Grid
from rich.text import Text

from pecule.cash.clients.reminder import Reminder
from pecule.cash.report import CashReport, ForecastDay
from pecule.cash.wording.style import Style
from pecule.cash.wording.tables import Tables, TextTable
from pecule.cli.terminal import out, print_paragraph, print_warnings, styled
from pecule.periods import english_day

CHART_ROWS = 10
_RISK_STYLES = {"HIGH": "bold red", "MEDIUM": "yellow", "LOW": "green"}


def print_report(report: CashReport) -> None:
    tables = Tables(report)
    out.print(f"Cash report, {english_day(report.as_of)}\n", style="bold")
    print_paragraph(report.summary)
    out.print()
    out.print(tables.forecast_title(), style="bold")
    for line in chart(report.forecast.days, tables.style, out.width):
        out.print(line)
    for table in tables.all():
        out.print(f"\n{table.title}", style="bold")
        out.print(_grid(table))
    if report.warnings:
        out.print()
    print_warnings(report.warnings)


def print_reminder(reminder: Reminder, to: str | None = None) -> None:
    if to:
        out.print(f"To: {to}", style="bold")
    out.print(f"Subject: {reminder.subject}\n", style="bold", soft_wrap=True)
    out.print(reminder.body)


def chart(days: Sequence[ForecastDay], style: Style, width: int) -> list[Text]:
    bottom, top = min(one.low for one in days), max(one.high for one in days)
    step = (top - bottom) / (CHART_ROWS - 1) or Decimal(1)

    def row_of(amount: Decimal) -> int:
        """Only zero itself is drawn on the zero line."""
        return round(amount / step) or int(amount.compare(0))

    rows = range(row_of(top), row_of(bottom) - 1, -1)
    labels = {row: style.roughly(row * step) for row in rows if row % 3 == 0 or len(rows) < 3}
    margin = max(map(len, labels.values()))
    cell = 2 if margin + 2 + 2 * len(days) <= width else 1
    lines = []
    for row in rows:
        line = Text(f"{labels.get(row, ''):>{margin}} {'┤' if row in labels else '│'}")
        for one in days:
            if row == row_of(one.balance):
                line.append("█" * cell, "red" if one.balance < 0 else "cyan")
            else:
                line.append(("░" if row_of(one.low) <= row <= row_of(one.high) else " " if row else "┈") * cell, "dim")
        line.rstrip()
        lines.append(line)
    first, last = english_day(days[0].date), english_day(days[-1].date)
    return [*lines, Text(f"{'':{margin + 2}}{first}{last:>{cell * len(days) - len(first)}}", "dim")]


def _grid(table: TextTable) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, caption=table.note or None, header_style="dim")
    for header, side in zip(table.headers, table.sides, strict=True):
        grid.add_column(header, justify="right" if side == "r" else "left", no_wrap=side == "r", overflow="fold")
    for row in table.rows:
        grid.add_row(*(styled(cell, _RISK_STYLES.get(cell, "")) for cell in row))
    return grid
