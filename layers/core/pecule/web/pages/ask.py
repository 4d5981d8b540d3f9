"""« Questions ». A model reads a question only when the household asks it to."""

import re
from dataclasses import dataclass
from typing import Self

from starlette.responses import Response

from pecule.budget.questions.records import EXAMPLES, MAX_CONTEXT_LENGTH, HouseholdAnswer, HouseholdQuestion
from pecule.periods import FIRST_MONTH
from pecule.questions.query import MAX_QUESTION_LENGTH
from pecule.services.household.keeping.transactions import TransactionFilter, select
from pecule.services.household.reviewing.review import can_suggest
from pecule.web.addresses import address
from pecule.web.visit import PageRoutes, Visit

pages = PageRoutes()

FIRST_ROWS = 12
MOST_ROWS = 1000
# Not after an initial or « Mme. », and not after a bare « Oui. » or « Non. ».
_SENTENCE_END = re.compile(r"(?<=[^.]{5}\.)(?<! M\.)(?<!Mme\.) (?=[A-ZÀÉ])")


@dataclass(frozen=True, slots=True)
class AnswerText:
    """An answer's plain text, apart from its list, which a chart may stand in for."""

    # The first sentence, then the rest of the first line.
    lead: str
    details: str
    items: list[str]
    after: list[str]

    @classmethod
    def of(cls, answer: HouseholdAnswer) -> Self:
        first_line, *lines = answer.answer.split("\n")
        lead, *details = _SENTENCE_END.split(first_line)
        items = [line.removeprefix("- ") for line in lines if line.startswith("- ")]
        return cls(lead, " ".join(details), items, [line for line in lines if not line.startswith("- ")])


@pages.get("/questions")
def show(visit: Visit) -> Response:
    question, context = visit.asked("q"), visit.asked("suite")[:MAX_CONTEXT_LENGTH]
    if len(question) > MAX_QUESTION_LENGTH:
        errors = {"q": f"Posez votre question en {MAX_QUESTION_LENGTH} caractères au plus."}
        return visit.page("ask.html", errors, answer=None, entries=[], examples=EXAMPLES["fr"])
    if not question or not visit.ledger.months:
        return visit.page("ask.html", answer=None, entries=[], examples=EXAMPLES["fr"])
    # Its vocabulary is slow to load, and no other screen needs it.
    from pecule.services.household.ask import ask

    use_model = bool(visit.asked("modele"))
    request = HouseholdQuestion(question=question, context=context or None)
    answer = ask(visit.wiring, visit.household, request, visit.today, use_model=use_model)
    entries = select(visit.ledger, TransactionFilter(ids=answer.transactions))[::-1]
    shown = MOST_ROWS if visit.asked("tout") else FIRST_ROWS
    return visit.page(
        "ask.html",
        question=question,
        answer=answer,
        text=AnswerText.of(answer),
        bars=[(_brief(group.label), group.amount) for group in answer.groups],
        entries=entries[:shown],
        more=address(visit.here, tout=1) if shown < min(len(entries), MOST_ROWS) else None,
        examples=answer.examples,
        can_ask_model=answer.intent == "unknown" and not use_model and can_suggest(visit.wiring, visit.household),
    )


def _brief(label: str) -> str:
    """`novembre 2026` gives `nov. 26`, which fits under a bar."""
    for month in FIRST_MONTH.through(FIRST_MONTH.plus(11)):
        label = label.replace(f"{month.name} 20", f"{month.short_name} ")
    return label
