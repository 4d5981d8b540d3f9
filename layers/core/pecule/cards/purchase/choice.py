"""The decision, from whatever the tools returned. No model has a say in it."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

from pecule.cards.inputs.request import CardRequest, Purchase
from pecule.cards.inputs.wallet import Card
from pecule.cards.matching.kinds import Kind
from pecule.cards.purchase.forecast import CapOutlook
from pecule.cards.purchase.rewards import CardRewards, Ranking, merit
from pecule.cards.purchase.terms import TermsFound, TermsPassage
from pecule.errors import InvalidInputError


class NoCardAcceptedError(InvalidInputError):
    pass


def require_a_usable_card(request: CardRequest, kind: Kind) -> None:
    if kind.known and not any(map(kind.can_be_paid_with, request.wallet)):
        raise NoCardAcceptedError(
            f"No card of this wallet is accepted at {request.transaction.merchant}: {kind.known.note}. "
            "Pay by debit card or in cash."
        )


@dataclass(frozen=True)
class Choice:
    request: CardRequest
    kind: Kind
    day: dt.date
    ranking: Ranking
    terms: TermsFound
    forecast: CapOutlook

    @property
    def purchase(self) -> Purchase:
        return self.request.transaction

    @cached_property
    def usable(self) -> list[CardRewards]:
        """The best first. Acceptance is checked here too, so that it holds whichever tool ranked the cards."""
        taken = (found for found in self.ranking.cards if self.kind.can_be_paid_with(self.card(found)))
        return sorted(taken, key=merit)

    @property
    def winner(self) -> CardRewards:
        return self.usable[0]

    @property
    def runner_up(self) -> CardRewards | None:
        return self.usable[1] if len(self.usable) > 1 else None

    @property
    def refused(self) -> list[Card]:
        return [card for card in self.request.wallet if not self.kind.can_be_paid_with(card)]

    @property
    def passages(self) -> list[TermsPassage]:
        """Those of the winner's terms, and of this merchant's restrictions."""
        note = f"{self.kind.known.note}." if self.kind.known else None
        return [found for found in self.terms.passages if found.card_id == self.winner.card_id or found.text == note]

    def card(self, found: CardRewards) -> Card:
        return next(card for card in self.request.wallet if card.card_id == found.card_id)
