"""A transfer that bears the name of one of the household is neither income nor spending."""

from collections.abc import Sequence
from dataclasses import replace

from pecule.ledger.categories import OWN_TRANSFERS
from pecule.ledger.categorising.labels import Wording, read_label, vocabulary
from pecule.ledger.entries import Entry

# The account on the other side is not in the ledger, so what is spent from it is not seen.
WHOLE_NAME_RISK = 5
# « M DUPONT » may be the holder's father.
SURNAME_RISK = 30
_SHORTEST_NAME = 2


def settle_own_names(entries: Sequence[Entry]) -> list[Entry]:
    names = _own_names(entries)
    if not names:
        return list(entries)
    surnames = {word for name in names for word in name} - vocabulary("first_name")
    settled = []
    for entry in entries:
        if entry.basis == "unknown" and _is_transfer(entry.wording):
            name = _name(entry.wording)
            if len(name) > 1 and name in names:
                entry = replace(entry, category=OWN_TRANSFERS, basis="guess", risk=WHOLE_NAME_RISK)
            elif len(name) == 1 and name <= surnames:
                entry = replace(entry, category=OWN_TRANSFERS, basis="guess", risk=SURNAME_RISK)
        settled.append(entry)
    return settled


def _own_names(entries: Sequence[Entry]) -> set[frozenset[str]]:
    """The holders', and those on transfers that were seen to leave one account and reach another."""
    names = {_name(read_label(holder)) for holder in {entry.transaction.holder for entry in entries}}
    for entry in entries:
        if entry.paired and entry.is_person:
            names.add(_name(entry.wording))
    return names - {frozenset()}


def _is_transfer(wording: Wording) -> bool:
    return wording.channel == "transfer" or (wording.channel == "other" and wording.personal)


def _name(wording: Wording) -> frozenset[str]:
    words = {word for word in wording.payee.split() if len(word) >= _SHORTEST_NAME}
    return frozenset(words - vocabulary("motive"))
