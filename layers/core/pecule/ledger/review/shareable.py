"""Which payees' names may be shown to a model."""

from collections.abc import Sequence

from pecule.ledger.categorising.groups import LikeRows
from pecule.ledger.categorising.labels import read_label, vocabulary
from pecule.ledger.entries import Entry


def shareable_names(questions: Sequence[LikeRows], entries: Sequence[Entry]) -> list[str]:
    """Of shops and companies that are paid, in the questions' order. A name is a few words, with no digit."""
    private = _private_words(entries)
    names = []
    for group in questions:
        if group.party.kind != "business" or group.party.money_in or group.last.brand:
            continue
        if any(entry.may_name_person or entry.wording.says("family_firm") for entry in group.entries):
            continue
        # A biller often adds its customer's surname to its own name.
        if private.isdisjoint(group.party.key.split()):
            names.append(group.party.key)
    return names


def _private_words(entries: Sequence[Entry]) -> set[str]:
    """A shop may trade under its owner's surname."""
    words = set(vocabulary("surname"))
    for holder in {entry.transaction.holder for entry in entries}:
        words.update(read_label(holder).words)
    for entry in entries:
        if entry.is_person:
            words.update(entry.wording.person.split())
    return words
