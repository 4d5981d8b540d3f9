import datetime as dt
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pecule.ledger.counting.count import count
from pecule.ledger.transactions import Transaction
from tests.ledger.bank_files import bank_file, buckets, imported, plain_months, totals


@pytest.mark.parametrize(
    "rows",
    [
        "2026-03-02; -800; VIR M MARTIN LOYER; A\n2026-03-02; 800; VIR ACME; B",
        "2026-03-02; -800; CB ZORG; A\n2026-03-02; 800; VIR ACME; B",
        "2026-03-02; -800; VIR PAUL DURAND; A\n2026-03-02; 800; VIR MARIE PETIT; A",
        "2026-03-02; -800; VIR PAUL DURAND\n2026-03-02; 800; VIR MARIE PETIT",
        "2026-03-02; -800; VIR PAUL DURAND; A\n2026-03-12; 800; VIR MARIE PETIT; B",
    ],
)
def test_equal_amounts_are_not_always_an_own_transfer(rows):
    assert totals(imported(rows).months[0]) == (800, 800)


@pytest.mark.parametrize(
    "rows",
    [
        "2026-03-02; -500; VIR LIVRET A\n2026-03-20; 200; VIR DE LIVRET A",
        "2026-03-02; -300; VIR M DUPONT; Courant\n2026-03-02; 300; VIR M DUPONT; Livret A",
        "2026-03-02; -300; VIR LIVRET A; 111\n2026-03-02; 300; VIR LIVRET A; 222",
        "2026-03-02; -300; VIR LIVRET A; Courant\n2026-03-09; 300; VERSEMENT; Livret A",
        "2026-03-02; -500; VIR LEP; Courant\n2026-03-20; 200; VIR; Courant\n2026-03-20; -200; VIR; LEP",
    ],
)
def test_savings_count_once_and_in_both_directions(rows):
    [month] = imported(rows).months
    assert (totals(month), month.category_breakdown) == ((0, 0), {"Épargne": 300})


def test_loan_payment_is_spending_even_beside_the_loan_s_own_account():
    rows = "2026-03-05; -900; REMBOURSEMENT PRET 1234; Courant\n2026-03-05; 900; REMBOURSEMENT PRET 1234; Prêt"
    assert totals(imported(rows).months[0]) == (0, 900)


def test_current_account_at_the_caisse_d_epargne_is_not_savings():
    assert buckets(imported("2026-03-02; 900; VIR ACME; Compte Caisse d'Épargne")) == ["income"]


def test_card_total_that_starts_before_the_file_is_still_not_counted_twice():
    rows = """2026-03-02; -60; CB LIDL
        2026-03-31; -250; DEBIT MENSUEL CARTE
        2026-04-09; -40; CB ZARA
        2026-04-30; -40; DEBIT MENSUEL CARTE"""
    assert buckets(imported(rows)) == ["core", "excluded", "choice", "excluded"]


def test_another_card_s_total_is_spending():
    result = imported(plain_months(1) + "2026-01-29; -123.45; PRLV SEPA AMERICAN EXPRESS")
    assert result.months[0].total_choice == Decimal("123.45")


def test_refund_follows_the_category_that_the_bank_gave_its_purchase():
    [month] = imported("2026-03-02; -80; CB ZORG; ; Santé\n2026-03-09; 30; AVOIR ZORG").months
    assert month.category_breakdown == {"Santé": 50}


def test_pay_from_a_shop_where_one_shops_is_income():
    assert totals(imported("2026-03-02; -80; CB AUCHAN\n2026-03-27; 1500; VIR AUCHAN").months[0]) == (1500, 80)


def test_fortnightly_pay_stays_where_it_fell():
    days = [dt.date(2026, 1, 2) + dt.timedelta(14 * step) for step in range(12)]
    result = imported("".join(f"{day}; 1000; VIR ACME SALAIRE\n" for day in days))
    assert [row.month for row in result.transactions] == [f"{day:%Y-%m}" for day in days]


LABELS = ["VIR", "VIR LIVRET A", "CB ZARA", "AVOIR ZARA", "SALAIRE", "RELEVE CARTE", "ZORG", ""]
TRANSACTIONS = st.builds(
    Transaction,
    st.dates(dt.date(2026, 1, 25), dt.date(2026, 3, 5)) | st.dates(),
    st.sampled_from([-500, -100, 0, 100, 500]).map(Decimal),
    st.sampled_from(LABELS) | st.text(max_size=20),
    st.sampled_from(["", "Courant", "Livret A"]),
)


@given(st.lists(TRANSACTIONS, max_size=25))
def test_every_transaction_is_counted_once_and_money_out_is_never_income(transactions):
    entries = count(transactions)
    assert sorted(id(entry.transaction) for entry in entries) == sorted(map(id, transactions))
    assert all(entry.amount > 0 for entry in entries if entry.bucket == "income")


@pytest.mark.parametrize("title", ["Titulaire : M. Jean Dupont", "MONSIEUR DUPONT JEAN", "M OU MME JEAN DUPONT"])
def test_a_transfer_in_the_holder_s_name_alone_is_to_oneself(title):
    rows = """2026-03-02; -500; VIR SEPA M JEAN DUPONT
        2026-03-09; 120; VIR DE DUPONT JEAN REF 12
        2026-03-10; -70; VIR MARIE DUPONT
        2026-03-11; -800; VIR JEAN DUPONT MOTIF LOYER
        2026-03-12; 900; VIR JEAN DUPONT ACME
        2026-03-13; -20; CB JEAN DUPONT"""
    result = imported(f"{title}\n".encode() + bank_file(rows))
    assert buckets(result) == ["excluded", "excluded", "choice", "core", "income", "choice"]


@pytest.mark.parametrize(
    "files",
    [
        ["2026-03-01; 2000; Salary\n2026-03-20; -500; To B", "2026-03-20; 500; From A"],
        ["2026-03-01; 2000; Salary\n2026-03-20; -500; Transfer out\n2026-03-20; 500; Transfer in"],
    ],
)
def test_own_transfer_in_files_that_name_no_account(files):
    assert totals(imported(*files).months[0]) == (2000, 0)


@pytest.mark.parametrize("thanks", ["PRELEVEMENT AUTOMATIQUE ENREGISTRE-MERCI", "PRELEVEMENT AUTOMATIQUE"])
def test_a_card_repayment_that_only_one_side_names(thanks):
    rows = f"""2026-03-03; -100; FNAC; Carte
        2026-03-25; -100; PRLV SEPA AMERICAN EXPRESS; Courant
        2026-03-25; 100; {thanks}; Carte"""
    assert buckets(imported(rows)) == ["choice", "excluded", "excluded"]


@pytest.mark.parametrize("label", ["TOTAL ACHATS CB", "CARTE DEPENSES (relevé au 25/03)", "PRELEVEMENT CARTE VISA"])
def test_a_card_s_total_under_other_names(label):
    rows = f"2026-03-13; -60; CB FNAC\n2026-03-15; -40; CB LIDL\n2026-03-31; -100; {label}"
    assert buckets(imported(rows)) == ["choice", "core", "excluded"]
