"""What could make the choice wrong. Each caution is a warning, and some lower the confidence."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from pecule.cards.caps import is_offered
from pecule.cards.matching import categories
from pecule.cards.matching.exclusions import exclusion_of
from pecule.cards.matching.merchants import is_taken_worldwide
from pecule.cards.matching.scope import scope_of
from pecule.cards.matching.tokens import contains, words
from pecule.cards.purchase.choice import Choice
from pecule.cards.purchase.rewards import CapState, CardRewards, Portion
from pecule.cards.wording import figures
from pecule.money import rounded
from pecule.narration.language import ENGLISH

Doubt = Literal["close_call", "cap", "acceptance", "category", "no_category"]

# A heuristic, not a probability. Each factor counts once, however many cautions call for it.
FACTORS: dict[Doubt, Decimal] = {
    "close_call": Decimal("0.8"),
    "cap": Decimal("0.9"),
    "acceptance": Decimal("0.8"),
    "category": Decimal("0.85"),
    "no_category": Decimal("0.7"),
}
PLAIN_RATES_CONFIDENCE = Decimal("0.6")
CLOSE_CALL = Decimal("0.1")
NEARLY_FULL = Decimal("0.1")
MAX_OF_A_KIND = 5

_EXCLUSION = re.compile(r"\b(?:exclu\w+|except|not|ineligible|\w+n['’]t)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Caution:
    text: str
    doubt: Doubt | None = None


def cautions(choice: Choice) -> list[Caution]:
    checks = (_acceptance, _category, _exclusions, _possible_exclusions, _caps, _unchecked_bonuses, _foreign_fee)
    return [caution for check in checks for caution in list(check(choice))[:MAX_OF_A_KIND]]


def confidence_factors(choice: Choice, found: list[Caution]) -> dict[str, Decimal]:
    doubts = {caution.doubt for caution in found}
    best, runner_up = choice.winner.exact_value, choice.runner_up
    if runner_up and best - runner_up.exact_value <= abs(best) * CLOSE_CALL:
        doubts.add("close_call")
    return {doubt: factor for doubt, factor in FACTORS.items() if doubt in doubts}


def confidence(factors: dict[str, Decimal]) -> Decimal:
    return rounded(math.prod(factors.values(), start=Decimal(1)), 3)


def _acceptance(choice: Choice) -> Iterator[Caution]:
    known, card = choice.kind.known, choice.card(choice.winner)
    if known and choice.refused:
        names = ENGLISH.enumerate([refused.card_name for refused in choice.refused])
        yield Caution(f"{known.note}, which rules out {names}.")
    if choice.kind.foreign and known and known.networks is not None:
        yield Caution(f"In the United States, {known.note}. Abroad the rule differs: ask first.", "acceptance")
    elif choice.kind.foreign and not is_taken_worldwide(card.network):
        yield Caution(f"{card.network} is not accepted everywhere abroad: carry another card too.", "acceptance")


def _category(choice: Choice) -> Iterator[Caution]:
    kind, purchase = choice.kind, choice.purchase
    bonuses = [bonus for found in choice.usable for bonus in choice.card(found).bonuses if bonus.runs_on(choice.day)]
    if not bonuses:
        return
    is_covered = any(scope_of(bonus.category).covers(kind) for bonus in bonuses)
    if kind.basis == "overruled":
        text = f"Merchant code {purchase.mcc} means {kind.category}, not {purchase.category}; issuers go by the code."
        yield Caution(text, "category")
    elif kind.basis == "classed":
        text = f"Issuers class {purchase.merchant} under {kind.category}, not {purchase.category}"
        yield Caution(f"{text}, so it is counted that way. Give the merchant code if yours does otherwise.", "category")
    elif kind.basis == "guessed" and not any(scope_of(bonus.category).label == kind.label for bonus in bonuses):
        source = purchase.category or purchase.merchant
        yield Caution(f'The category, {kind.category}, is a guess from "{source}".', "category")
    elif kind.basis == "custom" and not is_covered:
        text = f'"{purchase.category}" is neither a known category nor that of a bonus, so base rates apply.'
        yield Caution(text, "category")
    elif kind.basis == "unknown" and (kind.code is None or not is_covered):
        code = f" (merchant code {purchase.mcc:04} is in no bonus category)" if purchase.mcc is not None else ""
        yield Caution(f"The purchase's category is unknown{code}: give one, as a bonus may apply.", "no_category")


def _exclusions(choice: Choice) -> Iterator[Caution]:
    """Bonuses that would have won, and that their terms leave out."""
    for found in choice.usable:
        card = choice.card(found)
        for bonus in card.bonuses:
            if not (is_offered(card, bonus, choice.kind, choice.day) and _would_win(choice, found, bonus.rate)):
                continue
            if exclusion := exclusion_of(card, bonus, choice.kind):
                text = f"The bonus of {card.card_name} on {bonus.category} is not counted."
                yield Caution(f'{text} Its terms say: "{exclusion.sentence}"', "category")


def _possible_exclusions(choice: Choice) -> Iterator[Caution]:
    """Reasons why the winner's bonus may not be paid at this merchant."""
    if not any(part.category and part.amount for part in choice.winner.portions):
        return
    kind, known = choice.kind, choice.kind.known
    names = [kind.merchant]
    if known:
        names += [name for name in map(words, known.names) if contains(kind.merchant, name)]
    if known and known.note and kind.basis == "given" and not kind.is_a(known.category):
        names += map(words, categories.synonyms(known.category))
        text = f"Issuers usually class {choice.purchase.merchant} under {known.category}, not {kind.category}"
        yield Caution(f"{text}: the bonus may not be paid.", "category")
    for passage in choice.passages:
        is_about_merchant = any(contains(words(passage.text), name) for name in names)
        if passage.card_id and is_about_merchant and _EXCLUSION.search(passage.text):
            yield Caution(f'The terms of {choice.winner.card_name} say: "{passage.text}"', "category")


def _caps(choice: Choice) -> Iterator[Caution]:
    for found in choice.usable:
        for part in found.portions:
            if part.cap and (news := _cap_news(choice, found, part, part.cap)):
                period = f"{part.cap.period}ly " if part.cap.period else ""
                cap = f"the {figures.round_dollars(part.cap.cap)} {period}cap on {part.category}"
                reset = f" It resets on {figures.date(part.cap.resets_on)}." if part.cap.resets_on else ""
                yield Caution(f"{found.card_name}: {cap} {news}.{reset}", "cap")


def _cap_news(choice: Choice, found: CardRewards, part: Portion, cap: CapState) -> str | None:
    if found is not choice.winner and not (cap.turned_away and _would_win(choice, found, part.rate)):
        return None
    if not part.amount:
        return "is already reached"
    if cap.turned_away:
        return f"has room for only {figures.dollars(part.amount)} of this purchase"
    if not cap.left:
        return "is reached with this purchase"
    if cap.left <= cap.cap * NEARLY_FULL:
        return f"has {figures.dollars(cap.left)} left after this purchase"
    for ahead in choice.forecast.caps:
        if (ahead.card_id, ahead.bonus) == (found.card_id, part.bonus) and ahead.reached_on and cap.resets_on:
            return f"will be reached around {figures.date(ahead.reached_on)} at your pace so far"
    return None


def _unchecked_bonuses(choice: Choice) -> Iterator[Caution]:
    for found in choice.usable:
        card = choice.card(found)
        for bonus in card.bonuses:
            is_open = bonus.runs_on(choice.day) and scope_of(bonus.category).might_cover(choice.kind)
            if is_open and _would_win(choice, found, bonus.rate):
                offer = f'{card.card_name} pays {figures.rate(bonus.rate, card)} on "{bonus.category}"'
                yield Caution(f"{offer}. That was not counted: if it applies here, give it as the category.")


def _would_win(choice: Choice, found: CardRewards, rate: Decimal) -> bool:
    per_dollar = choice.card(found).value_per_dollar(rate, foreign=choice.kind.foreign)
    return per_dollar * choice.purchase.amount_usd > choice.winner.exact_value


def _foreign_fee(choice: Choice) -> Iterator[Caution]:
    card, rewards = choice.card(choice.winner), choice.winner.rewards
    if rewards.foreign_fee:
        fee = f"{figures.percent(card.foreign_fee_percent)} foreign transaction fee"
        yield Caution(f"{card.card_name} charges a {fee}: {figures.dollars(rewards.foreign_fee)} on this purchase.")
    if rewards.cash_value < 0:
        yield Caution("With every card, the foreign fee costs more than the rewards are worth.")
