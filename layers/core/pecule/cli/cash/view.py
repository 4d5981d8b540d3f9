"""The cash report, answers and reminders in a terminal."""

from collections.abc import Sequence
from decimal import Decimal
from math import ceil

from rich import box
from rich.table import Table as Grid
from rich.text import Text

from pecule.cash.clients.reminder import Reminder
from pecule.cash.fields import LanguageCode
from pecule.cash.report import CashReport, ForecastDay
from pecule.cash.request import DEFAULT_CURRENCY
from pecule.cash.wording.style import Style, style_for
from pecule.cash.wording.tables import Tables, TextTable, sources_table
from pecule.cli.terminal import out, print_paragraph, print_warnings, styled
from pecule.services.cash.files import LoadedBooks
from pecule.services.cash.reminders import AddressedReminder

CHART_ROWS = 10
MIN_CHART_WIDTH = 30
_RISK_STYLES = {"HIGH": "bold red", "MEDIUM": "yellow", "LOW": "green"}


def print_report(report: CashReport) -> None:
    tables = Tables(report)
    out.print(f"{tables.title}\n", style="bold")
    print_paragraph(report.summary)
    out.print()
    out.print(tables.forecast_title(), style="bold")
    for line in chart(report.forecast.days, tables.style, out.width):
        out.print(line)
    for table in tables.all():
        _print_table(table)
    if report.warnings:
        out.print()
    print_warnings(report.warnings)


def print_reminder(reminder: Reminder, to: str | None = None, language: LanguageCode = "en") -> None:
    say = style_for(DEFAULT_CURRENCY, None, language).say
    if to:
        out.print(f"{say('To:', 'À :')} {to}", style="bold")
    out.print(f"{say('Subject:', 'Objet :')} {reminder.subject}\n", style="bold", soft_wrap=True)
    out.print(reminder.body)
    for reason in reminder.held:
        print_paragraph(f"{say('Held back.', 'Envoi suspendu.')} {reason}", "!", "bold red")
    if reminder.held:
        out.print()


def print_letters(letters: Sequence[AddressedReminder], books: LoadedBooks) -> None:
    style = style_for(DEFAULT_CURRENCY, None, books.request.language or "en")
    nobody = style.say("(no single address on the invoices: give --to)", "(adresse à préciser avec --to)")
    for letter in letters:
        print_reminder(letter, letter.to or nobody, style.language)
    if books.sources:
        _print_table(sources_table(books.sources, style))
        out.print()
    print_warnings(books.warnings)
    if not letters:
        day = books.request.as_of
        out.print(style.say(f"Nothing is overdue on {day}.", f"Rien n'est en retard au {style.day(day)}."))
    elif letters[0].sent:
        out.print(style.say(f"Sent to {letters[0].to}.", f"Envoyé à {letters[0].to}."), style="dim")
    else:
        how = "--client NAME --send"
        out.print(style.say(f"Not sent. To send one, use {how}.", f"Rien n'est envoyé sans {how}."), style="dim")


def chart(days: Sequence[ForecastDay], style: Style, width: int) -> list[Text]:
    bottom, top = min(one.low for one in days), max(one.high for one in days)
    step = (top - bottom) / (CHART_ROWS - 1) or Decimal(1)
    rows = range(_row(top, step), _row(bottom, step) - 1, -1)
    labels = {row: style.roughly(row * step) for row in rows if row % 3 == 0 or len(rows) < 3}
    margin = max(map(len, labels.values()))
    room = max(MIN_CHART_WIDTH, width - margin - 2)
    # Where several days share a column, it shows the lowest.
    per_column = ceil(len(days) / room)
    columns = [min(days[at : at + per_column], key=lambda one: one.balance) for at in range(0, len(days), per_column)]
    cell = 2 if 2 * len(columns) <= room else 1
    lines = []
    for row in rows:
        line = Text(f"{labels[row]:>{margin}} ┤" if row in labels else f"{'':>{margin}} │")
        for one in columns:
            mark, colour = _mark(one, row, step)
            line.append(mark * cell, colour)
        line.rstrip()
        lines.append(line)
    first, last = style.day(days[0].date), style.day(days[-1].date)
    gap = " " * max(1, cell * len(columns) - len(first) - len(last))
    return [*lines, Text(f"{'':{margin + 2}}{first}{gap}{last}", "dim")]


def _row(amount: Decimal, step: Decimal) -> int:
    """Only zero itself is drawn on the zero line."""
    return round(amount / step) or int(amount.compare(0))


def _mark(day: ForecastDay, row: int, step: Decimal) -> tuple[str, str]:
    if row == _row(day.balance, step):
        return "█", "red" if day.balance < 0 else "cyan"
    if _row(day.low, step) <= row <= _row(day.high, step):
        return "░", "dim"
    return "┈" if row == 0 else " ", "dim"


def _print_table(table: TextTable) -> None:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, caption=table.note or None, header_style="dim")
    for header, side in zip(table.headers, table.sides, strict=True):
        grid.add_column(header, justify="right" if side == "r" else "left", no_wrap=side == "r", overflow="fold")
    for row in table.rows:
        grid.add_row(*(styled(cell, _RISK_STYLES.get(table.levels.get(cell, ""), "")) for cell in row))
    out.print(f"\n{table.title}", style="bold")
    out.print(grid)
