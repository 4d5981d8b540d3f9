"""Ordinary uses in which a row could count twice, or not at all."""

import datetime as dt
from decimal import Decimal

import pytest

from pecule.errors import InvalidInputError
from pecule.ledger.keeping.said import SplitPart
from pecule.services.household.importing.history import undo_import
from pecule.services.household.importing.imports import add_files
from pecule.services.household.keeping.corrections import correct, split
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.household.keeping.transactions import TransactionFilter, as_csv, list_transactions
from pecule.statements.bank.options import ReadOptions
from tests.ledger.bank_files import bank_file, imported
from tests.services.household.stores import accounts, add, entries, month_rows, said


def amounts(result):
    return sorted(Decimal(str(row.amount)) for row in result.transactions)


def qif(rows):
    lines = (f"D{day:%d/%m/%Y}\nT{amount}\nP{label}\n^\n" for day, amount, label in rows)
    return ("!Type:Bank\n" + "".join(lines)).encode()


def table(rows):
    return "".join(f"{day}; {amount}; {label}\n" for day, amount, label in rows)


@pytest.mark.parametrize("lags", [(2,), (-2,), (1, 2, 3), (-1, -3, -2)])
def test_a_daily_coffee_counts_once_in_two_formats_that_overlap_in_part(lags):
    days = [dt.date(2026, 3, 10) + dt.timedelta(step) for step in range(80)]
    rows = [(day, "-2.40", "CB STARBUCKS") for day in days]
    rows += [(day, f"-{20 + step}.10", "CB LIDL") for step, day in enumerate(days[::2])]
    moved = [(day + dt.timedelta(lags[day.toordinal() % len(lags)]), *rest) for day, *rest in rows]
    result = imported(table(row for row in rows if row[0] <= days[50]), qif(row for row in moved if row[0] >= days[25]))
    assert len(result.transactions) == len(rows)


def savings(balance, months):
    lines = [f"2026-{month:02}-15;50;VIR DE COMPTE COURANT;{balance + 50 * month}" for month in months]
    return "\n".join(["Date;Montant;Libellé;Solde", *lines]).encode()


def test_savings_accounts_with_the_same_rows_are_told_apart_by_their_balances():
    result = imported(*(savings(balance, months) for balance in (100, 700) for months in ((1, 2, 3, 4), (3, 4, 5))))
    assert len(result.transactions) == 10
    assert len({row.account for row in result.transactions}) == 2


def test_an_account_that_changes_its_number_counts_the_days_in_common_once():
    result = imported(month_rows(3, "111222333", days=(1, 20)), month_rows(3, "999888777", days=(10, 31)))
    assert amounts(result) == amounts(imported(month_rows(3)))


def test_a_whole_export_joins_those_of_its_debits_and_its_credits():
    lines = "".join(month_rows(month) for month in (3, 4, 5)).splitlines()
    debits, credits = ("\n".join(line for line in lines if ("ACME" in line) == is_pay) for is_pay in (False, True))
    result = imported(debits, credits, "\n".join(lines))
    assert len(result.transactions) == len(lines)
    assert not said(result, "Compte «")


def test_a_pending_payment_takes_the_amount_of_the_later_download():
    earlier = month_rows(3, days=(4, 14)) + "2026-03-13; -120; CB ESSO"
    result = imported(earlier, month_rows(3) + "2026-03-13; -54.30; CB ESSO")
    assert [row.amount for row in result.transactions if "ESSO" in row.label] == [Decimal("-54.30")]


@pytest.mark.parametrize("first_day", [1, 4])
@pytest.mark.parametrize(
    "booked", ["2026-03-15; -134.50; CB HOTEL IBIS", "2026-03-17; -134.50; CARTE 13/03 HOTEL IBIS"]
)
def test_a_pending_payment_may_change_its_day_and_label_too(booked, first_day):
    earlier = month_rows(3, days=(first_day, 14)) + "2026-03-13; -120; CB HOTEL IBIS"
    result = imported(earlier, month_rows(3) + booked)
    assert [row.amount for row in result.transactions if "IBIS" in row.label] == [Decimal("-134.50")]


def test_purchases_booked_on_the_next_statement_revise_none_of_the_last():
    march = month_rows(3) + "2026-03-30; -12; CB MONOPRIX"
    april = "2026-03-29; -41; CB FNAC\n2026-03-30; -55; CB MONOPRIX\n" + month_rows(4)
    assert sorted(row.amount for row in imported(march, april).transactions if "MONOPRIX" in row.label) == [-55, -12]


def test_a_daily_coffee_is_not_lost_where_a_purchase_is_booked_on_the_next_statement():
    coffees = [(dt.date(2026, 3, 20) + dt.timedelta(step), "-2.40", "CB STARBUCKS") for step in range(20)]
    march = month_rows(3) + table(coffees[:11])
    april = "2026-03-27; -41; CB FNAC\n" + table(coffees[11:]) + month_rows(4)
    assert sum("STARBUCKS" in row.label for row in imported(march, april).transactions) == 20


def test_a_filtered_file_revises_no_payment():
    whole = month_rows(3, days=(1, 14))
    large = "2026-03-01; -800; PRLV SEPA FONCIA LOYER\n2026-03-16; -90; CB LIDL"
    assert amounts(imported(whole, large)) == sorted([*amounts(imported(whole)), -90])


def test_two_purchases_at_one_shop_on_a_day_cut_between_files_both_stay():
    result = imported(month_rows(3, days=(1, 14)), "2026-03-14; -3; CB LIDL\n" + month_rows(3, days=(15, 31)))
    assert len(result.transactions) == 17


def test_the_parts_of_a_row_split_in_another_export_do_not_add_to_it():
    rows = [(dt.date(2026, 3, day), f"-{day}", "CB LIDL") for day in range(1, 20)]
    day = dt.date(2026, 3, 9)
    whole = table([*rows, (day, "-120", "CB AUCHAN")])
    result = imported(whole, qif([*rows, (day, "-80", "CB AUCHAN"), (day, "-40", "CB AUCHAN")]))
    assert amounts(result) == amounts(imported(whole))


def test_pecules_own_exports_of_a_row_split_in_two_ways_add_nothing(local):
    add(local, month_rows(3) + "2026-03-09; -44.94; CB INTERMARCHE")
    whole = next(entry for entry in entries(local) if "INTERMARCHE" in entry.transaction.label)
    before = sum(entry.amount for entry in entries(local))
    for first, second in (("30", "14.94"), ("4.94", "40")):
        parts = [SplitPart(amount=first, category="Courses"), SplitPart(amount=second, category="Cadeaux")]
        split(local, "moi", whole.id, parts)
        exported = as_csv(list_transactions(local, "moi", TransactionFilter()))
        assert add(local, ("operations.csv", exported.encode())).added == 0
        assert sum(entry.amount for entry in entries(local)) == before


def test_a_row_that_a_later_download_lacks_is_named_until_it_is_answered(local):
    add(local, month_rows(3, days=(1, 20)) + "2026-03-17; -300; CB HERTZ")
    result = add(local, month_rows(3) + month_rows(4))
    deposit = next(entry for entry in entries(local) if entry.amount == -300)
    assert said(result, f"pecule correct {deposit.id} excluded --only")
    correct(local, "moi", deposit.id, "excluded", only=True)
    assert open_ledger(local, "moi").warnings() == []


def test_a_row_booked_late_is_not_disputed():
    result = imported(month_rows(3, days=(1, 20)), month_rows(3) + "2026-03-17; -300; CB HERTZ")
    assert not said(result, "HERTZ")


@pytest.mark.parametrize("options", [ReadOptions(date_order="mdy"), ReadOptions(debit_column="Montant")])
def test_a_file_is_not_kept_in_two_readings(either, options):
    file = ("export.csv", bank_file("03/04/2026; 12; CB LIDL\n03/09/2026; 30; CB FNAC"))
    first = add(either, file)
    with pytest.raises(InvalidInputError, match=f"--undo {first.import_id}"):
        add_files(either, "moi", [file], options)
    assert add_files(either, "moi", [file], ReadOptions(date_order="dmy")).added == 0
    undo_import(either, "moi", first.import_id)
    with pytest.raises(InvalidInputError, match="deux fois"):
        add_files(either, "moi", [file], options)


def test_a_file_is_read_again_once_its_import_is_undone(local):
    file = ("export.csv", bank_file("03/04/2026; 12; CB LIDL"))
    undo_import(local, "moi", add(local, file).import_id)
    add_files(local, "moi", [file], ReadOptions(debit_column="Montant"))
    assert [entry.amount for entry in entries(local)] == [-12]


def test_one_accounts_rows_are_refused_under_a_second_name(local):
    first = add(local, month_rows(3) + month_rows(4), account="Courant")
    with pytest.raises(InvalidInputError, match=rf"déjà dans le compte «\sCourant.*--undo {first.import_id}"):
        add(local, month_rows(4) + month_rows(5), account="Compte courant")
    assert [account.name for account in accounts(local)] == ["Courant"]
    assert len(entries(local)) == 32


def half(month, second, who, card=""):
    """A spouse's bill is in the first half of the month, and their pay in the second."""
    bill, employer, cents = who
    days = range(16, 31, 2) if second else range(1, 16, 2)
    rows = "".join(f"2026-{month:02}-{day:02}; -{day + month}.{cents}; CARTE {card} LIDL\n" for day in days)
    if second:
        return rows + f"2026-{month:02}-27; 2000.{cents}; VIR {employer} SALAIRE\n"
    return rows + f"2026-{month:02}-04; -80.{cents}; PRLV SEPA {bill}\n"


ANNE, MARC = ("EDF", "ACME", 11), ("MAIF", "HOPITAL", 22)


def halves(cards=("", "")):
    spouses = list(zip((ANNE, MARC), cards, strict=True))
    return [half(month, second, *spouse) for month in (3, 4, 5) for second in (False, True) for spouse in spouses]


def cents_by_account(wiring):
    return {(entry.account, abs(entry.amount) % 1) for entry in entries(wiring)}


def test_half_months_follow_the_card_that_their_labels_name(local):
    result = add(local, *halves(("X4412", "X9031")))
    assert len(cents_by_account(local)) == 2
    assert not said(result, "rien ne prouve")


def test_half_months_that_nothing_ties_are_doubted_until_a_whole_month_does(local):
    assert said(add(local, *halves()), "rien ne prouve que les opérations du 16 au 30 mars")
    result = add(local, *(half(4, False, who) + half(4, True, who) for who in (ANNE, MARC)))
    assert len(cents_by_account(local)) == 2
    assert not said(result, "rien ne prouve")


def test_two_accounts_files_under_one_name_are_named(local):
    add(local, half(3, False, ANNE), account="Anne")
    assert said(add(local, half(3, False, MARC), account="Anne"), "n’ont pas les mêmes opérations du 1er au 15 mars")


def march(first, last):
    days = [dt.date(2026, 3, number) for number in range(first, last + 1)]
    return [row for day in days for row in ((day, f"-{day.day}.45", "CB LIDL"), (day, "-1.30", "CB BOULANGERIE"))]


@pytest.mark.parametrize("start", [12, 15, 16])
@pytest.mark.parametrize("written", [table, qif])
def test_a_coffee_bought_after_a_download_is_not_taken_for_an_earlier_one(start, written):
    result = imported(table(march(1, 16)[:-1]), written(march(start, 31)))
    assert amounts(result) == sorted(Decimal(amount) for _, amount, _ in march(1, 31))


def test_a_pending_coffee_moves_with_the_other_pending_payments():
    booked = [(day + dt.timedelta(1), *rest) for day, *rest in march(15, 30)]
    pending = [(day + dt.timedelta(1), *rest) for day, *rest in march(1, 14)] + march(15, 15)
    bill = [(dt.date(2026, 3, 16), "-64", "PRLV SEPA EDF")]
    assert len(imported(table(pending + bill), table(bill + booked)).transactions) == 61
