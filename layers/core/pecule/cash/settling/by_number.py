"""Payments that cite the invoices they pay."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from pecule.cash.settling.bills import Debt
from pecule.cash.settling.numbers import Citation, Numbers, cites_a_number
from pecule.cash.settling.payments import Matches, Payment
from pecule.money import ZERO

# A tool and a bank date the same payment up to this far apart.
DATE_SLACK = dt.timedelta(10)
# Longer than this before an invoice, its number was another year's.
EARLIEST_DEPOSIT = dt.timedelta(90)

Share = tuple[Payment, Decimal]


def settle_by_number(payments: Sequence[Payment], debts: Sequence[Debt], first_day: dt.date, matches: Matches) -> None:
    """`first_day` is where the bank's rows start."""
    numbers = Numbers(debts)
    shares: dict[Debt, list[Share]] = defaultdict(list)
    for payment in payments:
        cited = _cited(payment, numbers.cited_in(payment.transaction.label), matches)
        payment.is_earmarked = bool(cited) or cites_a_number(payment.transaction.label)
        if len({debt.client for debt in cited}) > 1:
            for debt in cited:
                matches.suspect(payment, debt, "number")
        elif cited:
            payment.naming = payment.naming._replace(sure=cited[0].client)
            matches.parties[payment.transaction.id] = cited[0].client
            together = [*cited, *numbers.shortened_in(payment.transaction.label, cited)]
            _share_out(payment, together if _pays_exactly(payment, together) else cited, shares, matches)
    for debt, own in shares.items():
        _set_against(debt, own, first_day, matches)


def _cited(payment: Payment, citations: Sequence[Citation], matches: Matches) -> list[Debt]:
    cited = []
    for citation in citations:
        debt = citation.debt
        if payment.date < debt.start - EARLIEST_DEPOSIT or debt in cited:
            continue
        if _is_sure(citation, payment):
            cited.append(debt)
        elif citation.is_whole or citation.is_announced:
            matches.suspect(payment, debt, "number")
    return cited


def _is_sure(citation: Citation, payment: Payment) -> bool:
    """Digits alone need a second clue, and no number outweighs another client's name."""
    debt, payer = citation.debt, payment.naming.sure
    if payer and payer != debt.client:
        return False
    if citation.is_whole:
        return True
    fits_amount = payment.left in (debt.owed, debt.unseen, debt.invoice.amount)
    if citation.is_announced:
        return bool(payer) or fits_amount or (citation.is_distinct and debt.invoice.id.isdecimal())
    return citation.is_distinct and (bool(payer) or fits_amount)


def _pays_exactly(payment: Payment, debts: Sequence[Debt]) -> bool:
    return payment.left in (sum(debt.owed for debt in debts), sum(debt.invoice.amount for debt in debts))


def _share_out(payment: Payment, cited: Sequence[Debt], shares: dict[Debt, list[Share]], matches: Matches) -> None:
    """In the order cited; the last takes the rest."""
    pays_the_balances = payment.left == sum(debt.owed for debt in cited)
    left = payment.left
    for debt in cited:
        room = debt.owed
        if not pays_the_balances:
            room += debt.unseen - sum(amount for _, amount in shares[debt])
            if len(cited) > 1 and debt.unseen:
                # How much of it went to the part already recorded is a guess.
                for other in cited:
                    matches.suspect(payment, other, "number")
        amount = left if debt is cited[-1] else min(left, max(room, ZERO))
        if amount:
            shares[debt].append((payment, amount))
        left -= amount


def _set_against(debt: Debt, shares: Sequence[Share], first_day: dt.date, matches: Matches) -> None:
    """The record counts the earliest payments, up to what it says was paid. The later ones are news."""
    if not shares:
        return
    if debt.invoice.total_unknown and shares[-1][1] != debt.owed:
        # The balance may count these payments already.
        matches.suspect(shares[-1][0], debt, "number")
        for payment, amount in shares:
            matches.recognise(payment, debt, amount)
        debt.unseen = ZERO
        return
    recorded = _recorded(debt, shares)
    total = sum((amount for _, amount in shares[:recorded]), ZERO)
    if total != debt.unseen and debt.owed == sum(amount for _, amount in shares):
        recorded = 0
    elif recorded and (total != debt.unseen or (debt.start < first_day and not debt.invoice.payment_history)):
        # What the record counts may be a credit, or a payment that these rows do not show.
        matches.suspect(shares[recorded - 1][0], debt, "number")
    for payment, amount in shares[:recorded]:
        matches.recognise(payment, debt, amount)
    for payment, amount in shares[recorded:]:
        if debt.owed:
            matches.apply(payment, debt, min(amount, debt.owed), "number")
        elif debt.unseen:
            matches.recognise(payment, debt, min(amount, debt.unseen))


def _recorded(debt: Debt, shares: Sequence[Share]) -> int:
    total = ZERO
    for count, (payment, amount) in enumerate(shares):
        total += amount
        is_later = debt.paid_on is not None and payment.date > debt.paid_on + DATE_SLACK
        if total > debt.unseen or (is_later and debt.owed):
            return count
    return len(shares)
