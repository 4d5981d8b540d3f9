"""The few questions whose answers would change the most."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal

from pecule.errors import NotFoundError
from pecule.ledger.categorising.groups import LikeRows, like_rows
from pecule.ledger.corrections import Correction, correction_for
from pecule.ledger.entries import Entry
from pecule.money import ZERO
from pecule.periods import Month

# Nobody should be asked about less.
SMALLEST_ASKED = Decimal(10)
# A guess that is likely right, though not sure, is asked about once it covers this much.
SMALLEST_CHECKED = Decimal(300)
SMALLEST_RISK_CHECKED = 10
# A row weighs this much more in a month whose score is in doubt, and half as much after this many months.
UNSETTLED_WEIGHT = 2
HALF_LIFE_MONTHS = 12


def open_questions(entries: Sequence[Entry], unsettled: Collection[Month] = ()) -> list[LikeRows]:
    """The doubtful rows, a group for each question, most useful first. `unsettled` months have a doubtful score."""
    groups = _asked(entries)
    if not groups:
        return []
    latest = max(entry.month for entry in entries)
    return sorted(groups, key=lambda group: (-_worth(group, latest, unsettled), group.party, group.last.date))


def question_id(group: LikeRows) -> str:
    """It stays the same while new rows join the question."""
    first = group.entries[0]
    parts = [str(part) for part in group.party]
    if group.party.kind != "business" or group.is_lone:
        parts.append(first.id)
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:8]


def question_holding(entries: Sequence[Entry], row_id: str) -> LikeRows | None:
    return _holding(_asked(entries), row_id)


def correction_on(entries: Sequence[Entry], row_id: str, category: str, *, only: bool = False) -> Correction:
    """For the rows of the question that holds the row, or else for its like rows; with `only`, for it alone."""
    group = question_holding(entries, row_id) or _holding(like_rows(entries), row_id)
    if group is None:
        raise NotFoundError("Aucune opération à classer ne porte cet identifiant.")
    if only:
        return correction_for([entry for entry in group.entries if entry.id == row_id], category, "rows")
    return answer_to(group, category)


def answer_to(group: LikeRows, category: str) -> Correction:
    return correction_for(group.entries, category, "rows" if group.is_lone else "payee")


def _asked(entries: Sequence[Entry]) -> list[LikeRows]:
    # A card's total holds purchases of every kind: only its export settles it.
    unsure = [entry for entry in entries if entry.risk >= SMALLEST_RISK_CHECKED and entry.trade != "card_total"]
    # A large purchase is asked about apart from the shop's everyday ones.
    equipment = [entry for entry in unsure if entry.trade == "equipment"]
    others = [entry for entry in unsure if entry.trade != "equipment"]
    asked = []
    for group in (*like_rows(others), *like_rows(equipment)):
        is_doubtful = any(entry.is_doubtful for entry in group.entries)
        if group.total >= (SMALLEST_ASKED if is_doubtful else SMALLEST_CHECKED):
            asked.append(group)
    return asked


def _holding(groups: Iterable[LikeRows], row_id: str) -> LikeRows | None:
    for group in groups:
        if any(entry.id == row_id for entry in group.entries):
            return group
    return None


def _worth(group: LikeRows, latest: Month, unsettled: Collection[Month]) -> Decimal:
    worth = ZERO
    for entry in group.entries:
        at_risk = abs(entry.amount) * entry.risk
        if entry.month in unsettled:
            at_risk *= UNSETTLED_WEIGHT
        worth += at_risk * HALF_LIFE_MONTHS / (HALF_LIFE_MONTHS + latest.since(entry.month))
    return worth
