"""The header names of a small business's tables. The meanings are the fields of the JSON records."""

from collections.abc import Collection
from dataclasses import dataclass

from pecule.statements.tables.table import Synonyms

_CLIENT = ["client", "customer", "client name", "customer name", "billed to", "bill to", "contact", "contact name"]


@dataclass(frozen=True, slots=True)
class Layout:
    # The request's list that the rows go to.
    kind: str
    synonyms: Synonyms
    # A header has one meaning of each group.
    required: tuple[tuple[str, ...], ...]

    def fits(self, meanings: Collection[str]) -> bool:
        return len(meanings) > 1 and all(set(group).intersection(meanings) for group in self.required)


INVOICES = Layout(
    "invoices",
    {
        "id": ["id", "invoice", "invoice number", "invoice no", "invoice id", "number", "no", "reference", "ref"],
        "dueDate": ["due date", "due", "due on", "date due", "payment due", "due by"],
        "issueDate": ["issue date", "invoice date", "issued", "issued on", "date issued", "date", "created"],
        "paymentHistory": [
            *("payment history", "paid on", "paid date", "date paid", "payment date", "payment dates", "paid at"),
            *("settled date", "settled on", "settled", "settlement date", "fully paid on date"),
        ],
        "client": [*_CLIENT, "customer id", "client id", "company", "name"],
        "amount": ["amount", "invoice amount", "total", "total amount", "invoice total", "value", "amount due"],
        "amountPaid": ["amount paid", "paid amount", "amount received"],
        "status": ["status", "state", "payment status", "invoice status"],
        # A date, an amount, or yes and no: its cells tell.
        "paid": ["paid"],
        "email": ["email", "email address", "* email", "* e mail"],
        "currency": ["currency", "currency code"],
    },
    (("dueDate",),),
)
METRICS = Layout(
    "metrics",
    {
        "weekEndDate": ["week end date", "week ending", "week end"],
        "revenue": ["revenue", "income", "sales"],
        "expenses": ["expenses", "expense", "costs"],
    },
    (("weekEndDate",), ("revenue", "expenses")),
)
TRANSACTIONS = Layout(
    "transactions",
    {
        "id": ["id", "transaction id", "txn id"],
        "date": ["date", "transaction date", "txn date", "booking date", "posted", "* date", "date *"],
        "type": ["type", "transaction type", "direction", "kind", "in out", "dr cr", "cr dr", "income expense"],
        "amount": ["amount", "transaction amount", "value", "total", "sum"],
        "in": ["money in", "paid in", "in", "credit", "credit amount", "income", "deposit", "deposits", "received"],
        "out": ["money out", "paid out", "out", "debit", "debit amount", "expense", "expenses", "withdrawal", "spent"],
        "category": ["category", "category name", "* category", "head"],
        "description": ["description", "details", "memo", "label", "narration", "particulars", "notes", "note"],
        "client": [*_CLIENT, "party", "counterparty", "payee"],
        "currency": ["currency", "currency code"],
    },
    (("date",), ("amount", "in", "out")),
)
# An invoice table has a date and an amount too, so it is tried first.
LAYOUTS = (INVOICES, METRICS, TRANSACTIONS)
