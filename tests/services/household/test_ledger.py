import datetime as dt
from decimal import Decimal

import pytest

from pecule.errors import InvalidInputError, NotFoundError
from pecule.periods import Period
from pecule.services.household.importing.history import list_imports, undo_import
from pecule.services.household.keeping.accounts import AccountChange, change_account, list_accounts
from pecule.services.household.keeping.ledger import open_ledger
from tests.services.household.stores import accounts, add, entries, month_rows, months, ofx, said

SHOPS = [("2026-03-02", "-12.40", "LIDL"), ("2026-03-09", "-55.10", "FNAC"), ("2026-03-20", "-8.75", "UGC")]


def csv_of(rows, account=""):
    return "".join(f"{day}; {amount}; CB {label}; {account}\n" for day, amount, label in rows)


def with_ids(rows, prefix="ID-9000", moved=0, label="{}"):
    return [
        (dt.date.fromisoformat(day) + dt.timedelta(moved), amount, label.format(shop), f"{prefix}{number}")
        for number, (day, amount, shop) in enumerate(rows)
    ]


def test_a_second_account_adds_to_the_month(either):
    add(either, month_rows(3, "Courant"))
    result = add(either, csv_of(SHOPS, "Carte bleue"))
    assert (result.added, result.already_known, [month.month for month in result.months]) == (3, 0, [3])
    assert (months(either)[3].total_income, months(either)[3].has_rows) == (2500, True)


def test_the_same_file_again_adds_nothing_and_keeps_the_ids(local):
    first, again = add(local, month_rows(3)), add(local, ("copie.csv", month_rows(3)))
    assert (again.added, again.already_known, again.months) == (0, 16, [])
    assert [row.id for row in again.transactions] == [row.id for row in first.transactions]


def test_two_halves_make_a_whole_month(local):
    add(local, month_rows(3, days=(16, 31)))
    assert not months(local)[3].complete
    add(local, month_rows(3, days=(1, 15)))
    assert months(local)[3].complete


def test_an_export_that_starts_late_takes_nothing_away(local):
    add(local, month_rows(3))
    whole = months(local)[3]
    add(local, month_rows(3, days=(3, 31)) + month_rows(4))
    assert (months(local)[3].total_core, months(local)[3].complete) == (whole.total_core, True)


def test_pay_that_slips_into_the_next_file_comes_back_to_its_month(local):
    for rows in (month_rows(1), month_rows(2), month_rows(3, pay=0)):
        add(local, rows)
    assert not months(local)[3].complete
    add(local, "2026-04-01; 2500; VIR ACME SALAIRE\n" + month_rows(4))
    assert [month.total_income for month in months(local).values()] == [2500] * 4


def test_a_month_waits_for_the_account_that_is_paid(local):
    card = [(f"2026-{month:02}-{day:02}", f"-{day}.5", "FNAC") for month in (1, 2, 3) for day in range(2, 29, 2)]
    add(local, month_rows(1, "Courant") + month_rows(2, "Courant"))
    result = add(local, csv_of(card, "Second"))
    assert [month.complete for month in months(local).values()] == [True, True, False]
    assert said(result, "Compte « Courant » : les relevés s’arrêtent au 28 février 2026")
    change_account(local, "moi", "Courant", AccountChange(closed=True))
    assert months(local)[3].complete


def test_a_stated_period_covers_its_quiet_days(local):
    add(local, ofx("12345678", with_ids(SHOPS[1:2]), period=("2026-03-01", "2026-03-31")))
    assert months(local)[3].complete


def test_a_stated_period_that_stops_short_leaves_the_month_open(local):
    daily = [(f"2026-03-{day:02}", f"-{day}", "LIDL") for day in range(1, 30)]
    add(local, ofx("12345678", with_ids(daily), period=("2026-03-01", "2026-03-29")))
    assert not months(local)[3].complete


def test_a_gap_is_named(local):
    add(local, month_rows(1))
    result = add(local, month_rows(3))
    assert accounts(local)[0].gaps == [Period(dt.date(2026, 1, 29), dt.date(2026, 2, 28))]
    assert said(result, "aucun relevé du 29 janvier au 28 février 2026")


@pytest.mark.parametrize(("closing", "is_named"), [("923.75", False), ("893.75", True)])
def test_a_balance_that_the_rows_do_not_explain_is_named(local, closing, is_named):
    add(local, ofx("12345678", [], period=("2026-02-01", "2026-02-28"), balance=("2026-02-28", "1000")))
    result = add(local, ofx("12345678", with_ids(SHOPS), ("2026-03-01", "2026-03-31"), ("2026-03-31", closing)))
    assert said(result, "le solde du 31 mars 2026 compte 30 € de moins") == is_named


def test_a_balance_is_carried_through_the_rows(local):
    add(local, ofx("12345678", with_ids(SHOPS), ("2026-03-01", "2026-03-31"), ("2026-03-31", "100")))
    ledger = open_ledger(local, "moi")
    assert ledger.balance(ledger.accounts[0], dt.date(2026, 3, 10)).amount == Decimal("108.75")
    assert ledger.balance(ledger.accounts[0], dt.date(2026, 1, 10)) is None
    assert months(local)[3].balances.current == 100


@pytest.mark.parametrize("number", ["00012345678", "FR7630006000010001234567889", "****5678"])
@pytest.mark.parametrize(("moved", "label"), [(0, "{}"), (2, "PAIEMENT {} PARIS"), (0, "OPERATION CARTE")])
def test_a_row_is_known_again_in_another_format(local, number, moved, label):
    first = add(local, csv_of(SHOPS, "CCHQ 12345678"))
    again = add(local, ofx(number, with_ids(SHOPS, moved=moved, label=label)))
    assert (again.added, len(accounts(local))) == (0, 1)
    assert [entry.id for entry in entries(local)] == [row.id for row in first.transactions]


def test_equal_rows_of_one_file_stay(local):
    twice = [*SHOPS, SHOPS[1]]
    add(local, csv_of(twice, "12345678"), ofx("12345678", with_ids(twice)), csv_of(SHOPS, "12345678"))
    assert len(entries(local)) == 4


def test_ids_that_change_at_each_download_are_not_believed(local):
    add(local, ofx("12345678", with_ids(SHOPS, "AAAAA")))
    assert add(local, ofx("12345678", with_ids(SHOPS, "BBBBB"))).added == 0


def test_an_id_given_again_to_another_row_is_not_believed(local):
    add(local, ofx("12345678", with_ids(SHOPS)))
    april = [(day.replace("-03-", "-04-"), amount, label) for day, amount, label in SHOPS]
    assert add(local, ofx("12345678", with_ids(april))).added == 3


def test_lasting_ids_tell_two_equal_rows_apart(local):
    rows = with_ids([*SHOPS, SHOPS[2]])
    add(local, ofx("12345678", rows[:3]))
    assert add(local, ofx("12345678", [rows[1], rows[3]])).added == 1


def test_a_later_file_corrects_a_row_by_its_id(local):
    add(local, ofx("12345678", with_ids(SHOPS)))
    correction = (
        "<STMTTRN><TRNTYPE>OTHER<DTPOSTED>20260325<TRNAMT>-5.10<FITID>ID-77777"
        "<CORRECTFITID>ID-90001<CORRECTACTION>REPLACE<NAME>FNAC\n</STMTTRN>"
    )
    add(local, ofx("12345678", [], more=correction))
    assert [str(entry.amount) for entry in entries(local)] == ["-12.40", "-8.75", "-5.10"]


def test_a_card_that_bears_its_accounts_number_is_another_account(local):
    purchases = [(f"2026-03-{day:02}", f"-{day}.33", "FNAC") for day in range(3, 25, 3)]
    add(local, month_rows(3, "12345678"), csv_of(purchases, "12345678"))
    assert len(accounts(local)) == 2


def test_files_that_name_no_account_follow_their_own_names(local):
    def other(month):
        return csv_of([(f"2026-{month:02}-{day:02}", f"-{day}.7", "UGC") for day in (2, 12, 22, 28)])

    for name, rows in [("joint mars", month_rows(3)), ("perso avril", other(4)), ("perso mars", other(3))]:
        add(local, (f"{name}.csv", rows))
    add(local, ("joint avril.csv", month_rows(4)))
    assert {(entry.account, entry.brand == "UGC") for entry in entries(local)} == {
        ("Joint", False),
        ("Perso", True),
    }


def test_the_household_says_which_account_a_file_is(local):
    add(local, csv_of(SHOPS), account="Anne")
    add(local, csv_of(SHOPS), account="Marc")
    change_account(local, "moi", "anne", AccountChange(name="Anne perso", kind="savings"))
    assert add(local, csv_of(SHOPS), account="Anne perso").added == 0
    listed = list_accounts(local, "moi").accounts
    assert [(account.name, account.kind) for account in listed] == [("Marc", "current"), ("Anne perso", "savings")]
    with pytest.raises(InvalidInputError, match="déjà ce nom"):
        change_account(local, "moi", "Marc", AccountChange(name="Anne perso"))


def test_an_import_is_listed_and_undone(either):
    first = add(either, month_rows(3, days=(1, 20)))
    before = months(either)
    second = add(either, month_rows(3, days=(10, 31)) + month_rows(4))
    assert [one.id for one in list_imports(either, "moi").imports] == [second.import_id, first.import_id]
    undone = undo_import(either, "moi", second.import_id)
    assert (undone.removed, undone.kept) == (second.added, second.already_known)
    assert months(either) == before
    with pytest.raises(NotFoundError):
        undo_import(either, "moi", second.import_id)


def test_an_accounts_name_outlives_the_import_that_brought_it(local):
    first = add(local, month_rows(3))
    change_account(local, "moi", accounts(local)[0].id, AccountChange(name="Joint"))
    add(local, month_rows(4))
    undo_import(local, "moi", first.import_id)
    assert [account.name for account in accounts(local)] == ["Joint"]


def test_a_refused_import_leaves_nothing(local):
    with pytest.raises(InvalidInputError):
        add(local, "2026-03-02; 900000000000; VIR ACME SALAIRE\n" * 3)
    assert local.store().households("", 10) == []
