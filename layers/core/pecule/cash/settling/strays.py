"""Receipts that name no client and that no invoice explains. Any of them may be a part of what a client owes."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from pecule.cash.settling.bills import Debt
from pecule.cash.settling.by_number import EARLIEST_DEPOSIT
from pecule.cash.settling.payments import Payment
from pecule.ledger.transactions import Transaction
from pecule.text import fold

# From this many receipts with one wording, they are the business's takings.
ROUTINE = 6
# With more unknown payers than this, the business has clients that its invoices do not list.
MAX_STRANGERS = 5
_CHEQUES_AND_TRANSFERS = (
    "cheque cheques chq chqs check checks vir virt virement remcheq transfer tfr wire ach bacs chaps neft rtgs imps "
    "upi fpi faster counter giro bgc deposit dep suspense lcr effet effets traite"
)
_TAKINGS = "especes espece esp cash gab atm cb carte card tpe stripe sumup paypal gocardless zettle square payout"
_FILLERS = (
    "remise rem depot versement vrst encaissement de du en votre faveur recu sepa inst instantane n no num ref "
    "reference acompte solde reglement paiement client bank credit cr payment payments received incoming inward in "
    "paid mobile remote branch at part on account"
)
_OTHER_INCOME = (
    "dgfip sie impot impots urssaf cpam asp hmrc irs tva vat gst tax interet interets interest pret emprunt loan "
    "apport capital subvention grant remboursement remb rembt refund cashback dividende dividend interne internal "
    "savings epargne"
)
_CHEQUE_OR_TRANSFER_WORDS = frozenset(_CHEQUES_AND_TRANSFERS.split())
_TAKINGS_WORDS = frozenset(_TAKINGS.split())
_FILLER_WORDS = frozenset(_FILLERS.split())
_OTHER_INCOME_WORDS = frozenset(_OTHER_INCOME.split())


@dataclass
class Strays:
    """Each list runs from the oldest."""

    # Cheques, cash, card and transfers from nobody. One deposit can hold several clients' money.
    nameless: list[Transaction] = field(default_factory=list)
    # From a name that no invoice has, which may be a client's manager or parent company.
    from_strangers: list[Transaction] = field(default_factory=list)

    def first_for(self, debt: Debt, since: dt.date, client_owes: Decimal) -> dt.date | None:
        """The day from which some of these receipts may have paid a part of it."""
        for amount in debt.usual_deposits:
            for day in self._days_by_amount.get(amount, []):
                if debt.start - EARLIEST_DEPOSIT <= day < debt.start and day > debt.checked_until:
                    return day
        candidates = [item for item in self.from_strangers if item.amount <= client_owes] + self.nameless[-1:]
        if any(item.date >= since and item.date > debt.checked_until for item in candidates):
            return max(since, debt.checked_until)
        return None

    @cached_property
    def _days_by_amount(self) -> dict[Decimal, list[dt.date]]:
        days = defaultdict(list)
        for item in self.nameless:
            days[item.amount].append(item.date)
        return days

    def latest_first(self) -> list[Transaction]:
        return sorted([*self.nameless, *self.from_strangers], key=lambda item: item.date, reverse=True)


def strays_among(unexplained: Sequence[Payment]) -> Strays:
    by_wording: dict[frozenset[str], list[Payment]] = defaultdict(list)
    for payment in unexplained:
        if not payment.naming.sure:
            item = payment.transaction
            by_wording[_words(f"{item.source_category[1]} {item.label}") - _FILLER_WORDS].append(payment)
    nameless, strangers = [], []
    for words, payments in by_wording.items():
        items = [payment.transaction for payment in payments]
        if words and words <= _CHEQUE_OR_TRANSFER_WORDS:
            nameless += items
        elif len(items) >= ROUTINE or words & _OTHER_INCOME_WORDS:
            continue
        elif words <= _CHEQUE_OR_TRANSFER_WORDS | _TAKINGS_WORDS:
            nameless += [item for item in items if not _is_filed_as_other_income(item)]
        else:
            strangers.append(payments)
    return Strays(sorted(nameless, key=lambda item: item.date), _from_rare(strangers))


def _from_rare(strangers: Sequence[Sequence[Payment]]) -> list[Transaction]:
    if len(strangers) > MAX_STRANGERS:
        return []
    items = []
    for payments in strangers:
        for payment in payments:
            # One that cites a number is for an invoice that the books do not hold.
            if not payment.is_earmarked and not _is_filed_as_other_income(payment.transaction):
                items.append(payment.transaction)
    return sorted(items, key=lambda item: item.date)


def _is_filed_as_other_income(item: Transaction) -> bool:
    return bool(_words(item.source_category[0]) & _OTHER_INCOME_WORDS)


def _words(text: str) -> frozenset[str]:
    return frozenset(filter(str.isalpha, fold(text).split()))
