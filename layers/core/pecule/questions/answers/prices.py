"""What is paid or received once a month: its present amount, and when that last changed."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from pecule.money import ZERO, share
from pecule.questions.answers.telling import Telling
from pecule.questions.rows import QueryRow

_MONTHLY_GAPS = range(24, 39)
_MIN_PAYMENTS = 3
_MAX_SERIES = 4


def _running_series(telling: Telling) -> list[list[QueryRow]]:
    """Each party's payments, if every party that is still paid is paid monthly."""
    by_party: dict[str, list[QueryRow]] = defaultdict(list)
    for row in telling.payments:
        by_party[row.payee].append(row)
    end = telling.source.span.end
    running = [rows for rows in by_party.values() if (end - rows[-1].date).days < _MONTHLY_GAPS.stop]
    if len(running) > _MAX_SERIES or not all(map(_is_monthly, running)):
        return []
    return running


def _is_monthly(rows: Sequence[QueryRow]) -> bool:
    gaps = [(later.date - earlier.date).days for earlier, later in pairwise(rows[-2 * _MIN_PAYMENTS :])]
    return len(rows) >= _MIN_PAYMENTS and all(gap in _MONTHLY_GAPS for gap in gaps)


def _is_steady(rows: Sequence[QueryRow]) -> bool:
    """Most payments are of the same amount as the one before."""
    changes = sum(earlier.amount != later.amount for earlier, later in pairwise(rows))
    return 3 * changes <= len(rows)


def tell_present_price(telling: Telling) -> None:
    series, voice = _running_series(telling), telling.voice
    if not series or not all(map(_is_steady, series)):
        return
    monthly = sum((abs(rows[-1].amount) for rows in series), ZERO)
    month, year = voice.money(monthly), voice.money(12 * monthly)
    latest = voice.say("; ", " ; ").join(telling.row(rows[-1]) for rows in series)
    telling.add(
        "price",
        12 * monthly if telling.query.measure == "per_year" else monthly,
        f"{telling.subject}: at present {month} a month, or {year} a year ({latest})",
        f"{telling.subject} : actuellement {month} par mois, soit {year} par an ({latest})",
    )


def tell_last_changes(telling: Telling) -> None:
    series = _running_series(telling)
    if all(map(_is_steady, series)):
        for turn, rows in enumerate(series, 1):
            _tell_last_change(telling, rows, f"price_change_{turn}")


def _tell_last_change(telling: Telling, rows: Sequence[QueryRow], name: str) -> None:
    voice, party = telling.voice, rows[0].payee or rows[0].category
    changes = [(earlier, later) for earlier, later in pairwise(rows) if earlier.amount != later.amount]
    if not changes:
        amount, day = voice.money(abs(rows[0].amount)), voice.day(rows[0].date)
        telling.add(
            name, 0, f"{party}: {amount}, unchanged since {day}", f"{party} : {amount}, inchangé depuis le {day}"
        )
        return
    earlier, later = changes[-1]
    old, new = abs(earlier.amount), abs(later.amount)
    gap = f"{'+' if new > old else '−'}{voice.percent(abs(share(new - old, old)))}"
    day = voice.day(later.date)
    telling.add(
        name,
        new - old,
        f"{party}: the payment went from {voice.money(old)} to {voice.money(new)} on {day} ({gap})",
        f"{party} : le montant est passé de {voice.money(old)} à {voice.money(new)} le {day} ({gap})",
    )
