"""Refuses a model's text that points the reader to any card but the winner, or invents its terms."""

import re
from collections.abc import Sequence

from pecule.cards.inputs.request import Purchase
from pecule.cards.inputs.wallet import Card
from pecule.cards.matching import categories
from pecule.cards.matching.tokens import words
from pecule.narration.script import Fact
from pecule.text import fold

# Words of cards' names that are also those of any sentence about cards.
_ORDINARY = frozenset(
    words(
        "a an and at back bank best bonus card cash choice credit day every everyday extra flat for free good great "
        "in it more my no of on one pay plus point purchase rate reward simple smart the to top value with your"
    )
)
_CHOOSE = (
    r"(?:us(?:e|ing)|pay(?:ing)? with|pick|choose|take|prefer|recommend|go (?:with|for)|reach for|switch to|swipe)"
)
_PRAISE = r"(?:best|better|wins?|winner|smarter|wiser|preferable|superior|ideal|right (?:one|card|choice))"
_ANOTHER = r"(?:another|different|(?<!every )(?<!any )(?<!no )other|second|latter|runner up|alternative|next)"
_NOT = r"(?:not|never|\w+n t)"
_STEERS = re.compile(
    "|".join(
        (
            rf"\b{_CHOOSE} (?:\w+ ){{0,2}}{_ANOTHER}\b(?! time)",
            rf"\b{_ANOTHER} (?:\w+ ){{0,2}}(?:is|would be|seems|remains) (?:(?!not)\w+ ){{0,2}}{_PRAISE}\b",
            rf"\b{_ANOTHER} (?:cards? |one )?(?:wins|earns more|pays more)\b",
            rf"\b{_NOT} (?:\w+ )?(?:{_CHOOSE}|{_PRAISE}|true|correct)\b",
            r"\binstead\b(?! of)|\b(?:ignore|disregard|wrong|false|incorrect|untrue)\b",
            r"\b(?:avoid|skip|forget|instead of|rather than) (?:using )?(?:it|this|that|(?:the )?WINNER)\b",
            # Praise that follows the runner-up's clause would be read as being about it.
            rf"\bRUNNERUP\b(?:(?!WINNER).)*\b(?:{_CHOOSE}|{_PRAISE})\b(?!(?: \w+){{0,3}} WINNER)",
        )
    )
)

# No fact speaks of these.
_INVENTED_TERMS = re.compile(
    r"\b(?:annual fees?|apr|interest|insurance|warrant(?:y|ies)|protections?|lounges?|perks?|unlimited"
    r"|(?:statement|travel) credits?|credit scores?|(?:welcome|sign ?up) (?:bonus|offer))\b"
)


class SteeringCheck:
    def __init__(self, winner: Card, wallet: Sequence[Card], purchase: Purchase, facts: Sequence[Fact]) -> None:
        self._winner = winner
        self._rivals = [card for card in wallet if card is not winner]
        self._purchase = purchase
        self._facts = facts

    def __call__(self, text: str) -> str | None:
        prose = self._own_prose(text)
        if self._names_a_rival(prose):
            return "it names another card than the winner: leave that to the references"
        if _STEERS.search(prose):
            return "it could be read as advice to use another card: recommend the winner only, by its reference"
        if invented := _INVENTED_TERMS.search(prose):
            return f'the facts say nothing of this ("{invented[0]}")'
        return None

    def _own_prose(self, text: str) -> str:
        """Folded, with a mark in capitals for each clause of code's and for the winner's name."""
        prose = f" {fold(text)} "
        marks = {"winner": "WINNER", "earning": "WINNER", "rate": "WINNER", "runner_up": "RUNNERUP"}
        for fact in sorted(self._facts, key=lambda fact: -len(fact.text)):
            prose = _mark(prose, fact.text, marks.get(fact.id, "FACT"))
        # The longest first: `Blue Cash` must not hide `Blue Cash Preferred`.
        for card in sorted([self._winner, *self._rivals], key=lambda card: -len(card.card_name)):
            prose = _mark(prose, card.card_name, "WINNER" if card is self._winner else "RIVAL")
        return prose

    def _names_a_rival(self, prose: str) -> bool:
        purchase = f"{self._purchase.merchant} {self._purchase.category or ''}"
        shared = _ORDINARY.union(words(f"{_description(self._winner)} {purchase}"), *categories.NAMES)
        telling = {word for card in self._rivals for word in words(_description(card))} - shared
        said = words(re.sub(r"[A-Z]+", "", prose))
        return "RIVAL" in prose or any(word in telling for word in said if len(word) > 1)


def _description(card: Card) -> str:
    return f"{card.card_id} {card.card_name} {card.issuer} {card.network}"


def _mark(prose: str, phrase: str, mark: str) -> str:
    folded = fold(phrase)
    return re.sub(rf"(?<= ){re.escape(folded)}(?= )", mark, prose) if folded else prose
