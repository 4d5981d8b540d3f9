"""The books that an owner hands over."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from pecule.cash.ahead.plans import MAX_PLANNED, MAX_WEEKS_AHEAD, PlannedItem, WhatIf
from pecule.cash.fields import MAX_TEXT_LENGTH as MAX_TEXT_LENGTH
from pecule.cash.fields import Currency, Date, LanguageCode, LocaleName, LongText, Name, Question
from pecule.cash.fields import Words as Words
from pecule.records import Amount, FrozenModel, NonNegativeAmount

MAX_TRANSACTIONS = 100_000
MAX_INVOICES = 20_000
MAX_WEEKS = 2_000
MAX_PAYMENTS = 100
MAX_DETAIL_LINES = 10
DEFAULT_CURRENCY = "INR"


def _lower(value: object) -> object:
    if isinstance(value, str):
        return value.strip().lower()
    return value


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
    # What is left to pay, after payments and credit notes. It outranks `amountPaid` and the payment dates.
    amount_due: NonNegativeAmount | None = Field(None, alias="amountDue")
    # The source gave no due date, so the usual terms stand in for it.
    due_date_assumed: bool = Field(False, alias="dueDateAssumed")
    # The source gave the balance alone, so `amount` may be less than what was billed.
    total_unknown: bool = Field(False, alias="totalUnknown")
    # Something in the source that may lower the invoice, and that no other field holds. It holds the reminder.
    remark: Words | None = None
    email: Words | None = None
    currency: Currency | None = None

    @model_validator(mode="after")
    def _due_after_issue(self) -> Self:
        if self.issue_date and self.due_date < self.issue_date:
            raise ValueError(f"dueDate {self.due_date} is before issueDate {self.issue_date}")
        return self


class SupplierBill(Invoice):
    """An invoice that the business has to pay."""

    client: Name = Field(alias="supplier")


class CreditNote(BooksModel):
    id: Name
    client: Name
    amount: NonNegativeAmount
    issue_date: Date | None = Field(None, alias="issueDate")
    # The number of the invoice that it corrects.
    invoice: Words | None = None
    # The part that the invoices' `amountDue` does not count yet.
    amount_left: NonNegativeAmount | None = Field(None, alias="amountLeft")
    status: Words | None = None
    currency: Currency | None = None


class WeeklyMetric(BooksModel):
    """The owner's own weekly figures. They are checked against the ledger, and never used in its place."""

    week_end_date: Date = Field(alias="weekEndDate")
    revenue: Amount | None = None
    expenses: Amount | None = None


class CashRequest(FrozenModel):
    transactions: list[BookEntry] = Field([], max_length=MAX_TRANSACTIONS)
    invoices: list[Invoice] = Field([], max_length=MAX_INVOICES)
    metrics: list[WeeklyMetric] = Field([], max_length=MAX_WEEKS)
    credit_notes: list[CreditNote] = Field([], max_length=MAX_INVOICES)
    supplier_bills: list[SupplierBill] = Field([], max_length=MAX_INVOICES)
    supplier_credit_notes: list[CreditNote] = Field([], max_length=MAX_INVOICES)
    planned: list[PlannedItem] = Field([], max_length=MAX_PLANNED)
    what_if: WhatIf | None = None
    # How far the forecast goes; 30 days by default.
    weeks: int | None = Field(None, ge=1, le=MAX_WEEKS_AHEAD)
    as_of: Date
    # What the account held before the first transaction.
    opening_balance: Amount | None = None
    # In its place: what the account held at the end of `balance_date`, which is `as_of` by default.
    balance: Amount | None = None
    balance_date: Date | None = None
    currency: Currency | None = None
    # No file or setting named the currency, so no reminder may quote it.
    currency_assumed: bool = False
    language: LanguageCode | None = None
    # The lines that tell a client how to pay.
    payment_details: list[Words] = Field([], max_length=MAX_DETAIL_LINES)
    # Invoices that the owner has checked: no doubtful receipt, credit note or remark lowers them. With
    # `NUMBER@2026-12-22`, a receipt after that day raises the doubt again.
    confirmed_unpaid: list[Words] = Field([], max_length=MAX_INVOICES)
    # How amounts are written; by default, as in the currency's home.
    locale: LocaleName | None = None

    @property
    def currencies(self) -> set[str]:
        named = {self.currency}
        named.update(item.currency for item in self.transactions)
        named.update(item.currency for item in (*self.invoices, *self.supplier_bills))
        named.update(item.currency for item in (*self.credit_notes, *self.supplier_credit_notes))
        return set(filter(None, named))

    @model_validator(mode="after")
    def _one_balance(self) -> Self:
        if self.balance is not None and self.opening_balance is not None:
            raise ValueError("give balance or opening_balance, not both")
        return self

    @model_validator(mode="after")
    def _one_currency(self) -> Self:
        if len(self.currencies) > 1:
            raise ValueError(f"the books mix {', '.join(sorted(self.currencies))}: give one currency at a time")
        return self


class CashQuestion(CashRequest):
    question: Question
    context: str | None = Field(None, max_length=20_000, description="The last answer's, for a follow-up")
