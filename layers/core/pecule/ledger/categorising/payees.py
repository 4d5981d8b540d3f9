"""Which rows are alike: the same party and direction and, for people and cheques, the same size."""

from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from pecule.ledger.categories import CASH
from pecule.ledger.categorising.labels import Wording, read_label
from pecule.ledger.categorising.merchants import terms_in
from pecule.ledger.transactions import Transaction
from pecule.money import MAX_AMOUNT, ZERO

# Between people, all sums below this are of one kind: a meal shared, a present.
POCKET_MONEY = Decimal(100)
# A childminder's pay varies by this factor, and a rent paid by cheque is revised by that one.
PERSON_SPREAD = Decimal("1.4")
NAMELESS_SPREAD = Decimal("1.04")


class Party(NamedTuple):
    # Cheques and cash are `nameless`. Whoever is paid by transfer under no brand is taken for a `person`.
    kind: Literal["business", "person", "nameless"]
    key: str
    money_in: bool


def party_of(transaction: Transaction) -> Party:
    return party_named(read_label(transaction.label), transaction.amount > 0)


@lru_cache(maxsize=1 << 14)
def party_named(wording: Wording, money_in: bool) -> Party:
    terms = terms_in(wording)
    if terms and terms[0].category is CASH:
        return Party("nameless", "cash", money_in)
    for term in terms:
        if term.trade == "intercity" and wording.channel == "direct_debit":
            return Party("business", f"{term.brand}: season ticket", money_in)
        if term.brand:
            # A supermarket's pumps are not its tills.
            return Party("business", f"{term.brand}: {terms[0].category.name}", money_in)
    if not wording.payee:
        return Party("nameless", wording.channel, money_in)
    if wording.channel in ("transfer", "cheque") or (wording.personal and wording.channel == "other"):
        name = wording.person if wording.personal else wording.payee
        # Banks write the first name first or last.
        return Party("person", " ".join(sorted(name.split())), money_in)
    return Party("business", wording.payee, money_in)


def like_amounts(party: Party, smallest: Decimal, largest: Decimal) -> tuple[Decimal, Decimal]:
    """The sizes of that party's rows that are like those from `smallest` to `largest`."""
    if party.kind == "business":
        return ZERO, MAX_AMOUNT
    if party.kind == "nameless":
        spread = NAMELESS_SPREAD if smallest > POCKET_MONEY else 1
        return smallest / spread, largest * spread
    if smallest < POCKET_MONEY:
        return ZERO, max(POCKET_MONEY, largest * PERSON_SPREAD)
    return smallest / PERSON_SPREAD, largest * PERSON_SPREAD
