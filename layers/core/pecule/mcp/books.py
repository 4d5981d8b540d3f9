"""A read-only tool over the cash files that were named at start-up."""

import datetime as dt
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from pecule.cash.desk import Desk
from pecule.cash.fields import Question
from pecule.cash.questions.query import CashAnswer
from pecule.records import FrozenModel
from pecule.services.cash.files import BookOptions, load_books
from pecule.services.cash.questions import answer_question
from pecule.services.wiring import Wiring


class BooksQuestion(FrozenModel):
    question: Question
    as_of: dt.date | None = None
    context: Annotated[str | None, Field(max_length=20_000, description="The last answer's, for a follow-up")] = None


class BooksTools:
    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = [path.resolve() for path in paths]
        # A file that cannot be read stops the server now, instead of failing every call.
        load_books(self._paths, dt.date.today())

    def all(self) -> list[Callable[..., FrozenModel]]:
        return [self.ask_cash]

    def ask_cash(self, request: BooksQuestion, wiring: Wiring) -> CashAnswer:
        """Answers a question on the user's business books, in French or English: cash, spending, invoices, late
        payers, the weeks ahead, what-ifs. A reminder is only drafted. The files are read afresh on each call."""
        settings = {"as_of": request.as_of} if request.as_of else {}
        books = load_books(self._paths, dt.date.today(), BookOptions(settings=settings))
        answer = answer_question(Desk(books.request), request.question, wiring, request.context, use_model=False)
        return answer.model_copy(update={"warnings": [*books.warnings, *answer.warnings]})
