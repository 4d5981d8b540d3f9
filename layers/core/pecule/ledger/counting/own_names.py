"""A transfer that bears the name of one of the household is neither income nor spending."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pecule.ledger.categories import OWN_TRANSFERS
from pecule.ledger.categorising.labels import Wording, read_label, vocabulary
from pecule.ledger.entries import Entry

# The account on the other side is not in the ledger, so what is spent from it is not seen.
WHOLE_NAME_RISK = 5
# « M DUPONT » may be the holder's father.
SURNAME_RISK = 30
TWO_WAY_RISK = 35
ROUND = 50
_SHORTEST_NAME = 2


def settle_own_names(entries: Sequence[Entry]) -> list[Entry]:
    names = _own_names(entries)
    two_way = _paid_both_ways(entries)
    surnames = {word for name in names for word in name} - vocabulary("first_name")
    settled = []
    for entry in entries:
        if entry.basis == "unknown" and _is_transfer(entry.wording):
            name = _name(entry.wording)
            if len(name) > 1 and name in names:
                entry = replace(entry, category=OWN_TRANSFERS, basis="guess", risk=WHOLE_NAME_RISK)
            elif len(name) == 1 and name <= surnames:
                entry = replace(entry, category=OWN_TRANSFERS, basis="guess", risk=SURNAME_RISK)
            elif name in two_way and _is_round(entry):
                entry = replace(entry, category=OWN_TRANSFERS, basis="guess", risk=TWO_WAY_RISK)
        settled.append(entry)
    return settled


def _own_names(entries: Sequence[Entry]) -> set[frozenset[str]]:
    """The holders', and those on transfers that the ledger or the household showed to be its own."""
    names = {_name(read_label(holder)) for holder in {entry.transaction.holder for entry in entries}}
    for entry in entries:
        said_own = entry.is_stated and entry.category is OWN_TRANSFERS
        if (entry.paired or said_own) and entry.is_person:
            names.add(_name(entry.wording))
    return names - {frozenset()}


def _paid_both_ways(entries: Sequence[Entry]) -> set[frozenset[str]]:
    """Few files name their holder. Round sums that come and go under one person's name are likely one's own."""
    moves: Counter[tuple[frozenset[str], bool]] = Counter()
    for entry in entries:
        if entry.basis == "unknown" and entry.is_person and _is_round(entry):
            moves[_name(entry.wording), entry.amount > 0] += 1
    return {name for name, _ in moves if name and moves[name, True] > 1 and moves[name, False] > 1}


def _is_round(entry: Entry) -> bool:
    return entry.amount % ROUND == 0


def _is_transfer(wording: Wording) -> bool:
    return wording.channel == "transfer" or (wording.channel == "other" and wording.personal)


def _name(wording: Wording) -> frozenset[str]:
    words = {word for word in wording.payee.split() if len(word) >= _SHORTEST_NAME}
    return frozenset(words - vocabulary("motive"))
