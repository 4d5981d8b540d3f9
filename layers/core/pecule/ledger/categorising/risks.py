"""The chance, in percent, that a category read from one row is in the wrong bucket. These are estimates."""

from decimal import Decimal

from pecule.ledger.categories import CASH, DINING, GROCERIES, HEALTH, LOANS, Category
from pecule.ledger.categorising.labels import Wording
from pecule.ledger.categorising.table import Term

LARGEST_UNMARKED_REFUND = Decimal(400)
LARGEST_TREAT = Decimal(50)
LARGEST_LOCAL_FARE = Decimal(35)


def risk_of_term(term: Term, amount: Decimal, wording: Wording) -> int:
    if term.kind == "hints":
        # A « comptoir » may sell cheese.
        if term.category is DINING and has_odd_cents(amount):
            return 35
        # Most small unknown shops sell wants, so a hint that way has the odds with it.
        return 15 if term.category.bucket == "choice" and -amount < 2 * LARGEST_TREAT else 25
    if term.kind == "motive":
        # « Repas » on a large transfer may be a childminder's allowance, and « garage » a rent.
        return 15 if -amount < LARGEST_TREAT else 25
    if term.kind == "mended":
        return 10
    # Shops are paid by card. On a large transfer, « travaux » may be a repair, and « Picard » a landlord.
    is_of_a_shop = term.category.bucket == "choice" or term.category is GROCERIES
    is_unusual = wording.channel == "transfer" or (wording.channel == "direct_debit" and not term.brand)
    if is_of_a_shop and is_unusual and -amount >= 2 * LARGEST_TREAT:
        return 25
    # A train ticket takes one to work, or on holiday.
    if term.trade == "intercity" and wording.channel != "direct_debit" and -amount > LARGEST_LOCAL_FARE:
        return 35
    # A lender paid by card is a purchase in a few instalments, of anything at all.
    if term.category is LOANS and wording.channel == "card":
        return 25
    return 15 if term.trade in ("basic_clothes", "canteen") else 0


def risk_of_rivals(term: Term, terms: tuple[Term, ...], wording: Wording) -> int:
    """A purchase whose label names both a need and a want."""
    if wording.channel != "card":
        return 0
    buckets = {other.category.bucket for other in (term, *terms) if not other.is_weak and other.kind != "sidelines"}
    return 15 if buckets >= {"core", "choice"} else 0


def has_odd_cents(amount: Decimal) -> bool:
    """Goods by weight and fuel end in any digit. A menu's prices end in 0, and a shelf's in 9."""
    return abs(amount) * 100 % 10 not in (0, 9)


def risk_of_bank_category(filed: Category, term: Term | None, *, vague: bool, money_in: bool) -> int:
    if term and not term.is_weak and not money_in and term.category.bucket != filed.bucket:
        return 30
    return 15 if vague else 0


def risk_of_category(category: Category, amount: Decimal, wording: Wording) -> int:
    # Cash buys food as well as fun, and nothing tells which.
    if category is CASH:
        return 40
    # Social security pays sick leave as it repays a dentist.
    if category is HEALTH and amount > LARGEST_UNMARKED_REFUND and not wording.says("refund"):
        return 40
    return 0
