"""Read-only tools over one stored household. None calls a model, and none can name another household."""

import datetime as dt
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from pecule.budget.ahead.shapes import Commitment, Today
from pecule.budget.questions.records import HouseholdAnswer, HouseholdQuestion
from pecule.budget.questions.typed import TypedQuery
from pecule.budget.response import AdviceResponse
from pecule.errors import NotFoundError
from pecule.periods import FIRST_MONTH, LAST_MONTH
from pecule.records import FrozenModel, JsonMonth, Number
from pecule.services.household import ask
from pecule.services.household.advice import advise
from pecule.services.household.ahead import commitments
from pecule.services.household.ahead.today import today
from pecule.services.household.clock import french_today
from pecule.services.household.keeping import accounts, transactions
from pecule.services.household.keeping.months import stored_months
from pecule.services.household.monthly.stored_advice import Case
from pecule.services.wiring import Wiring
from pecule.storage.household import Household

PAGE = 20
MAX_PAGE = 100
MAX_GROUPS = 36


class Nothing(FrozenModel):
    pass


class OnADay(FrozenModel):
    as_of: Annotated[dt.date, Field(ge=FIRST_MONTH.first_day, le=LAST_MONTH.last_day)] | None = None


class Page(FrozenModel):
    offset: Annotated[int, Field(ge=0)] = 0
    limit: Annotated[int, Field(ge=1, le=MAX_PAGE)] = PAGE


class PagedQuestion(HouseholdQuestion):
    offset: Annotated[int, Field(ge=0, description="Where the page of row ids starts")] = 0


class Search(transactions.RowFilter):
    ids: Annotated[list[str] | None, Field(max_length=MAX_PAGE, description="Those of an answer")] = None
    newest_first: bool = True
    limit: Annotated[int, Field(ge=1, le=MAX_PAGE)] = PAGE


class ChargesWanted(OnADay, Page):
    pass


class MonthWanted(FrozenModel):
    month: Annotated[JsonMonth | None, Field(description="The latest complete one by default")] = None


class PagedAnswer(HouseholdAnswer):
    transaction_count: int
    next_offset: int | None


class PagedTransactions(transactions.TransactionList):
    next_offset: int | None


class PagedCharges(FrozenModel):
    currency: str
    commitments: list[Commitment]
    count: int
    monthly_total: Number
    yearly_provision: Number
    next_offset: int | None


def _next_offset(offset: int, limit: int, count: int) -> int | None:
    return offset + limit if offset + limit < count else None


def _paged(answer: HouseholdAnswer, offset: int) -> PagedAnswer:
    groups = answer.groups[-MAX_GROUPS:] if answer.chart == "time" else answer.groups[:MAX_GROUPS]
    count = len(answer.transactions)
    fields = dict(answer) | {"transactions": answer.transactions[offset : offset + PAGE], "groups": groups}
    return PagedAnswer(**fields, transaction_count=count, next_offset=_next_offset(offset, PAGE, count))


class HouseholdTools:
    def __init__(self, name: str) -> None:
        self._name = name

    def all(self) -> list[Callable[..., FrozenModel]]:
        return [
            self.ask_household,
            self.query_ledger,
            self.search_transactions,
            self.list_accounts,
            self.recurring_charges,
            self.household_today,
            self.household_advice,
        ]

    def ask_household(self, request: PagedQuestion, wiring: Wiring) -> PagedAnswer:
        """Answers a question on the user's own bank data, in French or English: pass their words as they are.
        Intent `unknown` means declined: try `query_ledger`, and do not guess."""
        return _paged(ask.ask(wiring, self._name, request, french_today(), use_model=False), request.offset)

    def query_ledger(self, request: TypedQuery, wiring: Wiring) -> PagedAnswer:
        """Adds up, counts, averages, ranks or compares the user's transactions. Spending is net of refunds, and
        leaves out savings and transfers between their own accounts."""
        return _paged(ask.ask_typed(wiring, self._name, request, french_today()), 0)

    def search_transactions(self, request: Search, wiring: Wiring) -> PagedTransactions:
        """A page of the user's transactions. `count` and the totals are of all that match."""
        found = transactions.list_transactions(wiring, self._name, transactions.TransactionFilter(**dict(request)))
        return PagedTransactions(**dict(found), next_offset=_next_offset(request.offset, request.limit, found.count))

    def list_accounts(self, request: Nothing, wiring: Wiring) -> accounts.AccountList:
        """The user's accounts, their last known balances, and the days that the statements cover."""
        return accounts.list_accounts(wiring, self._name)

    def recurring_charges(self, request: ChargesWanted, wiring: Wiring) -> PagedCharges:
        """Subscriptions, bills, loans and instalments that are running, the soonest due first."""
        known = commitments.list_commitments(wiring, self._name, request.as_of or french_today())
        page = known.commitments[request.offset : request.offset + request.limit]
        return PagedCharges(
            currency=known.currency,
            commitments=[one.model_copy(update={"transactions": one.transactions[-1:]}) for one in page],
            count=len(known.commitments),
            monthly_total=known.monthly_total,
            yearly_provision=known.yearly_provision,
            next_offset=_next_offset(request.offset, request.limit, len(known.commitments)),
        )

    def household_today(self, request: OnADay, wiring: Wiring) -> Today:
        """The balance, what will be debited before the next income, what is left, and a forecast week by week."""
        found = today(wiring, self._name, request.as_of or french_today())
        upcoming = [due.model_copy(update={"transactions": due.transactions[-1:]}) for due in found.upcoming]
        return found.model_copy(update={"upcoming": upcoming, "forecast": found.forecast[6::7]})

    def household_advice(self, request: MonthWanted, wiring: Wiring) -> AdviceResponse:
        """A stored month's 50/30/20 score, findings and three costed actions, in French."""
        complete = [month.when for month in stored_months(wiring, self._name) if month.complete]
        month = request.month or max(complete, default=None)
        if month is None:
            raise NotFoundError("Aucun mois complet n’est enregistré pour ce foyer.")
        case = Case.load(Household(wiring.store(), self._name), month)
        return case.reusable(wiring) or advise(case.request, wiring, "rules", is_whole_history=True)
