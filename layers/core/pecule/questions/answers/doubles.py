"""Payments that may have been made twice."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from pecule.periods import Period
from pecule.questions.answers.telling import Remark
from pecule.questions.answers.voice import Voice
from pecule.questions.rows import QueryRow
from pecule.text import fold

WITHIN_DAYS = 5
_MAX_LISTED = 5

Pair = tuple[QueryRow, QueryRow]


def pairs_in(rows: Sequence[QueryRow], period: Period) -> list[Pair]:
    """`rows` are oldest first, and the pairs newest first."""
    alike: dict[tuple[object, ...], list[QueryRow]] = defaultdict(list)
    for row in rows:
        if row.amount < 0:
            alike[row.amount, row.category, row.payee or fold(row.label)].append(row)
    pairs = []
    for same in alike.values():
        for first, second in pairwise(same):
            if (second.date - first.date).days <= WITHIN_DAYS and second.date in period:
                pairs.append((first, second))
    return sorted(pairs, key=lambda pair: pair[1].date, reverse=True)


def remarks_on(pairs: Sequence[Pair], heading: str, voice: Voice) -> list[Remark]:
    """`heading` restates the names and the dates that were searched."""
    rule = voice.say(
        f"{heading} (the same amount to the same party within {WITHIN_DAYS} days)",
        f"{heading} (même montant, même tiers, à {WITHIN_DAYS} jours d’écart au plus)",
    )
    if not pairs:
        return [Remark("doubles", 0, voice.say(f"no payment was made twice {rule}", f"aucun doublon {rule}"))]
    count = voice.counted(len(pairs), "payment", "paiement")
    lead = voice.say(f"{count} may have been made twice {rule}", f"{count} peut-être en double {rule}")
    found = [Remark("doubles", len(pairs), lead)]
    for turn, (first, second) in enumerate(pairs[:_MAX_LISTED], 1):
        what = f"{second.payee or second.label or second.category}, {voice.money(-second.amount)}"
        one, other = voice.day(first.date), voice.day(second.date)
        text = voice.say(f"{what}, on {one} and {other}", f"{what}, le {one} et le {other}")
        found.append(Remark(f"double_{turn}", -second.amount, text))
    return found
