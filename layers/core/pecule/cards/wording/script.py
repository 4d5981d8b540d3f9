"""The facts of a choice, and the rule writer's English."""

from pecule.cards.inputs.wallet import Card
from pecule.cards.purchase.choice import Choice
from pecule.cards.purchase.rewards import CardRewards, Portion
from pecule.cards.wording import figures
from pecule.cards.wording.steering import SteeringCheck
from pecule.narration.language import ENGLISH, sentence
from pecule.narration.prompt import read_prompt
from pecule.narration.script import Fact, Passage, Script

REASONING = "reasoning"
# Beyond the facts, whose length depends on the names in them.
_WORDS_OF_ITS_OWN = 80


def script_for(choice: Choice) -> Script:
    card, rewards = choice.card(choice.winner), choice.winner.rewards
    verdict = f"the best card for this {figures.dollars(choice.purchase.amount_usd)} purchase"
    winner = Fact(
        "winner", card.card_id, f"{verdict} at {choice.purchase.merchant} is {card.card_name}", card.card_name
    )
    earns, pays = f"earns {_earnings(choice)}", f"pays {_how(choice.winner, card, with_fee=False)}"
    context = [fact for fact in (_acceptance(choice), _runner_up(choice)) if fact]
    # A fact names its card, as a model may put it anywhere. The rule writer knows what `it` follows.
    facts = [
        winner,
        Fact("earning", rewards.cash_value, f"{card.card_name} {earns}"),
        Fact("rate", rewards.earn_rate, f"{card.card_name} {pays}"),
        *context,
    ]
    rule_text = " ".join(map(sentence, [f"{winner.text}: it {earns}", f"it {pays}", *(fact.text for fact in context)]))
    passage = Passage(
        REASONING,
        "which card to pay with, and why",
        rule_text,
        requires=("winner", "earning"),
        max_words=sum(len(fact.text.split()) for fact in facts) + _WORDS_OF_ITS_OWN,
        vet=SteeringCheck(card, choice.request.wallet, choice.purchase, facts),
    )
    names = [card.card_name, card.issuer, choice.purchase.merchant]
    return Script(ENGLISH, read_prompt("pecule.cards.wording", "wording.md"), facts, [passage], names=names)


def reason_against(choice: Choice, found: CardRewards) -> str:
    return sentence(f"{_shortfall(choice, found)}: it pays {_how(found, choice.card(found))}")


def _earnings(choice: Choice) -> str:
    rewards = choice.winner.rewards
    points = figures.counted(rewards.points_earned, "point")
    if rewards.foreign_fee:
        return f"{points}, which after a {figures.dollars(rewards.foreign_fee)} foreign fee {_outcome(choice.winner)}"
    worth = f"{points}, worth {figures.dollars(rewards.cash_value)}"
    return f"{worth}, with no foreign fee" if choice.purchase.foreign else worth


def _outcome(found: CardRewards) -> str:
    value = found.rewards.cash_value
    return f"would {'cost' if value < 0 else 'give'} you {figures.dollars(abs(value))}"


def _acceptance(choice: Choice) -> Fact | None:
    known = choice.kind.known
    return Fact("acceptance", len(choice.refused), known.note) if known and choice.refused else None


def _runner_up(choice: Choice) -> Fact | None:
    if not (second := choice.runner_up):
        return None
    gap = f" ({_shortfall(choice, second)})" if second.rewards.cash_value >= 0 else ""
    clause = f"the next best, {second.card_name}, {_outcome(second)}{gap}{_cap_in_the_way(second)}"
    # It has no short form, which a model could set in a sentence of praise.
    return Fact("runner_up", second.rewards.cash_value, clause)


def _shortfall(choice: Choice, found: CardRewards) -> str:
    # Between the rounded amounts, so that the reader's own subtraction agrees.
    if gap := choice.winner.rewards.cash_value - found.rewards.cash_value:
        return f"{figures.dollars(gap)} less"
    return "the same to the cent"


def _how(found: CardRewards, card: Card, *, with_fee: bool = True) -> str:
    earning = [part for part in found.portions if part.amount]
    text = ENGLISH.enumerate([_portion(part, card, alone=len(earning) == 1) for part in earning])
    if card.point_value_cents != 1:
        text += f", at {figures.counted(card.point_value_cents, 'cent')} a point"
    text += _cap_in_the_way(found)
    if with_fee and found.rewards.foreign_fee:
        text += f", less a {figures.percent(card.foreign_fee_percent)} foreign fee"
    return text


def _cap_in_the_way(found: CardRewards) -> str:
    capped = next((part for part in found.portions if part.cap and part.cap.turned_away), None)
    return f", as its cap on {capped.category} {'runs out' if capped.amount else 'is reached'}" if capped else ""


def _portion(part: Portion, card: Card, *, alone: bool) -> str:
    rate = figures.rate(part.rate, card)
    if not alone:
        return f"{rate} on {figures.dollars(part.amount)}"
    return f"{rate} on {part.category}" if part.category else f"its base rate of {rate}"
