"""Sends a household's query to the code that answers it, or says why it is declined."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pecule.budget.ahead.shapes import Commitments, Today
from pecule.budget.questions import about_accounts, about_ahead, about_commitments, about_trades
from pecule.budget.questions.own_topics import OWN_TOPICS
from pecule.budget.questions.records import EXAMPLES, HouseholdAnswer, HouseholdQuery
from pecule.budget.questions.subjects import titles
from pecule.budget.questions.understanding import Understood
from pecule.budget.questions.view import LedgerView
from pecule.money import format_money
from pecule.narration.language import ENGLISH, FRENCH, capitalise, sentence
from pecule.questions.answers.answering import not_covered, tell
from pecule.questions.answers.telling import Remark, Telling
from pecule.questions.answers.voice import Voice
from pecule.questions.asides import owned_up
from pecule.questions.query import Tongue

_CAN_ASK = (
    "You can ask what you spent or received, by shop, category or period; your balances, subscriptions and fees; "
    "what is left; or whether a purchase fits.",
    "Vous pouvez me demander ce que vous avez dépensé ou reçu, par commerçant, catégorie ou période ; vos soldes, vos "
    "abonnements et vos frais ; ce qu’il vous reste ; ou si un achat passe.",
)
_DECLINES = {
    "investment": ("I give no investment advice.", "Je ne donne pas de conseil en placement."),
    "action": (
        "A question changes nothing and moves no money.",
        "Une question ne modifie rien et ne déplace pas d’argent.",
    ),
    "unknowable": ("Your bank statements cannot tell that.", "Vos relevés ne permettent pas de le savoir."),
    "whose": (
        "A statement does not say who spent or earned: ask about an account instead.",
        "Un relevé ne dit pas qui a dépensé ou gagné : posez la question sur un compte.",
    ),
    "occasion": (
        "A statement does not say what a purchase was for: ask about a month, a shop or a category.",
        "Un relevé ne dit pas à quelle occasion sert un achat : demandez un mois, un commerçant ou une catégorie.",
    ),
    "place": (
        "A statement seldom says where a purchase was made: ask about dates or a shop.",
        "Un relevé dit rarement où un achat a eu lieu : demandez des dates ou un commerçant.",
    ),
    "cash": (
        "A statement shows withdrawals, and not what the cash paid for.",
        "Un relevé montre les retraits, pas ce que les espèces ont payé.",
    ),
    "future": (
        "I cannot tell what that will cost, only what it has cost so far.",
        "Je ne sais pas ce que cela coûtera, seulement ce que cela a coûté jusqu’ici.",
    ),
    "dates": (
        "I do not know those dates: name them, as in 'from 1 to 15 August'.",
        "Je ne connais pas ces dates : précisez-les, par exemple « du 1er au 15 août ».",
    ),
    "advice": (
        "That calls for advice, which the monthly report gives (`pecule advise`).",
        "C’est un conseil que vous demandez : le bilan du mois en donne trois, chiffrés (`pecule advise`).",
    ),
}
_FOLLOW_UPS = {"fr": ["Et le mois d’avant ?", "Et mois par mois ?"], "en": ["And the month before?", "And by month?"]}


@dataclass(frozen=True, slots=True)
class Ahead:
    """Worked out only for the questions that need it."""

    today: Callable[[], Today]
    commitments: Callable[[], Commitments]


def voice_for(language: Tongue, currency: str) -> Voice:
    locale = "fr_FR" if language == "fr" else "en_IE"
    return Voice(language, partial(format_money, currency=currency, locale=locale), titles(language))


def decline(reason: str, voice: Voice, *, says_what_to_ask: bool = True) -> HouseholdAnswer:
    text = f"{sentence(reason)} {voice.say(*_CAN_ASK)}" if says_what_to_ask else sentence(reason)
    return HouseholdAnswer(
        intent="unknown",
        answer=_typeset(text, voice),
        language=voice.language,
        query=HouseholdQuery(intent="unknown"),
        examples=EXAMPLES[voice.language],
    )


def answer(understood: Understood, view: LedgerView, ahead: Ahead, voice: Voice) -> HouseholdAnswer:
    query = understood.query
    if query.intent == "help":
        offer = decline(voice.say(*_CAN_ASK), voice, says_what_to_ask=False)
        return offer.model_copy(update={"intent": "help", "query": query})
    if understood.focus == "account":
        return decline(about_accounts.no_such_account(view, voice), voice, says_what_to_ask=False)
    if query.intent == "unknown":
        return decline(voice.say(*_DECLINES[understood.focus or "unknowable"]), voice)
    if reason := _obstacle(understood, view, voice):
        # The context is kept, so that « et le mois d'avant ? » can follow.
        return decline(reason, voice, says_what_to_ask=False).model_copy(update={"context": _context(query)})
    warnings, examples = [], []
    if query.intent in OWN_TOPICS:
        telling = Telling(query, view.source, voice, cited=[])
        _tell_topic(telling, understood, view, ahead)
    else:
        telling = tell(query, view.source, voice)
        about_trades.tell_wider_kind(telling)
        query = query.model_copy(update={"flow": telling.query.flow})
        warnings = about_accounts.cautions(telling, view)
        warnings += about_trades.tell_unclassified(telling)
        examples = _follow_ups(query, voice)
    if understood.asides:
        telling.lines.append(Remark("asides", None, owned_up(understood.asides, voice)))
    return HouseholdAnswer(
        intent=query.intent,
        answer=_typeset("".join(map(partial(_worded, voice), telling.lines)).strip(), voice),
        language=voice.language,
        query=query,
        value=telling.value,
        transactions=telling.ids,
        groups=telling.groups,
        chart=telling.chart if len(telling.groups) > 1 else None,
        examples=examples,
        context=_context(query),
        warnings=[_typeset(warning, voice) for warning in warnings],
    )


def _obstacle(understood: Understood, view: LedgerView, voice: Voice) -> str | None:
    query = understood.query
    if view.is_empty:
        return voice.say(
            f"there is no transaction up to {voice.day(view.today)}: add a bank statement first",
            f"je n’ai aucune opération jusqu’au {voice.day(view.today)} : ajoutez d’abord un relevé",
        )
    if query.intent == "afford" and not query.amount:
        return voice.say(
            "how much does it cost? Ask again with the price, as in 'can I afford 400 euros?'",
            "à quel prix ? Demandez par exemple : « Puis-je me permettre 400 € ? »",
        )
    is_far = any((period.start - view.today).days > about_ahead.HORIZON_DAYS for period in query.periods)
    if query.intent == "afford" and query.measure == "total" and is_far:
        return voice.say(
            "I see 30 days ahead, no further: ask for today, or as an amount a month",
            "je ne vois qu’à 30 jours : demandez pour aujourd’hui, ou en montant par mois",
        )
    if query.intent in OWN_TOPICS and understood.focus not in ("doubles", "lowest", "highest"):
        return None
    return not_covered(query, view.source, voice)


def _tell_topic(telling: Telling, understood: Understood, view: LedgerView, ahead: Ahead) -> None:
    match understood.query.intent:
        case "balance":
            about_accounts.tell_balance(telling, view)
        case "left":
            about_ahead.tell_left(telling, ahead.today())
        case "afford":
            about_ahead.tell_afford(telling, understood.query, ahead.today(), view)
        case "next_income":
            about_ahead.tell_next_income(telling, ahead.today())
        case "findings" if understood.focus == "doubles":
            about_ahead.tell_doubles(telling)
        case "findings":
            about_ahead.tell_findings(telling, ahead.today())
        case "subscriptions":
            about_commitments.tell_subscriptions(telling, ahead.commitments(), with_bills=understood.focus == "fixed")
        case "debts":
            about_commitments.tell_debts(telling, ahead.commitments())
        case _:
            about_commitments.tell_upcoming(telling, ahead.commitments(), ahead.today())


def _context(query: HouseholdQuery) -> str:
    return query.model_dump_json(exclude_defaults=True)


def _follow_ups(query: HouseholdQuery, voice: Voice) -> list[str]:
    if query.compare or query.group_by or query.measure != "total" or len(query.periods) != 1:
        return []
    month_before, by_month = _FOLLOW_UPS[voice.language]
    return [month_before] if query.periods[0].days <= 31 else [by_month]


def _worded(voice: Voice, line: Remark) -> str:
    if not line.items:
        return f"{sentence(line.text)} "
    items = "".join(f"\n- {item}" for item in line.items)
    return f"{capitalise(line.text)}{voice.say(':', ' :')}{items}\n"


def _typeset(text: str, voice: Voice) -> str:
    return (FRENCH if voice.language == "fr" else ENGLISH).typeset(text)
