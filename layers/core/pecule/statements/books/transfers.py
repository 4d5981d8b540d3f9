"""Money moved between the business's own accounts is neither income nor expense."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from pecule.statements.books.reading import BookContents, Fields, signed_amount
from pecule.text import fold

LONGEST_TRANSIT_DAYS = 4
# « Transfer from » alone is also how a client pays.
_INTERNAL = re.compile(
    r"\b(?:(?:vir|virt|virements?|transferts?|mouvements?) internes?|compte a compte|internal transfers?"
    r"|(?:between|own) accounts?|inter ?account|contra"
    r"|(?:to|from|vers|depuis) (?:le )?(?:savings|checking|current account|livret|compte (?:courant|pro|epargne)))\b"
)


def drop_transfers(readings: Sequence[BookContents]) -> None:
    """Only when both legs are there and say what they are, so the balance does not change."""
    legs: dict[Decimal, list[Fields]] = defaultdict(list)
    for reading in readings:
        for _, fields in reading.records.get("transactions", []):
            if _is_leg(fields):
                legs[signed_amount(fields)].append(fields)
    paired: set[int] = set()
    for amount, arrivals in legs.items():
        if amount > 0:
            paired.update(map(id, _in_pairs(arrivals, legs.get(-amount, []))))
    for reading in readings:
        records = reading.records.get("transactions", [])
        kept = [record for record in records if id(record.fields) not in paired]
        if count := len(records) - len(kept):
            reading.records["transactions"] = kept
            reading.remark(
                f"Rows that move money between your own accounts, and are left out: {count}.",
                f"Lignes de virement entre vos comptes, non comptées : {count}.",
            )


def _is_leg(fields: Fields) -> bool:
    if not fields.keys() >= {"date", "amount", "type"}:
        return False
    return bool(_INTERNAL.search(fold(f"{fields.get('description', '')} {fields.get('category', '')}")))


def _in_pairs(arrivals: Sequence[Fields], departures: Sequence[Fields]) -> list[Fields]:
    """Those that have their other leg. All are of one amount."""
    ins, outs = (sorted(legs, key=lambda fields: fields["date"]) for legs in (arrivals, departures))
    paired = []
    while ins and outs:
        gap = (ins[-1]["date"] - outs[-1]["date"]).days
        if abs(gap) <= LONGEST_TRANSIT_DAYS:
            paired += [ins.pop(), outs.pop()]
        elif gap > 0:
            ins.pop()
        else:
            outs.pop()
    return paired
