import pytest

from tests.statements.support import amounts, movements, read, skipped, warns

FRENCH = "Date;Heure;Fuseau horaire;Nom;Type;État;Devise;Avant commission;Commission;Net;Impact sur le solde\n"
ENGLISH = "Date;Time;TimeZone;Name;Type;Status;Currency;Gross;Fee;Net;Balance Impact\n"
WISE = (
    "ID,Status,Direction,Finished on,Source fee amount,Source name,Source amount (after fees),Source currency,"
    "Target name,Target amount (after fees),Target currency\n"
)


def paypal(header, *rows):
    lines = []
    for name, kind, status, currency, amount in rows:
        lines.append(f"14/09/2026;10:00:00;CET;{name};{kind};{status};{currency};{amount};0,00;{amount};\n")
    return read(header + "".join(lines))


@pytest.mark.parametrize(
    ("header", "kinds", "pending"),
    [
        (
            FRENCH,
            "Autorisation standard|Suspension de compte pour autorisation en cours|Paiement préapprouvé"
            "|Virement bancaire sur le compte PayPal|Conversion de devise standard",
            "En attente",
        ),
        (
            ENGLISH,
            "General Authorization|Account Hold for Open Authorization|PreApproved Payment Bill User Payment"
            "|Bank Deposit to PP Account|General Currency Conversion",
            "Pending",
        ),
    ],
)
def test_a_paypal_purchase_in_dollars_is_one_payment_and_its_funding(header, kinds, pending):
    authorisation, hold, payment, funding, conversion = kinds.split("|")
    statement = paypal(
        header,
        ("Ludo", authorisation, "", "USD", "-30,00"),
        ("PayPal", hold, "", "EUR", "-27,50"),
        ("Ludo", payment, "", "USD", "-30,00"),
        ("", funding, pending, "EUR", "27,50"),
        ("", conversion, "", "EUR", "-27,50"),
        ("", conversion, "", "USD", "30,00"),
    )
    assert movements(statement) == ["2026-09-14 -27.50 Ludo", "2026-09-14 27.50 Approvisionnement PayPal"]
    assert [row.source_category for row in statement.transactions] == [(), ("Virements internes",)]
    assert {(row.account, row.account_kind) for row in statement.transactions} == {("PayPal", "wallet")}
    assert ([line for line, _ in skipped(statement)], statement.currency) == ([2, 3, 6, 7], "EUR")


def test_a_paypal_payment_from_a_foreign_balance_is_named_and_left_out():
    in_euros = ("Ludo", "Paiement mobile", "Terminé", "EUR", "-5,00")
    statement = paypal(FRENCH, in_euros, in_euros, ("Tea", "Paiement mobile", "Terminé", "GBP", "-9,00"))
    assert amounts(statement) == ["-5.00", "-5.00"]
    assert warns(statement, "en GBP écartées : 1")


@pytest.mark.parametrize(
    "cells", ["OUT,2026-09-15,n/a,Lou,12.00,EUR", "?,2026-09-15,0.30,Lou,12.00,EUR", "OUT,2026-09-15,0.30,Lou,12.00,?"]
)
def test_a_wise_row_with_an_unreadable_fee_direction_or_currency_is_named(cells):
    statement = read(
        f"{WISE}T-1,COMPLETED,IN,2026-09-14,,Morvan,90.00,EUR,Lou,90.00,EUR\nT-2,COMPLETED,{cells},Tea,12.00,EUR\n"
    )
    assert movements(statement) == ["2026-09-14 90.00 Morvan"]
    assert warns(statement, "ligne 3 est illisible")


def test_wise_counts_fees_and_the_side_that_is_the_households():
    statement = read(
        WISE + "T-1,COMPLETED,IN,2026-09-14,1.00,Morvan,99.00,USD,Lou,90.00,EUR\n"
        "T-2,COMPLETED,OUT,2026-09-15,0.30,Lou,12.00,EUR,Tea,10.00,GBP\n"
        "T-3,CANCELLED,OUT,2026-09-16,0.00,Lou,9.00,EUR,Taxi,9.00,EUR\n"
        "T-4,COMPLETED,NEUTRAL,2026-09-17,0.10,Lou,20.00,EUR,Lou,17.00,GBP\n"
    )
    assert movements(statement) == [
        "2026-09-14 90.00 Morvan",
        "2026-09-15 -12.30 Tea",
        "2026-09-17 -20.10 Conversion de EUR en GBP",
    ]


def test_wise_in_another_language_is_told_by_its_ids_and_the_order_of_its_columns():
    header = "Identifiant,Statut,Sens,Créé le,Terminé le,Montant des frais," + ",".join("ABCDEFGHIJKL")
    paid = "CARD_TRANSACTION-1,COMPLETED,OUT,2026-09-14,2026-09-15,0.30,EUR,,,Lou,12.00,EUR,Tea,10.00,GBP,0.83,,"
    assert movements(read(f"{header}\n{paid}\n")) == ["2026-09-15 -12.30 Tea"]


def test_a_column_of_fees_is_not_the_amount():
    statement = read("Date;Libellé;Montant des frais;Montant réglé\n14/09/2026;Tea;0,30;-12,30\n")
    assert amounts(statement) == ["-12.30"]
