"""The query of a question that is no sum of rows: a balance, what is left, a purchase."""

from pecule.budget.questions.records import HouseholdQuery
from pecule.budget.questions.subjects import vocabulary
from pecule.budget.questions.traits import DIRECT_DEBITS, PAY, RENT
from pecule.budget.questions.view import LedgerView
from pecule.ledger.categories import LOANS
from pecule.questions.composing.tags import PLACES, RATES
from pecule.questions.cues import Cue
from pecule.questions.purchases import refuse_conditions
from pecule.questions.query import Filter, Measure, RowQuery
from pecule.questions.scope import scope_of
from pecule.questions.sentence import Sentence
from pecule.questions.unclear import UnclearError

OWN_TOPICS = {"balance", "subscriptions", "left", "afford", "upcoming", "next_income", "debts", "findings"}
_EXTREMES: dict[str, Measure] = {"lowest": "smallest", "highest": "largest"}


def on_a_topic(sentence: Sentence, cue: Cue, view: LedgerView) -> HouseholdQuery:
    """Each topic takes some of what a question can say. The rest is refused, not dropped."""
    if cue.intent == "afford":
        return _purchase(sentence, view)
    scope = scope_of(sentence)
    refused = [piece for piece in sentence.pieces if piece.word in ("BOUND", "AGE", "SUM") or piece.tags & {"versus"}]
    for piece in sentence.pieces:
        is_past = piece.period is not None and piece.period.end < view.today
        if is_past and cue.intent != "balance" and cue.focus != "doubles":
            refused.append(piece)
        if piece.filters and not _takes(cue, piece.filters[0]):
            refused.append(piece)
        if piece.tags & {"trend", "usual", "share", *PLACES}:
            refused.append(piece)
    if refused:
        raise UnclearError("scope", [refused[0].said])
    if scope.without_periods or (cue.intent == "balance" and sentence.tags & _not_of_a_balance(cue)):
        raise UnclearError("nothing")
    # « Les prochains prélèvements » are all the debits to come, however the bank labels them.
    only = [group for group in scope.only if cue.intent != "left" and group[0].name != DIRECT_DEBITS]
    if cue.intent == "upcoming" and only and view.source.settle(RowQuery(only=only)).flow == "in":
        # Only debits are listed: « je n'en vois pas » would be false of a benefit.
        raise UnclearError("scope", [only[0][0].name])
    measure = _EXTREMES.get(cue.focus, "total")
    return HouseholdQuery(intent=cue.intent, measure=measure, only=only, without=scope.without, periods=scope.periods)


def _not_of_a_balance(cue: Cue) -> set[str]:
    if cue.focus in _EXTREMES:
        return {"average", "by_month"}
    return {"average", "least", "by_month", "count", "when", "first"}


def _takes(cue: Cue, one: Filter) -> bool:
    if cue.intent == "balance":
        return one.on == "account"
    if cue.intent in ("left", "next_income"):
        return one.name == PAY or (cue.intent == "left" and one.name == DIRECT_DEBITS)
    return cue.intent != "findings" or cue.focus == "doubles" or one.on == "trait"


def _purchase(sentence: Sentence, view: LedgerView) -> HouseholdQuery:
    refuse_conditions(sentence, vocabulary().cues.words)
    sums = sentence.marked("SUM") or sentence.marked("COUNT")[-1:]
    others = [piece for piece in sentence.marked("SUM", "COUNT") if piece is not sums[-1]]
    is_split = "fois" in sentence.words or any((piece.number or 0) > 1 and piece.word == "SUM" for piece in others)
    if is_split or sentence.marked("BOUND"):
        raise UnclearError("scope", [piece.said for piece in others or sentence.marked("BOUND") or sums])
    if others and {"each", "chacun", "chacune"}.intersection(sentence.words):
        raise UnclearError("scope", [piece.said for piece in sums])
    rate = next((name for name in RATES if name in sentence.tags), "total")
    for piece in sentence.pieces:
        # A rent or a loan is not paid once, and a day gone by has no forecast.
        is_lasting = rate == "total" and any(one.name in (RENT, LOANS.name) for one in piece.filters)
        if is_lasting or (piece.period and piece.period.end < view.today):
            raise UnclearError("scope", [piece.said])
    periods = [piece.period for piece in sentence.pieces if piece.period][:1]
    return HouseholdQuery(intent="afford", measure=rate, amount=sums[0].number if sums else None, periods=periods)


def only_changes_a_detail(sentence: Sentence) -> bool:
    has_detail = sentence.marked("PAST", "WEEK", "ACCOUNT", "SUM", "COUNT")
    return bool(has_detail) and not sentence.marked("CATEGORY", "CLIENT", "LABEL") and _is_bare(sentence)


def _is_bare(sentence: Sentence) -> bool:
    return sentence.tags <= {"harmless", "and", "again", "vague"}


def with_detail(sentence: Sentence, earlier: HouseholdQuery) -> HouseholdQuery:
    """« Et sur le livret ? » after a balance, « et 300 € ? » after a purchase."""
    scope, sums = scope_of(sentence), sentence.marked("SUM", "COUNT")
    if bool(sums) != (earlier.intent == "afford"):
        raise UnclearError("nothing")
    amount = sums[0].number if sums else None
    return earlier.model_copy(
        update={"only": scope.only or earlier.only, "periods": scope.periods or earlier.periods, "amount": amount}
    )
