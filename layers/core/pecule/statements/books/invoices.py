"""A table of invoices, supplier bills and their credit notes."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import replace

from pecule.cash.settling.statuses import standing
from pecule.errors import InvalidInputError, UnreadableInputError
from pecule.money import ZERO
from pecule.statements.books.columns import INVOICE_AMOUNTS, is_french, spelt_out, without
from pecule.statements.books.invoice_lines import DOCUMENT_AMOUNTS, LINE_AMOUNTS, documents
from pecule.statements.books.reading import Fields, Hints, Reading
from pecule.statements.books.values import NOTHING, Values
from pecule.statements.tables.amounts import is_amount
from pecule.statements.tables.dates import is_date
from pecule.statements.tables.rows import Row
from pecule.statements.tables.table import Table, describe, header_key
from pecule.text import fold

# The French default between businesses, and the commonest terms elsewhere.
USUAL_TERMS = dt.timedelta(30)
_DAY_FIRST_CURRENCIES = {"EUR", "GBP", "INR", "CHF"}
_CREDIT = re.compile(
    r"credit ?(?:note|memo)|(?:vendor|supplier|sales|purchase|note de|accrec|accpay) ?credit|avoir|overpayment"
    r"|prepayment|^(?:credit|sc|pc)$"
)
_PAYMENT = re.compile(r"^(?:bill |customer )?(?:payment|paiement|reglement)\b|^(?:sr|sa|pp|pa)$")
_NOT_OWED = re.compile(
    r"\b(?:estimate|quote|quotation|devis|pro ?forma|(?:sales|purchase) order|bon de|sales receipt|refund)\b"
    r"|^(?:order|commande|receipt)$"
)
_PURCHASE = re.compile(r"\b(?:bills?|purchases?|payables?|suppliers?|vendors?|accpay\w*|fournisseurs?|achats?|p[ic])\b")
# A title is a report's name only when it has no other words: « Bill's Bakery » is the business.
_REPORT_WORDS = re.compile(
    r"\b(?:unpaid|open|aged|aging|ageing|accounts|list|details?|summary|report|invoices?|by|date|of|liste|des?|d|factures?"
    r"|balance|agee|echeancier|a|payer)\b"
)
_CREDIT_NUMBER = re.compile(r"(?:av|avo|avoir|cn)(?![a-z])", re.IGNORECASE)


def read_invoices(table: Table, titles: Sequence[Row], hints: Hints) -> Reading:
    names_suppliers = "bill_number" in table.columns or ("supplier" in table.columns and "client" not in table.columns)
    holds_bills = hints.holds_bills or names_suppliers or any(map(_announces_bills, titles))
    holds_credits = "credit_number" in table.columns and "due" not in table.columns
    table = _understood(table, hints, holds_bills=holds_bills, holds_credits=holds_credits)
    reading = Reading("supplier bills" if holds_bills else "invoices", is_french=is_french(table.header))
    values = Values(table, (*DOCUMENT_AMOUNTS, *LINE_AMOUNTS, "invoice_total"), hints.date_order, reading)
    _name_clients(values, table)
    reading.show_columns(table)
    _remark_on_columns(table, reading, holds_credits=holds_credits)

    not_owed = []
    found = documents(values.rows, table, reading)
    _refuse_excess_balance(found, reading)
    for line, fields in found.items():
        fields.setdefault("number", f"on line {line}")
        nature = fold(fields.get("type", ""))
        is_purchase = holds_bills or bool(_PURCHASE.search(nature))
        if _PAYMENT.match(nature) and "balance" in fields and not fields["balance"]:
            not_owed.append(line)
        elif holds_credits or _is_credit(fields, nature):
            reading.add("supplier_credit_notes" if is_purchase else "credit_notes", line, _credit_note(fields))
        elif _NOT_OWED.search(nature):
            not_owed.append(line)
        else:
            is_day_first = reading.is_french or (fields.get("currency") or reading.currency) in _DAY_FIRST_CURRENCIES
            invoice = _invoice(fields, order_is_assumed=values.order_is_assumed and not is_day_first)
            for _ in range(2 if fields["is_repeated"] else 1):
                reading.add("supplier_bills" if is_purchase else "invoices", line, invoice)
    reading.remark_on_lines(
        "Quotes, orders and payments were left out", "Devis, commandes et paiements non comptés", not_owed
    )
    return reading


def _announces_bills(title: Row) -> bool:
    words = _REPORT_WORDS.sub("", fold(title.cells[0][:200])).split()
    return bool(words) and all(map(_PURCHASE.fullmatch, words))


def _understood(table: Table, hints: Hints, *, holds_bills: bool, holds_credits: bool) -> Table:
    """With one column for the number, one for the other party, and none whose meaning its cells deny."""
    columns = dict(table.columns)
    if holds_credits and "number" in columns:
        columns.setdefault("corrects", columns["number"])
    for meaning, wanted in (("bill_number", holds_bills), ("credit_number", holds_credits)):
        if meaning in columns and wanted:
            columns["number"] = columns[meaning]
    if "supplier" in columns and holds_bills:
        columns["client"] = columns["supplier"]
    if "paid" in columns:
        columns.setdefault(_meaning_of_paid(table), columns["paid"])
    if _holds_only_words(table, "balance"):
        # « Soldé » is yes or no.
        columns.setdefault("status", columns.pop("balance"))
    if "amount" in columns and "line_total" in hints.columns and "line_total" in columns:
        del columns["amount"]
    table = without(replace(table, columns=columns), "bill_number", "credit_number", "supplier", "paid")
    if "amount" in columns:
        table = _without_needless_figures(table)
    if not table.columns.keys() & {*INVOICE_AMOUNTS, "invoice_total"}:
        raise _no_column("amount", table)
    _refuse_twins(table, hints)
    return table


def _holds_only_words(table: Table, meaning: str) -> bool:
    filled = [cell.text for cell in table.column(meaning) if cell.text.lower() not in NOTHING]
    return bool(filled) and all(standing(text) != "unknown" and not is_amount(text) for text in filled)


def _without_needless_figures(table: Table) -> Table:
    """Beside a total, these only help to tell lines from invoices: a quantity of `2 days` must not refuse a file."""
    table = without(table, "net", "tax", "line_tax")
    for meaning in ("quantity", "unit_price"):
        if any(cell.text and not is_amount(cell.text) for cell in table.column(meaning)):
            table = without(table, meaning)
    return table


def _meaning_of_paid(table: Table) -> str:
    filled = [cell.text for cell in table.column("paid") if cell.text.lower() not in NOTHING]
    if any(map(is_date, filled)):
        return "paid_on"
    if any(is_amount(text) and text not in ("0", "1") for text in filled):
        return "amount_paid"
    return "status"


def _refuse_twins(table: Table, hints: Hints) -> None:
    keys = [header_key(spelt_out(name)) for name in table.header.cells]
    for meaning in ("amount", "balance", "to_pay"):
        index = table.columns.get(meaning)
        if index is None or meaning in hints.columns:
            continue
        for other, key in enumerate(keys):
            if key == keys[index] and any(row.cell(other) != row.cell(index) for row in table.rows):
                raise InvalidInputError(
                    f"Columns {index + 1} ({table.header.cell(index)}) and {other + 1} ({table.header.cell(other)}) "
                    f"could both be the {meaning}, and they differ. Name one with --column {meaning}=NUMBER."
                )


def _refuse_excess_balance(found: dict[int, Fields], reading: Reading) -> None:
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
        raise _no_column("client", table)
    heading = ""
    for row in table.rows:
        heading = values.headings.get(row.line, heading)
        if values.rows.get(row.line, {}).keys() & {"due", "issued"}:
            values.rows[row.line]["client"] = heading


def _no_column(meaning: str, table: Table) -> UnreadableInputError:
    return UnreadableInputError(
        f"No column names the invoices' {meaning}: name it with --column {meaning}=HEADER. {describe(table.header)}"
    )


def _remark_on_columns(table: Table, reading: Reading, *, holds_credits: bool) -> None:
    found = table.columns.keys()
    if not holds_credits and not found & {"status", "paid_on", "amount_paid", "balance", "to_pay"}:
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


def _is_credit(fields: Fields, nature: str) -> bool:
    if fields.get("amount", 0) < 0 or _CREDIT.search(nature) or _PAYMENT.match(nature):
        return True
    return fold(fields.get("status", "")) == "avoir" or (not nature and bool(_CREDIT_NUMBER.match(fields["number"])))


def _status(fields: Fields) -> str | None:
    """Some tools have one for the document and one for its payment."""
    if standing(fields.get("other_status")) in ("cancelled", "disputed") or "status" not in fields:
        return fields.get("other_status")
    return fields.get("status")


def _credit_note(fields: Fields) -> Fields:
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
        "email": fields.get("email"),
        "currency": fields.get("currency"),
    }
