"""A table of invoices, supplier bills and their credit notes."""

import datetime as dt
import re
from collections.abc import Sequence

from pecule.cash.settling.bills import UNNUMBERED
from pecule.cash.settling.statuses import standing
from pecule.errors import InvalidInputError
from pecule.money import ZERO
from pecule.statements.books.columns import is_french
from pecule.statements.books.invoice_columns import PURCHASE, is_of_bills, no_column, signed_by_side, understood
from pecule.statements.books.invoice_lines import DEDUCTIONS, DOCUMENT_AMOUNTS, LINE_AMOUNTS, documents
from pecule.statements.books.reading import BookContents, Fields, Hints
from pecule.statements.books.remarks import Remarks
from pecule.statements.books.values import Values
from pecule.statements.tables.rows import Row
from pecule.statements.tables.table import Table
from pecule.text import fold

# The French default between businesses, and the commonest terms elsewhere.
USUAL_TERMS = dt.timedelta(30)
_DAY_FIRST_CURRENCIES = {"EUR", "GBP", "INR", "CHF"}
_CREDIT = re.compile(
    r"credit ?(?:note|memo)|(?:vendor|supplier|sales|purchase|note de|accrec|accpay) ?credit|avoir|overpayment"
    r"|prepayment|^(?:credit|sc|pc)$"
)
_PAYMENT = re.compile(r"^(?:bill |customer )?(?:payment|paiement|reglement)\b|^(?:sr|sa|pp|pa)$")
# The two-letter codes are Sage's: bank, cash and card entries, and journals.
_NOT_OWED = re.compile(
    r"\b(?:estimate|quote|quotation|devis|pro ?forma|(?:sales|purchase) order|bon de|sales receipt|refund)\b"
    r"|^(?:order|commande|receipt|[bcv][pr]|j[cd])$"
)
_QUOTE_NUMBER = re.compile(r"(?:devis|dev|dv|pro[ -]?forma|quote|quo|qu|estimate|est)(?![a-z])", re.IGNORECASE)
_CREDIT_NUMBER = re.compile(r"(?:av|avo|avoir|cn)(?![a-z])", re.IGNORECASE)


def read_invoices(table: Table, titles: Sequence[Row], hints: Hints) -> BookContents:
    holds_bills = hints.holds_bills or is_of_bills(table, titles)
    holds_credits = "credit_number" in table.columns and "due" not in table.columns
    table = understood(table, hints, holds_bills=holds_bills, holds_credits=holds_credits)
    table = signed_by_side(table, holds_bills=holds_bills)
    reading = BookContents("supplier bills" if holds_bills else "invoices", is_french=is_french(table.header))
    values = Values(table, (*DOCUMENT_AMOUNTS, *LINE_AMOUNTS, "invoice_total"), hints.date_order, reading)
    _name_clients(values, table)
    _add_remarks(values, table)
    reading.show_columns(table)
    _remark_on_columns(table, reading, holds_credits=holds_credits)

    not_owed = []
    found = documents(values.rows, table, reading)
    _refuse_excess_balance(found, reading)
    quotes = _quotes_by_number(found)
    for line, fields in found.items():
        fields.setdefault("number", f"{UNNUMBERED}{line}")
        nature = fold(fields.get("type", ""))
        is_purchase = holds_bills or bool(PURCHASE.search(nature))
        if _PAYMENT.match(nature) and "balance" in fields and not fields["balance"]:
            not_owed.append(line)
        elif holds_credits or _is_credit(fields, nature):
            reading.add("supplier_credit_notes" if is_purchase else "credit_notes", line, _credit_note(fields))
        elif _NOT_OWED.search(nature) or line in quotes:
            not_owed.append(line)
        else:
            is_day_first = reading.is_french or (fields.get("currency") or reading.currency) in _DAY_FIRST_CURRENCIES
            _remark_on_empty_balance(fields, reading)
            invoice = _invoice(fields, order_is_assumed=values.order_is_assumed and not is_day_first)
            for _ in range(2 if fields["is_repeated"] else 1):
                reading.add("supplier_bills" if is_purchase else "invoices", line, invoice)
    reading.remark_on_lines(
        "Quotes, orders and payments were left out", "Devis, commandes et paiements non comptés", not_owed
    )
    are_negative = [
        fields.get("amount", 0) < 0 and "due" in fields and "type" not in fields for fields in found.values()
    ]
    if len(found) > 1 and all(are_negative):
        raise InvalidInputError(
            "Every amount is negative, which makes credit notes of them all. Write what is owed as positive amounts."
        )
    return reading


def _quotes_by_number(found: dict[int, Fields]) -> set[int]:
    """Where most numbers start with « DEV », it is the business's own prefix."""
    lines = set()
    for line, fields in found.items():
        if "type" not in fields and _QUOTE_NUMBER.match(fields.get("number", "")):
            lines.add(line)
    return lines if 2 * len(lines) <= len(found) else set()


def _refuse_excess_balance(found: dict[int, Fields], reading: BookContents) -> None:
    excess = [line for line, fields in found.items() if fields.get("balance", 0) > fields.get("amount", 0) > 0]
    if len(excess) > 1:
        raise InvalidInputError(
            f"On lines {excess[0]} and {excess[1]}, more is left to pay than the invoice's amount: the balance may be "
            f"a running one, or {reading.columns.get('amount', 'the amount')!r} before tax. Name the total with "
            "--column amount=HEADER, or leave the balance out with --column balance=none."
        )


def _name_clients(values: Values, table: Table) -> None:
    """A report by client has no such column: each name stands above its invoices."""
    if "client" in table.columns:
        return
    if not values.headings or min(values.headings) > min(values.rows, default=0):
        raise no_column("client", table)
    heading = ""
    for row in table.rows:
        heading = values.headings.get(row.line, heading)
        if values.rows.get(row.line, {}).keys() & {"due", "issued"}:
            values.rows[row.line]["client"] = heading


def _add_remarks(values: Values, table: Table) -> None:
    remarks = Remarks(table)
    for row in table.rows:
        if row.line in values.rows and (remark := remarks.on(row)):
            values.rows[row.line]["remark"] = remark


def _remark_on_columns(table: Table, reading: BookContents, *, holds_credits: bool) -> None:
    found = table.columns.keys()
    if not holds_credits and not found & {
        "status",
        "paid_on",
        "amount_paid",
        "balance",
        "to_pay",
        "matched",
        *DEDUCTIONS,
    }:
        reading.remark(
            "No column gives a payment date, a balance or a status: an invoice is unpaid "
            "unless the bank shows otherwise.",
            "Aucune colonne n'indique de paiement, de reste à payer ni de statut : une facture est tenue pour impayée, "
            "sauf si la banque montre son règlement.",
        )
    if not found & {"amount", "invoice_total", "line_total", "tax", "line_tax", "balance", "to_pay"}:
        reading.remark(
            "The amounts are before tax, and no column gives the tax.",
            "Les montants sont hors taxes, et aucune colonne ne donne la TVA.",
        )


def _remark_on_empty_balance(fields: Fields, reading: BookContents) -> None:
    """Some owners leave it empty until something is paid, and others once everything is."""
    if "balance" in reading.columns and not fields.keys() & {"balance", "status", "amount_paid"}:
        fields.setdefault("remark", f"{reading.columns['balance']}: ?")


def _is_credit(fields: Fields, nature: str) -> bool:
    if fields.get("amount", 0) < 0 or _CREDIT.search(nature) or _PAYMENT.match(nature):
        return True
    return fold(fields.get("status", "")) == "avoir" or (not nature and bool(_CREDIT_NUMBER.match(fields["number"])))


def _status(fields: Fields) -> str | None:
    """Some tools have one for the document and one for its payment."""
    if "matched" in fields and not fields.keys() & {"status", "other_status", "balance"}:
        return _status_of_match(fields["matched"])
    if standing(fields.get("other_status")) in ("cancelled", "disputed") or "status" not in fields:
        return fields.get("other_status")
    return fields.get("status")


def _status_of_match(code: str) -> str:
    """Capitals when the payments add up to the invoice, and small letters when they do not yet."""
    if code.lower() in ("oui", "non", "yes", "no"):
        return code
    return "part paid" if code.islower() else "paid"


def _credit_note(fields: Fields) -> Fields:
    if "balance" not in fields and fields.get("amount_paid") and "amount" in fields:
        # That much of it is already set against invoices.
        fields["balance"] = max(ZERO, abs(fields["amount"]) - abs(fields["amount_paid"]))
    cited = fields.get("corrects", "")
    return {
        "id": fields["number"],
        "client": fields.get("client"),
        "amount": abs(fields["amount"]) if "amount" in fields else None,
        "issueDate": fields.get("issued"),
        "invoice": cited if any(map(str.isdigit, cited)) else None,
        "amountLeft": abs(fields["balance"]) if "balance" in fields else None,
        "status": _status(fields),
        "currency": fields.get("currency"),
    }


def _invoice(fields: Fields, *, order_is_assumed: bool) -> Fields:
    due = fields.get("due")
    is_assumed = order_is_assumed and due is not None and due.day != due.month
    if due is None and "issued" in fields:
        due, is_assumed = fields["issued"] + USUAL_TERMS, True
    return {
        "id": fields["number"],
        "client": fields.get("client"),
        "amount": fields.get("amount"),
        "issueDate": fields.get("issued"),
        "dueDate": due,
        "dueDateAssumed": is_assumed,
        "status": _status(fields),
        "paymentHistory": fields.get("paid_on"),
        "amountPaid": abs(fields["amount_paid"]) if "amount_paid" in fields else None,
        # An overpaid invoice has a negative balance.
        "amountDue": max(ZERO, fields["balance"]) if "balance" in fields else None,
        "totalUnknown": fields.get("total_unknown"),
        "remark": fields.get("remark"),
        "email": fields.get("email"),
        "currency": fields.get("currency"),
    }
