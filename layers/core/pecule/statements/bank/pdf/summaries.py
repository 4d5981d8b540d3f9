"""Some statements print an account's opening balance only after its rows. It is moved to where others have it."""

from collections.abc import Sequence

from pecule.statements.bank.pdf.events import Event
from pecule.statements.bank.pdf.headers import Header
from pecule.statements.bank.pdf.lines import PrintedLine
from pecule.statements.bank.pdf.movements import PrintedRow
from pecule.statements.bank.pdf.sums import PrintedBalance, PrintedTotal


def with_summaries_first(events: Sequence[Event]) -> list[Event]:
    first, *others = _cut_after_summaries(events)
    if not _opens_after_its_rows(first):
        return list(events)
    moved = []
    for part in (first, *others):
        moved += _summary_first(part) if _opens_after_its_rows(part) else part
    return moved


def _cut_after_summaries(events: Sequence[Event]) -> list[list[Event]]:
    """After each closing balance that no row parts from an opening one."""
    parts: list[list[Event]] = [[]]
    is_opened = False
    for event in events:
        parts[-1].append(event)
        if isinstance(event, PrintedRow):
            is_opened = False
        elif isinstance(event, PrintedBalance) and event.kind == "opening":
            is_opened = True
        elif isinstance(event, PrintedBalance) and event.kind == "closing" and is_opened:
            is_opened = False
            parts.append([])
    return parts


def _rows(events: Sequence[Event]) -> list[int]:
    return [position for position, event in enumerate(events) if isinstance(event, PrintedRow)]


def _kinds(events: Sequence[Event]) -> set[str]:
    return {event.kind for event in events if isinstance(event, PrintedBalance)}


def _opens_after_its_rows(events: Sequence[Event]) -> bool:
    rows = _rows(events)
    if not rows or "unsaid" in _kinds(events[: rows[0]]) or "opening" in _kinds(events[: rows[-1]]):
        return False
    return "opening" in _kinds(events[rows[-1] :])


def _summary_first(events: Sequence[Event]) -> list[Event]:
    rows = _rows(events)
    before, after = events[: rows[0]], events[rows[-1] + 1 :]
    summary = [event for event in [*before, *after] if isinstance(event, PrintedBalance | PrintedTotal)]
    titles = [event for event in before if isinstance(event, PrintedLine | Header)]
    return [*summary, *titles, *events[rows[0] : rows[-1] + 1]]
