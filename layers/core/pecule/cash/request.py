"""The books that an owner hands over."""

import datetime as dt
from decimal import Decimal
from typing import Annotated, Literal, Self

from babel import Locale, UnknownLocaleError
from babel.numbers import is_currency
from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from pecule.records import MAX_LABEL_LENGTH, Amount, FrozenModel, NonNegativeAmount
from pecule.text import one_line

MAX_TRANSACTIONS = 100_000
MAX_INVOICES = 20_000
MAX_WEEKS = 2_000
MAX_PAYMENTS = 100
MAX_TEXT_LENGTH = 1_000
DEFAULT_CURRENCY = "INR"
FIRST_YEAR, LAST_YEAR = 1970, 2100


def _plausible(day: dt.date) -> dt.date:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise ValueError(f"must be between {FIRST_YEAR} and {LAST_YEAR}")
    return day


def _tidy(text: str) -> str:
    return " ".join(one_line(text).split())


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("cannot be blank")
    return text


def _currency(code: str) -> str:
    if not is_currency(code.upper()):
        raise ValueError("must be an ISO 4217 code, such as INR, USD or EUR")
    return code.upper()


def _locale(name: str) -> str:
    try:
        return str(Locale.parse(name.replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        raise ValueError("must be a locale, such as en_IN or de_DE") from None


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Date = Annotated[dt.date, AfterValidator(_plausible)]
Words = Annotated[str, Field(max_length=MAX_LABEL_LENGTH), AfterValidator(_tidy)]
Name = Annotated[Words, AfterValidator(_not_blank)]
LongText = Annotated[str, Field(max_length=MAX_TEXT_LENGTH), AfterValidator(_tidy)]
Currency = Annotated[str, Field(pattern=r"^[A-Za-z]{3}$", examples=["INR"]), AfterValidator(_currency)]
LocaleName = Annotated[str, Field(pattern=r"^[a-z]{2,3}([_-][A-Za-z0-9]{2,4}){0,2}$"), AfterValidator(_locale)]


class BooksModel(FrozenModel):
    # An id is often a number.
    model_config = ConfigDict(coerce_numbers_to_str=True)


class BookEntry(BooksModel):
    """A transaction. Its amount is positive, and its type gives the direction."""

    id: Words | None = None
    date: Date
    type: Annotated[Literal["income", "expense"], BeforeValidator(_lower)]
    amount: NonNegativeAmount
    category: Words | None = None
    description: LongText | None = None
    client: Words | None = None
    currency: Currency | None = None

    @property
    def signed_amount(self) -> Decimal:
        return self.amount if self.type == "income" else -self.amount


class Invoice(BooksModel):
    id: Name
    client: Name
    amount: NonNegativeAmount
    issue_date: Date | None = Field(None, alias="issueDate")
    due_date: Date = Field(alias="dueDate")
    status: Words | None = None
    # The last of these dates settles the invoice, unless `amountPaid` or the status says that part is left.
    payment_history: list[Date] | None = Field(None, alias="paymentHistory", max_length=MAX_PAYMENTS)
    amount_paid: NonNegativeAmount | None = Field(None, alias="amountPaid")
    email: Words | None = None
    currency: Currency | None = None

    @model_validator(mode="after")
    def _due_after_issue(self) -> Self:
        if self.issue_date and self.due_date < self.issue_date:
            raise ValueError(f"dueDate {self.due_date} is before issueDate {self.issue_date}")
        return self


class WeeklyMetric(BooksModel):
    """The owner's own weekly figures. They are checked against the ledger, and never used in its place."""

    week_end_date: Date = Field(alias="weekEndDate")
    revenue: Amount | None = None
    expenses: Amount | None = None


class CashRequest(FrozenModel):
    transactions: list[BookEntry] = Field([], max_length=MAX_TRANSACTIONS)
    invoices: list[Invoice] = Field([], max_length=MAX_INVOICES)
    metrics: list[WeeklyMetric] = Field([], max_length=MAX_WEEKS)
    as_of: Date
    # What the account held before the first transaction.
    opening_balance: Amount | None = None
    currency: Currency | None = None
    # How amounts are written; by default, as in the currency's home.
    locale: LocaleName | None = None

    @property
    def currencies(self) -> set[str]:
        named = [self.currency, *(item.currency for item in self.transactions)]
        return set(filter(None, [*named, *(invoice.currency for invoice in self.invoices)]))

    @model_validator(mode="after")
    def _one_currency(self) -> Self:
        if len(self.currencies) > 1:
            raise ValueError(f"the books mix {', '.join(sorted(self.currencies))}: give one currency at a time")
        return self


class CashQuestion(CashRequest):
    question: Annotated[LongText, AfterValidator(_not_blank)]
