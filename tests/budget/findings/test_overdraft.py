import datetime as dt
from decimal import Decimal

from benchmarks.sample_household import as_csv
from tests.ledger.bank_files import imported


def household(months=5, extra=()):
    """Pay on the 27th; rent and groceries take all of it."""
    usual = [(3, -800, "PRLV SEPA FONCIA LOYER"), (15, -200, "PAIEMENT CB LIDL"), (27, 1000, "VIR ACME SALAIRE")]
    rows = [(month, *row) for month in range(1, months + 1) for row in (*usual, (28, -1, "PAIEMENT CB LIDL"))]
    return sorted((dt.date(2026, month, day), Decimal(amount), label) for month, day, amount, label in (*rows, *extra))


def overdrafts(opening, rows):
    months = imported(as_csv(rows, Decimal(opening)).encode()).months
    return {month.month: found for month in months for found in month.findings if found.kind == "overdraft_risk"}


def said(finding):
    return " ".join(finding.text.split())


def test_a_comfortable_balance():
    assert overdrafts(1300, household()) == {}


def test_rent_ahead_is_more_than_the_balance():
    [(month, risk)] = overdrafts(1300, household(extra=[(5, 28, -700, "PAIEMENT CB DARTY")])).items()
    assert (month, risk.label) == (5, "Risque de découvert")
    assert "risque d’être à découvert dès le 3 juin" in risk.text


def test_an_overdraft_within_a_past_month_stays_told():
    found = overdrafts(1300, household(extra=[(2, 20, -500, "PAIEMENT CB DARTY"), (2, 27, 500, "VIR ACME PRIME")]))
    assert {month: one.amount for month, one in found.items()} == {2: 201}
    assert "7 jours sous zéro, jusqu’à −201 € le 20 février" in said(found[2])


def test_a_month_that_ends_overdrawn_points_to_free_help():
    found = overdrafts(-250, household())
    assert list(found) == [1, 2, 3, 4, 5]
    assert "est à découvert de 252 € au 28 février" in said(found[2])
    assert "34 14" in found[2].help


def test_a_card_s_balance_is_no_overdraft():
    assert overdrafts(-900, [row for row in household() if row[2].startswith("PAIEMENT CB")]) == {}
