"""Which way a row's money goes."""

import pytest

from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.read import read_statement
from tests.statements.support import amounts, movements, read, warns

HEADER = "Date;Libellé;Montant\n"
TWO_SIDES = "Date;Libellé;Débit;Crédit\n"


def test_debits_of_both_signs_are_money_out_with_a_warning():
    statement = read(TWO_SIDES + "14/09/2026;A;-1,00;\n15/09/2026;B;2,00;\n")
    assert amounts(statement) == ["-1.00", "-2.00"]
    assert warns(statement, "mêle")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TWO_SIDES + "14/09/2026;A;5;-\n15/09/2026;B;;-20\n", ["-5.00", "20.00"]),
        (TWO_SIDES + "14/09/2026;A;;20\n15/09/2026;B;;-20\n", ["20.00", "-20.00"]),
        ("Date;Libellé;Sorties;Gains\n14/09/2026;A;5;\n15/09/2026;B;;20\n", ["-5.00", "20.00"]),
        ("Date;Libellé;Type;Montant\n14/09/2026;A;Dépense;5\n15/09/2026;B;Revenu;20\n", ["-5.00", "20.00"]),
        ("Date;Libellé;Sens;Montant\n14/09/2026;A;D;-5\n15/09/2026;B;C;20\n", ["-5.00", "20.00"]),
        ("Date;Libellé;Montant;\n;;Débit;Crédit\n14/09/2026;A;5;\n15/09/2026;B;;20\n", ["-5.00", "20.00"]),
        ("Date;Libellé;Montant débité;Montant crédité\n14/09/2026;A;5;\n15/09/2026;B;;20\n", ["-5.00", "20.00"]),
        ("Date;LibellÃ©;CrÃ©dit;DÃ©bit\n14/09/2026;A;;5\n", ["-5.00"]),
        ("Date;Libell\ufffd;D\ufffdbit;Cr\ufffddit\n14/09/2026;A;5;\n", ["-5.00"]),
        ("Date;Libellé;Montant;Carte de crédit;Date de débit\n14/09/2026;A;-5;Visa;30/09/2026\n", ["-5.00"]),
        ("14/09/2026;A;5,00;D\n15/09/2026;B;20,00;C\n", ["-5.00", "20.00"]),
        ("Date;Valeur;Libellé;Montant du mouvement\n14/09/2026;15/09/2026;A;-5\n", ["-5.00"]),
    ],
)
def test_direction(text, expected):
    assert amounts(read(text)) == expected


def test_a_card_that_writes_purchases_as_positive_is_turned_round():
    statement = read(HEADER + "14/09/2026;A;5\n15/09/2026;B;6\n16/09/2026;PAYMENT RECEIVED - THANK YOU;-11\n")
    assert amounts(statement) == ["-5.00", "-6.00", "11.00"]
    assert warns(statement, "inversés")


@pytest.mark.parametrize(
    ("name", "title", "label", "is_doubtful"),
    [
        ("export.csv", "Livret A n° 12345678901\n", "INTERETS", False),
        ("livret_a.csv", "", "VIR VERS LIVRET A", False),
        ("livret_a.csv", "", "RETRAIT", True),
        ("livret_a.csv", "", "VIR VERS COMPTE JOINT", True),
        ("epargne.csv", "Compte courant n° 12345678901\n", "LIDL", True),
        ("caisse_epargne.csv", "", "LIDL", True),
    ],
)
def test_a_savings_account_may_hold_deposits_only(name, title, label, is_doubtful):
    text = f"{title}{HEADER}14/09/2026;VERSEMENT;50,00\n15/09/2026;{label};6,00\n"
    assert warns(read_statement(text.encode(), name, ReadOptions()), "sont positifs") == is_doubtful


def test_amounts_that_are_all_positive_warn_and_the_advised_option_mends_them():
    text = HEADER + "14/09/2026;A;5\n15/09/2026;B;6\n"
    assert warns(read(text), "--debit-column 3")
    assert amounts(read(text + "16/09/2026;C;-2\n", debit_column=3)) == ["-5.00", "-6.00", "2.00"]


@pytest.mark.parametrize(
    "words", ["OUT/IN", "D/C", "Withdrawal/Deposit", "Outgoing/Incoming", "Retrait/Dépôt", "Envoyé/Reçu", "DBIT/CRDT"]
)
@pytest.mark.parametrize("name", ["Sens", "Type", "Mouvement"])
def test_a_direction_in_any_column_and_wording(name, words):
    out, into = words.split("/")
    statement = read(f"Date;Libellé;{name};Montant\n14/09/2026;A;{out};5\n15/09/2026;B;{into};20\n")
    assert movements(statement) == ["2026-09-14 -5.00 A", "2026-09-15 20.00 B"]


def test_two_minus_signs_undo_a_debit():
    assert amounts(read(HEADER + "14/09/2026;A;-7,00\n15/09/2026;B;--7,00\n")) == ["-7.00", "7.00"]


@pytest.mark.parametrize(("usual", "odd"), [("", "-"), ("-", "")])
@pytest.mark.parametrize(("label", "warned"), [("AVOIR CB", False), ("CB", True)])
def test_the_odd_sign_in_a_debit_column_is_a_refund(usual, odd, label, warned):
    statement = read(TWO_SIDES + f"14/09/2026;A;{usual}5;\n" * 3 + f"15/09/2026;{label};{odd}2;\n")
    assert (amounts(statement), warns(statement, "avoirs")) == (["-5.00"] * 3 + ["2.00"], warned)


@pytest.mark.parametrize("names", ["gross,fee,net,reporting_category", "Amount,Fee,Net,Type"])
@pytest.mark.parametrize("count", [1, 2])
def test_a_payment_services_charge_is_a_sale(names, count):
    rows = ["2026-09-14,Facture,120.00,2.05,117.95,charge\n", "2026-09-15,Facture,-30.00,0.00,-30.00,refund\n"]
    statement = read(f"date,description,{names}\n" + "".join(rows[:count]))
    assert amounts(statement) == ["117.95", "-30.00"][:count]


def test_types_that_overrule_the_signs_are_said_to():
    statement = read("Date,Description,Amount,Type\n2026-09-14,A,12.00,Charge\n2026-09-15,B,-3.00,Refund\n")
    assert amounts(statement) == ["-12.00", "3.00"]
    assert warns(statement, "déduit de son type")
