"""Faults that users of other budgeting tools reported, each through real files."""

import datetime as dt
from decimal import Decimal
from statistics import mean

import pytest

from tests.ledger.bank_files import buckets, imported, monthly, plain_months, totals

EARNED_AND_EATEN = "2026-03-01; 2000; VIR ACME SALAIRE; {0}\n2026-03-04; -300; CB LIDL; {0}\n"


@pytest.mark.parametrize(
    "files",
    [
        [EARNED_AND_EATEN.format("A") + "2026-03-05; -500; VIR M DUPONT; A\n2026-03-06; 500; VIR DE JEAN DUPONT; B"],
        [EARNED_AND_EATEN.format("") + "2026-03-03; -500; VIR M DUPONT", "2026-03-03; 500; VIR DE JEAN DUPONT"],
        [EARNED_AND_EATEN.format("") + "2026-03-05; -500; VIREMENT EMIS\n2026-03-05; 500; VIREMENT RECU"],
        [EARNED_AND_EATEN.format("") + "2026-03-05; -500; VIR M DUPONT", "2026-03-06; 500; VIR DE JEAN DUPONT"],
        [EARNED_AND_EATEN.format("A") + "2026-03-05; -500; VIR VACANCES; A\n2026-03-05; 500; VIR VACANCES; B"],
        [EARNED_AND_EATEN.format("A") + "2026-03-05; -500; VIR SEPA; A; Virements internes"],
        [EARNED_AND_EATEN.format("A") + "2026-03-05; -500; Transfer : Joint; A"],
    ],
    ids=["one file", "two files", "no account", "files end to end", "named for its use", "one side", "YNAB"],
)
def test_own_transfer_is_neither_income_nor_spending(files):
    assert totals(imported(*files).months[0]) == (2000, 300)


@pytest.mark.parametrize(
    ("sent", "received"),
    [
        ("PRLV RELEVE CARTE 4821", "PAIEMENT RECU MERCI"),
        ("REMBOURSEMENT CARTE VISA", "REMBOURSEMENT CARTE VISA"),
        ("Card payment", "Payment received"),
        ("PRLV BANQUE ZORG", "PRLV BANQUE ZORG"),
    ],
)
def test_card_repayment_is_not_spent_twice(sent, received):
    result = imported(
        f"2026-03-02; -100; CB ZARA; Carte\n2026-03-20; -100; {sent}; Courant\n2026-03-21; 100; {received}; Carte"
    )
    assert totals(result.months[0]) == (0, 100)


PURCHASES = "2026-03-02; -60.10; CB LIDL; {0}\n2026-03-09; -39.90; CB ZARA; {0}\n"
CARD_TOTAL = "2026-03-31; -100; DEBIT MENSUEL CARTE 4821; Courant"


@pytest.mark.parametrize("account", ["Courant", "Carte"])
def test_deferred_debit_counts_once(account):
    result = imported(PURCHASES.format(account) + CARD_TOTAL)
    assert totals(result.months[0]) == (0, 100)
    assert buckets(result) == ["core", "choice", "excluded"]


def test_deferred_debit_alone_is_the_spending():
    result = imported(CARD_TOTAL)
    assert totals(result.months[0]) == (0, 100)
    assert any("export de la carte" in warning for warning in result.warnings)


def test_savings_are_not_spending():
    [month] = imported("2026-03-01; 3000; VIR SALAIRE\n2026-03-02; -2000; LOYER\n2026-03-03; -600; VIR VERS PEA").months
    assert (*totals(month), month.total_compound) == (3000, 2000, 1000)
    assert (month.category_breakdown["Épargne"], month.category_buckets["Épargne"]) == (600, "compound")


@pytest.mark.parametrize(
    ("purchase", "refund"),
    [
        ("CB ZALANDO", "AVOIR CB ZALANDO"),
        ("CB ZALANDO", "VIR ZALANDO PAYMENTS"),
        ("CB ZORG NIORT", "ZORG"),
        ("CB ZORG", "REMBOURSEMENT"),
        ("Zorg", "Zorg"),
    ],
)
def test_full_refund_is_neither_spending_nor_income(purchase, refund):
    assert totals(imported(f"2026-03-02; -200; {purchase}\n2026-03-20; 200; {refund}").months[0]) == (0, 0)


def test_refund_larger_than_the_month_leaves_the_category_negative():
    march, april = imported("2026-03-25; -200; CB ZARA\n2026-04-03; 200; AVOIR ZARA\n2026-04-09; -50; CB KIABI").months
    assert (march.category_breakdown, april.category_breakdown) == ({"Vêtements": 200}, {"Vêtements": -150})


@pytest.mark.parametrize("filed", ["Virements", "Retraits, Chq. et Vir.", "Divers", "Virements émis"])
def test_rent_filed_under_transfers_is_core_spending(filed):
    [month] = imported(f"2026-03-02; -750; VIR M MARTIN LOYER MARS; ; {filed}").months
    assert (month.total_core, month.category_breakdown) == (750, {"Logement": 750})


@pytest.mark.parametrize(
    "paydays",
    [
        ["01-30", "03-02", "03-31", "04-30"],
        ["01-30", "03-02", "04-01", "04-30"],
        ["01-02", "01-30", "03-02", "04-01"],
    ],
)
def test_slipping_pay_counts_once_a_month(paydays):
    result = imported(plain_months(4, pay=[]) + "".join(f"2026-{day}; 2000; VIR ACME SALAIRE\n" for day in paydays))
    assert [month.total_income for month in result.months] == [2000] * 4
    assert any("la paie a glissé" in warning for warning in result.warnings)


def test_month_whose_pay_slipped_past_the_file_is_not_a_month_without_income():
    result = imported(plain_months(4, pay=[]) + monthly(28, [2000] * 3, "VIR ACME SALAIRE") + "2026-04-30; -5; CB LIDL")
    assert [month.complete for month in result.months] == [True, True, True, False]


def test_twin_rows_in_a_file_given_twice():
    twins = "2026-03-02; -1.49; CB LIDL\n" * 2
    assert len(imported(twins, twins).transactions) == 2


def test_daily_rows_over_two_overlapping_files():
    days = [f"2026-03-0{day}; 0.12; INTERETS\n" for day in range(1, 8)]
    assert len(imported("".join(days[:5]), "".join(days[3:])).transactions) == 7


@pytest.mark.parametrize("days", [[10], [2, 6, 10]])
def test_open_month_is_incomplete(days):
    rows = "".join(monthly(day, [-300 / len(days)] * 2, "CB LIDL") for day in days) + "2026-03-10; -100; CB LIDL"
    months = imported(rows).months
    assert [month.complete for month in months] == [True, True, False]
    assert mean(month.total_core for month in months if month.complete) == 300


def test_fee_adds_to_the_debit_and_a_reverted_row_is_nothing():
    result = imported(
        b"Type,Product,Started Date,Completed Date,Description,Amount,Fee,Currency,State,Balance\n"
        b"CARD_PAYMENT,Current,2026-03-02 10:00:00,2026-03-02 10:00:00,Darty,-3713.36,37.13,EUR,COMPLETED,100.00\n"
        b"CARD_PAYMENT,Current,2026-03-03 10:00:00,,Zara,-40.00,0.00,EUR,REVERTED,\n"
    )
    assert totals(result.months[0]) == (0, Decimal("3750.49"))
    assert [row.line for row in result.skipped] == [3]


def test_timestamp_with_an_offset_keeps_its_date():
    result = imported("2026-03-31T23:30:00-05:00; -10; CB LIDL\n2026-04-01T00:30:00+02:00; -20; CB LIDL")
    assert [row.date for row in result.transactions] == [dt.date(2026, 3, 31), dt.date(2026, 4, 1)]
