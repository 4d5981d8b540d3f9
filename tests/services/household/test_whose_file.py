"""Files that name no account, from households with several at one bank."""

from decimal import Decimal

import pytest

from pecule.ledger.reconciling.likeness import name_from_file
from pecule.services.household.importing.imports import add_files, import_statements
from pecule.services.household.importing.typed_balance import add_typed_balance
from pecule.services.household.keeping.ledger import open_ledger
from pecule.statements.bank.options import ReadOptions
from tests.ledger.bank_files import bank_file, imported, monthly
from tests.services.household.stores import accounts, add, entries, month_rows, said


def spouse(month, employer, cents, account=""):
    """Both have the same baker, telephone and bank fee."""
    rows = [
        (2, "-2.50", "COTISATION CARTE"),
        (8, "-19.99", "PRLV SEPA FREE MOBILE"),
        *((day, "-1.30", "CB BOULANGERIE DU PORT") for day in (4, 9, 16, 22)),
        *((day, f"-{day + month}.{cents}", "CB LIDL") for day in (6, 13, 28)),
        (26, f"2000.{cents}", f"VIR {employer} SALAIRE"),
    ]
    return "".join(f"2026-{month:02}-{day:02}; {amount}; {label}; {account}\n" for day, amount, label in rows)


def exported(*files):
    return import_statements([("export.csv", bank_file(file)) for file in files], ReadOptions())


def accounts_of(result, word):
    return {row.account for row in result.transactions if word in row.label}


@pytest.mark.parametrize("account", ["", "Compte courant"])
def test_spouses_with_the_same_habits_lose_no_row(account):
    result = exported(spouse(3, "ACME", 11, account), spouse(3, "HOPITAL", 22, account))
    assert len(result.transactions) == 20


def test_each_month_goes_to_the_spouse_whose_pay_it_holds():
    files = [spouse(month, *who) for month in range(3, 9) for who in (("ACME", 11), ("HOPITAL", 22))]
    result = exported(*files)
    assert len(result.transactions) == 120
    assert len(accounts_of(result, "ACME")) == len(accounts_of(result, "HOPITAL")) == 1
    assert accounts_of(result, "ACME") != accounts_of(result, "HOPITAL")


def test_a_single_row_amid_another_files_days_is_another_accounts():
    result = exported(
        spouse(3, "ACME", 11), spouse(4, "ACME", 11), "2026-03-10; 150; VERSEMENT", "2026-04-10; 150; VERSEMENT"
    )
    assert len(accounts_of(result, "VERSEMENT")) == 1
    assert accounts_of(result, "VERSEMENT").isdisjoint(accounts_of(result, "LIDL"))


def test_a_row_booked_late_does_not_make_a_second_account():
    march = spouse(3, "ACME", 11) + "2026-03-30; -7; CB UGC\n2026-03-31; -8; CB ZARA"
    result = exported(march, "2026-03-29; -41; CB FNAC\n" + spouse(4, "ACME", 11))
    assert len({row.account for row in result.transactions}) == 1
    assert [month.complete for month in result.months] == [True, True]


def with_balance(number, rows, balance=0):
    lines = ["Date;Montant;Libellé;Compte;Solde"]
    for day, amount, label in sorted(rows):
        balance += amount
        lines.append(f"2026-{day};{amount};{label};{number};{balance}")
    return "\n".join(lines).encode()


def life(*months):
    rows = [("01", -800, "PRLV SEPA FONCIA LOYER"), ("27", 2000, "VIR ACME SALAIRE")]
    rows += [(day, -50, "CB LIDL") for day in ("07", "14", "21", "28")]
    return [(f"{month:02}-{day}", amount, label) for month in months for day, amount, label in rows]


@pytest.mark.parametrize(("left", "incomplete"), [(0, []), (300, [4, 5, 6, 7])])
def test_a_change_of_bank_leaves_no_month_incomplete_once_the_old_account_is_empty(left, incomplete):
    last = 3500 - left
    old = [*life(1, 2, 3, 4), ("04-22", -500, "VIR M MOREL"), ("05-19", -last, "VIR M MOREL")]
    new = [*life(5, 6, 7, 8), ("04-22", 500, "VIR M MOREL"), ("05-19", last, "VIR M MOREL")]
    result = imported(with_balance("11111111", old), with_balance("22222222", new))
    assert [month.month for month in result.months if not month.complete] == incomplete


def test_a_daily_toll_counts_once_when_another_format_dates_it_two_days_earlier():
    rows = [(day, "-2.10", "COFIROUTE") for day in range(3, 29)] + [(6, "-31", "LIDL"), (15, "-42", "FNAC")]
    table = "".join(f"2026-03-{day:02}; {amount}; CB {label}\n" for day, amount, label in rows)
    qif = "".join(f"D{day - 2:02}/03/2026\nT{amount}\nPCB {label}\n^\n" for day, amount, label in rows)
    assert len(imported(table, f"!Type:Bank\n{qif}".encode()).transactions) == len(rows)


def test_a_short_overlap_between_two_formats_is_one_account_though_its_edges_differ():
    def rows(first, last):
        return [(day, f"-{day}.50") for day in range(first, last + 1)]

    table = "".join(f"2026-03-{day:02}; {amount}; CB LIDL\n" for day, amount in rows(1, 18))
    qif = "".join(f"D{day - 3:02}/03/2026\nT{amount}\nPCB LIDL\n^\n" for day, amount in rows(14, 30))
    result = imported(table, f"!Type:Bank\n{qif}".encode())
    assert len(result.transactions) == 30
    assert len({row.account for row in result.transactions}) == 1


def test_a_wallet_is_not_the_account_that_pays_for_it():
    purchases = [(3, "-11.10"), (10, "-22.20"), (17, "-33.30")]
    wallet = "Date,Heure,Fuseau horaire,Nom,Type,État,Devise,Brut,Frais,Net,Numéro de transaction\n"
    bank = spouse(3, "ACME", 11)
    for day, amount in purchases:
        wallet += (
            f"{day + 10}/03/2026,10:00:00,CET,Steam,Paiement Express Checkout,Terminé,EUR,{amount},0,{amount},9X{day}\n"
        )
        bank += f"2026-03-{day + 11}; {amount}; PRLV SEPA PAYPAL STEAM\n"
    result = imported(bank, wallet.encode())
    assert [row.bucket for row in result.transactions if "PAYPAL" in row.label] == ["excluded"] * 3
    assert len(result.transactions) == 16


def test_a_file_imported_again_to_name_its_account_adds_no_row(local):
    for account in (None, "Anne"):
        result = add_files(
            local, "moi", [("export.csv", bank_file(spouse(3, "ACME", 11)))], ReadOptions(), account=account
        )
    assert (result.added, result.already_known) == (0, 10)
    assert [account.name for account in open_ledger(local, "moi").accounts] == ["Anne"]


def test_one_file_given_to_two_accounts_is_named(local):
    for account in ("Anne", "Marc"):
        result = add_files(
            local, "moi", [("export.csv", bank_file(spouse(3, "ACME", 11)))], ReadOptions(), account=account
        )
    assert any("Anne" in warning and "comptent deux fois" in warning for warning in result.warnings)


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("export_crédit_mutuel_du_2026-03.csv", "Crédit mutuel"),
        ("Livret A de Léa mars 2026 (2).csv", "Livret A de Léa"),
        ("export_01_11_2026_a_30_11_2026.csv", "Compte"),
        ("livret_A_2026-01_à_2026-03.csv", "Livret A"),
        ("E2851234.xls", "Compte"),
        ("CA20260731_1200.csv", "CA"),
        ("n26-csv-transactions.csv", "N26"),
        ("HistoriqueOperations_du_01_03_2026_au_20_04_2026.csv", "Compte"),
    ],
)
def test_an_unnamed_account_is_called_by_what_its_files_name_says(file, name):
    assert name_from_file(file) == name


@pytest.mark.parametrize(
    ("written", "name"),
    [("12345678901", "Compte 12345678901"), ("Valeur actuelle", "Compte courant"), ("Joint 1234", "Joint 1234")],
)
def test_an_account_has_a_readable_name_whatever_its_file_calls_it(local, written, name):
    add(local, month_rows(3, written))
    assert [account.name for account in accounts(local)] == [name]


def test_an_account_is_still_told_by_its_number_alone(local):
    add(local, month_rows(3, "12345678901"))
    add(local, month_rows(4), account="12345678901")
    assert [account.name for account in accounts(local)] == ["Compte 12345678901"]


def test_a_file_under_the_banks_own_name_follows_its_pay(local):
    add(local, ("paul.csv", spouse(3, "ACME", 11)), ("export.csv", spouse(3, "HOPITAL", 22)))
    result = add(local, ("export (2).csv", spouse(4, "ACME", 11)))
    assert accounts_of(result, "ACME") == {"Paul"}


def test_months_of_savings_do_not_run_into_a_current_account_that_starts_as_they_end(local):
    add(local, ("export (1).csv", monthly(5, [50] * 5, "VERSEMENT")), month_rows(5))
    assert len(accounts(local)) == 2


SAVED = monthly(15, [50] * 5, "VERSEMENT")


@pytest.mark.parametrize(
    ("first", "second", "rows", "is_doubted"),
    [
        ("livret-lea.csv", "livret-tom.csv", 10, False),
        ("Livret A.csv", "LDDS.csv", 10, False),
        ("livret.csv", "livret-lea.csv", 5, False),
        ("livret.csv", "epargne.csv", 5, False),
        ("livret mai.csv", "livret juin (1).csv", 5, False),
        ("lea.csv", "tom.csv", 5, True),
    ],
)
def test_equal_savings_rows_are_two_accounts_when_the_files_names_say_so(local, first, second, rows, is_doubted):
    add(local, (first, SAVED))
    result = add(local, (second, SAVED))
    assert len(entries(local)) == rows
    assert said(result, "pris pour un même compte") == is_doubted


def test_twin_savings_accounts_stay_apart_month_by_month(local):
    for month in (3, 4, 5):
        for child in ("lea", "tom"):
            add(local, (f"livret-{child}-{month}.csv", monthly(15, [50], "VERSEMENT", first=month)))
    assert len(entries(local)) == 6
    assert [len(account.sources) for account in accounts(local)] == [3, 3]


def test_a_short_file_given_again_under_another_name_is_named(local):
    add(local, SAVED, account="Léa")
    assert said(add(local, SAVED, account="Tom"), "compte maintenant dans « Tom » et dans « Léa »")


def test_an_older_file_of_a_second_account_does_not_take_the_firsts_name(local):
    assert accounts_of(add(local, spouse(4, "ACME", 11)), "ACME") == {"Compte"}
    result = add(local, spouse(3, "HOPITAL", 22) + spouse(4, "HOPITAL", 22))
    assert accounts_of(result, "HOPITAL") == {"Compte (2)"}


def test_a_typed_balance_does_not_keep_a_numbered_file_from_its_account(local):
    add(local, spouse(3, "ACME", 11))
    add_typed_balance(local, "moi", accounts(local)[0], Decimal(500))
    add(local, spouse(4, "ACME", 11, "12345678901"))
    assert [account.name for account in accounts(local)] == ["Compte"]


def test_typed_balances_cast_no_doubt_on_whose_files_they_follow(local):
    add(local, spouse(3, "ACME", 11), spouse(3, "HOPITAL", 22))
    for account, amount in zip(accounts(local), (500, 900), strict=True):
        add_typed_balance(local, "moi", account, Decimal(amount))
    result = add(local, spouse(4, "ACME", 11), spouse(4, "HOPITAL", 22))
    assert len(accounts(local)) == 2
    assert not said(result, "rien ne prouve")


def test_a_typed_balance_amid_a_later_files_days_leaves_one_account(local):
    add(local, spouse(3, "ACME", 11))
    add_typed_balance(local, "moi", accounts(local)[0], Decimal(500))
    add(local, spouse(3, "ACME", 11) + spouse(4, "ACME", 11))
    [account] = accounts(local)
    ledger = open_ledger(local, "moi")
    assert (len(entries(local)), ledger.balance(account).amount, ledger.warnings()) == (20, Decimal("2413.09"), [])
