"""What a letter is about, and how it cites the rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from pecule.budget.findings.view import View
from pecule.ledger.entries import Entry
from pecule.money import format_money
from pecule.periods import french_date
from pecule.text import one_line

MAX_LABEL_QUOTED = 80


@dataclass(frozen=True, slots=True)
class Matter:
    """What one letter is about."""

    title: str
    addressee: str
    subject: str
    paragraphs: list[str]
    rows: list[Entry]
    notes: list[str] = field(default_factory=list)


def quoted(text: str) -> str:
    """Brackets are kept for the blanks."""
    return " ".join(one_line(text).replace("[", "(").replace("]", ")").split())[:MAX_LABEL_QUOTED]


def listed(view: View, rows: Sequence[Entry]) -> str:
    lines = []
    for row in rows:
        amount = format_money(-row.amount, view.currency, always_cents=True)
        lines.append(f"– {french_date(row.date)}, {quoted(row.transaction.label)} : {amount}")
    return "\n".join(lines)


def past_views(view: View, months: int) -> Iterator[View]:
    """The latest first."""
    for position in reversed(range(len(view.months))):
        if view.month.when.since(view.months[position].when) < months:
            yield replace(view, month=view.months[position], earlier=view.months[:position])
