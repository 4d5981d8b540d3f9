"""What kind of purchase this is, and how sure that is."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pecule.cards.inputs.request import Outlay
from pecule.cards.inputs.wallet import Card
from pecule.cards.matching import categories
from pecule.cards.matching.merchants import Merchant, known_merchant, merchant_words
from pecule.cards.matching.names import may_be_a_utility, trade_of
from pecule.cards.matching.tokens import Words, words

# `overruled`: by the merchant code, against the category given. `classed`: by how issuers class that merchant.
# `custom`: a name that Pécule does not know.
Basis = Literal["given", "code", "overruled", "classed", "guessed", "custom", "unknown"]


@dataclass(frozen=True)
class Kind:
    # The one that was given first.
    categories: tuple[str, ...]
    basis: Basis
    # The caller's own name for the category, which a bonus may share.
    label: Words
    code: int | None
    merchant: Words
    known: Merchant | None
    foreign: bool

    @property
    def category(self) -> str | None:
        return self.categories[0] if self.categories else None

    @cached_property
    def own_name(self) -> Words:
        """The words of the label that name no known category."""
        return categories.named_in(self.label)[1]

    @cached_property
    def _lineage(self) -> frozenset[str]:
        return frozenset({categories.EVERYTHING}).union(*map(categories.with_parent, self.categories))

    def is_a(self, category: str) -> bool:
        return category in self._lineage

    def may_be(self, category: str) -> bool:
        """`travel`, with nothing more said, may be flights."""
        return self.is_a(category) or (bool(self.categories) and categories.with_parent(category) >= {*self.categories})

    def can_be_paid_with(self, card: Card) -> bool:
        # The rules are those of stores in the United States.
        return self.foreign or self.known is None or self.known.takes(card.network)


def classify(outlay: Outlay) -> Kind:
    label, merchant = words(outlay.category or ""), merchant_words(outlay.merchant or "")
    known = known_merchant(merchant)
    found, basis = _from_description(label, outlay.mcc)
    if known and basis in ("given", "guessed") and set(found) & set(known.left_out_of):
        found, basis = [known.category], "classed"
    elif guess := _from_name(merchant, known):
        if basis == "unknown":
            found, basis = [guess], "guessed"
        elif basis == "given" and categories.with_parent(guess) > {*found}:
            # Travel bought from an airline is flights too.
            found.append(guess)
    own_label = () if basis in ("overruled", "classed") else label
    return Kind(tuple(found), basis, own_label, outlay.mcc, merchant, known, outlay.foreign)


def _from_name(merchant: Words, known: Merchant | None) -> str | None:
    trade = trade_of(merchant)
    # A trade says more than a brand (`Shell Beach Hotel`, `Kroger Fuel`), unless issuers class the whole store.
    if known and (known.note or trade is None or categories.related(trade, known.category)):
        return known.category
    if trade == "gas" and known is None and may_be_a_utility(merchant):
        return None
    return trade


def _from_description(label: Words, code: int | None) -> tuple[list[str], Basis]:
    named, other_words = categories.named_in(label)
    if code is not None and (coded := categories.of_code(code)):
        # Issuers go by the code.
        agreeing = [name for name in named if categories.related(name, coded)]
        return [coded, *agreeing], "overruled" if named and not agreeing else "code"
    if named:
        return named, "guessed" if other_words else "given"
    if label:
        return [], "custom"
    return [], "unknown"
