"""The category of one transaction: the user's rules, then the bank's category, then the merchant table."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from pecule.ledger.categories import (
    BORROWED,
    CARD_REPAYMENTS,
    CASH,
    HEALTH,
    INCOME,
    INSURANCE,
    LOANS,
    OWN_TRANSFERS,
    SAVINGS,
    TAXES,
    TELECOM,
    UNKNOWN,
    UTILITIES,
    Category,
)
from pecule.ledger.categorising.bank_categories import Opinion, bank_opinion
from pecule.ledger.categorising.labels import Wording, read_label
from pecule.ledger.categorising.merchants import terms_in
from pecule.ledger.categorising.risks import (
    LARGEST_UNMARKED_REFUND,
    risk_of_bank_category,
    risk_of_category,
    risk_of_rivals,
    risk_of_term,
)
from pecule.ledger.categorising.rules import NO_RULES, Rules
from pecule.ledger.categorising.table import Term
from pecule.ledger.entries import Basis, Entry
from pecule.ledger.transactions import Transaction
from pecule.periods import Month

# These repay their customers by transfer, and also employ people: a larger transfer is pay.
REFUNDING = (HEALTH, INSURANCE, UTILITIES, TELECOM, TAXES)

# The payee that YNAB and Actual give a transfer within the budget.
_TO_OWN_ACCOUNT = re.compile(r"Transfer : ")


class _Verdict(NamedTuple):
    category: Category
    basis: Basis
    wording: Wording
    brand: str | None
    trade: str
    risk: int


def categorise(row: Transaction, rules: Rules = NO_RULES, corrected: Category | None = None) -> Entry:
    """What the row says by itself. An `unknown` one gets its risk later, from the rows around it."""
    verdict = _verdict(row.label, row.amount, row.source_category, on_card=row.account_kind == "card")
    category, basis, wording, brand, trade, risk = verdict
    if corrected:
        category, basis, risk = corrected, "correction", 0
    elif ruled := rules.category_of(row.label, money_in=row.amount > 0):
        category, basis, risk = ruled, "rule", 0
    return Entry(row, category, basis, Month.of(row.date), wording, brand, trade, risk)


# A ledger is counted in overlapping windows, so each row comes here several times.
@lru_cache(maxsize=1 << 15)
def _verdict(label: str, amount: Decimal, filed: tuple[str, ...], *, on_card: bool) -> _Verdict:
    wording = read_label(label)
    money_in = amount > 0
    read_as = wording
    # A card's own export does not say « carte » on each row.
    if on_card and wording.channel == "other" and not money_in:
        read_as = replace(wording, channel="card")
    terms = terms_in(read_as)
    term = _likeliest(terms, money_in=money_in)
    bank = bank_opinion(filed, money_in=money_in)
    if _TO_OWN_ACCOUNT.match(label):
        bank = Opinion(OWN_TRANSFERS, vague=False)
    if money_in:
        category, basis = _of_money_in(amount, wording, term, bank)
    else:
        category, basis = _of_money_out(wording, term, bank)
    if basis == "merchant" and term and term.is_weak:
        basis = "guess"
    risk = 0
    if basis == "bank":
        risk = risk_of_bank_category(category, term, vague=bank.vague, money_in=money_in)
    elif term and basis != "unknown":
        risk = max(risk_of_term(term, amount, wording), risk_of_rivals(term, terms, read_as))
    risk = max(risk, risk_of_category(category, amount, wording))
    brand = next((found.brand for found in terms if found.brand), None)
    trade = term.trade if term else ""
    return _Verdict(category, basis, wording, brand, trade, risk)


def _likeliest(terms: tuple[Term, ...], *, money_in: bool) -> Term | None:
    """« Salaire » settles money in, and says nothing of money out."""
    earned = [term for term in terms if term.category is INCOME and money_in]
    return next(iter(earned or [term for term in terms if term.category is not INCOME]), None)


def _of_money_out(wording: Wording, term: Term | None, bank: Opinion) -> tuple[Category, Basis]:
    labelled = _labelled(wording, term)
    # A weak word is worth less than even a vague category.
    outranks = bank.vague and term is not None and term.kind != "hints"
    if bank.category and not (labelled and (outranks or _refines(labelled, bank.category))):
        return bank.category, "bank"
    return (labelled, "merchant") if labelled else (UNKNOWN, "unknown")


def _of_money_in(amount: Decimal, wording: Wording, term: Term | None, bank: Opinion) -> tuple[Category, Basis]:
    """Money in is income, unless it comes back from a merchant, from savings or from a lender."""
    # A friend's note says what is paid back, and a weak word says nothing of a payer.
    if term and term.kind in ("hints", "motive") and wording.channel != "card" and term.category.bucket != "excluded":
        term = None
    labelled = _labelled(wording, term)
    if bank.category and not bank.vague and not _refines(labelled, bank.category):
        return _incoming(bank.category), "bank"
    refunded = bank.refund or wording.says("refund") or wording.channel in ("card", "direct_debit")
    if term and labelled:
        # A loan's own account shows each repayment as money in; only a rejected debit really comes back.
        if refunded and labelled is not CASH and (labelled is not LOANS or wording.channel == "direct_debit"):
            return labelled, "merchant"
        if labelled.bucket not in ("core", "choice") or labelled in (LOANS, CASH) or _repays(term, amount, wording):
            return _incoming(labelled), "merchant"
    if bank.category and bank.category is not INCOME:
        return _incoming(bank.category), "bank"
    return (UNKNOWN if refunded else INCOME), "unknown"


def _labelled(wording: Wording, term: Term | None) -> Category | None:
    if term is None:
        return None
    return term.by_direct_debit if term.by_direct_debit and wording.channel == "direct_debit" else term.category


def _refines(labelled: Category | None, filed: Category) -> bool:
    """Banks file savings and card statements under own transfers, and a card statement under loans."""
    return labelled is CARD_REPAYMENTS or (labelled is SAVINGS and filed is OWN_TRANSFERS)


def _repays(term: Term, amount: Decimal, wording: Wording) -> bool:
    if term.trade in ("health_cover", "social_security"):
        return True
    by_shop = wording.channel == "other" and term.brand is not None
    return amount <= LARGEST_UNMARKED_REFUND and (term.category in REFUNDING or by_shop)


def _incoming(category: Category) -> Category:
    if category is LOANS:
        return BORROWED
    return INCOME if category is CASH else category
