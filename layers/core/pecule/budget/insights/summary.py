"""A month's summary: the script for a model, the rule writer's text, and the insight made of either."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from pecule.budget.insights.activity import Activity
from pecule.budget.insights.facts import Observer
from pecule.budget.insights.records import Insight
from pecule.budget.wording.phrases import shortened
from pecule.ledger.entries import Entry
from pecule.narration.language import FRENCH, sentence
from pecule.narration.outcome import Narration
from pecule.narration.prompt import read_prompt
from pecule.narration.script import Fact, Passage, Script
from pecule.periods import Month, french_day

KEY = "summary"
MAX_WORDS = 220

_OPENINGS = {
    "top_categories": "côté dépenses, ",
    "habit": "au fil du mois, ",
    "small_payments": "mis bout à bout, ",
    "unclassified": "enfin, ",
}
_LABEL = re.compile(r"«\xa0.{0,40}?\xa0»")
_COMPARISON = re.compile(
    r"\b(?:mois (?:dernier|précédent|passé)s?|derniers mois|que d’habitude|qu’avant|en (?:hausse|baisse|progrès)"
    r"|(?:augment|diminu|baiss|progress|recul|chut|grimp|explos)(?:ée?s?|ent))\b"
)
_DEFICIT = re.compile(r"(?<!sans )(?<!aucun )(?<!pas de )(?<!pas en )\b(?:déficit\w*|dans le rouge)\b")
_SURPLUS = re.compile(r"(?<!sans )(?<!aucun )(?<!pas d’)\b(?:excédent\w*|surplus|dans le vert|solde positif)\b")


def script_for(month: Activity) -> Script:
    if month.is_sparse:
        return Script(FRENCH, "", [], [Passage(KEY, "", _too_little(month))])
    observer = Observer(month)
    essentials, highlights = observer.essentials(), observer.highlights()
    passage = Passage(
        KEY,
        "Le récit du mois, en un paragraphe.",
        _rule_text([*essentials, *highlights]),
        tuple(fact.id for fact in essentials),
        MAX_WORDS,
        partial(_false_claim, month),
    )
    return Script(
        FRENCH,
        read_prompt("pecule.budget.insights", "prompt.md"),
        [*essentials, *highlights, *observer.sample()],
        [passage],
        names=[name for entry in month.sample for name in (shortened(entry.transaction.label), entry.payee)],
    )


def insight_of(month: Activity, narration: Narration, remedy: str | None, warnings: Sequence[str]) -> Insight:
    return Insight(
        month=str(month.when),
        summary=narration.text(KEY),
        totals=month.totals,
        categories=month.categories,
        currency=month.currency,
        complete=month.complete,
        status=_status(month, remedy),
        remedy=remedy,
        **narration.fields(*warnings),
    )


def _status(month: Activity, remedy: str | None) -> Literal["ok", "sparse", "unavailable"]:
    if month.is_sparse:
        return "sparse"
    return "unavailable" if remedy else "ok"


def slipped_pay(month: Month, entries: Sequence[Entry]) -> Iterator[str]:
    """Explains why the month's income may differ from the sum of its dates."""
    for entry in entries:
        booked = Month.of(entry.date)
        if booked != entry.month and month in (booked, entry.month):
            yield (
                f"Le revenu reçu le {french_day(entry.date)} compte pour {entry.month.in_french}, "
                "afin que chaque mois ait sa paie."
            )


def _rule_text(facts: Sequence[Fact]) -> str:
    return " ".join(sentence(_OPENINGS.get(fact.id, "") + fact.text) for fact in facts)


def _too_little(month: Activity) -> str:
    when = month.when.in_french
    if not month.counted:
        return f"Il n’y a ni revenu ni dépense en {when}\xa0: rien à résumer."
    few = "qu’une opération" if len(month.counted) == 1 else f"que {len(month.counted)} opérations"
    return f"Il n’y a {few} en {when}\xa0: c’est trop peu pour en tirer un bilan."


def _false_claim(month: Activity, text: str) -> str | None:
    prose = _LABEL.sub("", text).lower()
    if found := _COMPARISON.search(prose):
        return f'no other month is known, so nothing can be compared ("{found[0]}")'
    if found := (_SURPLUS if month.totals.net < 0 else _DEFICIT).search(prose):
        return f'the figures say otherwise ("{found[0]}"): use {{net}}'
    return None
