"""Invented accounts to print."""

import datetime as dt
from decimal import Decimal

from tests.statements.bank.pdf.paper import Account, Row

LABELS = [
    ("CB BIOCOOP NANTES",),
    ("TOTAL",),
    ("SOLDE",),
    ("VIR SEPA ATELIER MORVAN", "SOLDE DE TOUT COMPTE"),
    ("CARTE 12/03 LUDO 19,99 USD", "14/03 COMMISSION 0,45"),
    ("PRLV SEPA EAU DE NANTES", "SOLDE AU 30/11/2025 45,10", "TOTAL"),
    ("ÉCHÉANCE PRÊT 0042", "DATE DEBIT CREDIT DIFFERE 3", "CAPITAL DU 12 345,67"),
    ("CHEQUE 0001234",),
]


def random_account(rng, count, opened=dt.date(2025, 12, 15), days=31, opening=None):
    """By default its month runs over New Year."""
    dates = sorted(opened + dt.timedelta(rng.randint(1, days)) for _ in range(count))
    rows = []
    for date in dates:
        cents = rng.choice([1, -1, -1]) * rng.randint(1, rng.choice([999, 99_999, 2_999_999]))
        rows.append(Row(date, Decimal(cents).scaleb(-2), rng.choice(LABELS)))
    if opening is None:
        opening = Decimal(rng.randint(-200_000, 200_000)).scaleb(-2)
    return Account(opened, opened + dt.timedelta(days), opening, tuple(rows))
