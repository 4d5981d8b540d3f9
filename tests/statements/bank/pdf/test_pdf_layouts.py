import datetime as dt
import random
from dataclasses import replace
from decimal import Decimal

import pytest

from pecule.errors import UnreadableInputError
from pecule.periods import Period
from tests.statements.bank.pdf.accounts import random_account
from tests.statements.bank.pdf.banks import BANKS, agricole, cic, populaire
from tests.statements.support import balances, read

every_bank = pytest.mark.parametrize("bank", BANKS)


def assert_is_read(statement, account):
    found = [(row.date, row.amount, row.label) for row in statement.transactions]
    assert sorted(found) == sorted((row.date, row.amount, " ".join(row.label)) for row in account.rows)
    assert [(balance.date, balance.amount) for balance in statement.balances] == [
        (account.opened, account.opening),
        (account.closed, account.closing),
    ]
    assert statement.balances[0].account.endswith(account.number)


@every_bank
@pytest.mark.parametrize("count", [0, 1, 2, 70])
def test_every_row_is_read_with_its_year_its_sign_and_its_label(bank, count):
    account = random_account(random.Random(count), count)
    statement = read(bank(account))
    assert_is_read(statement, account)
    assert len(statement.warnings) == (count == 0)
    assert statement.period.end == account.closed


@every_bank
def test_equal_rows_on_one_day_are_all_real(bank):
    account = random_account(random.Random(1), 1)
    account = replace(account, rows=account.rows * 3)
    assert_is_read(read(bank(account)), account)


@every_bank
@pytest.mark.parametrize("seed", range(6))
def test_a_dropped_row_or_a_flipped_sign_is_never_accepted(bank, seed):
    rng = random.Random(f"{bank.__name__} {seed}")
    account = random_account(rng, [1, 1, 2, 5, 12, 45][seed])
    position = rng.randrange(len(account.rows))
    before, row, after = account.rows[:position], account.rows[position], account.rows[position + 1 :]
    for rows in (before + after, (*before, replace(row, amount=-row.amount), *after)):
        with pytest.raises(UnreadableInputError, match="écart de"):
            read(bank(replace(account, rows=rows, true_rows=account.rows)))


@pytest.mark.parametrize("bank", [cic, populaire, agricole])
def test_two_dropped_rows_that_cancel_out_are_caught_by_the_totals(bank):
    account = random_account(random.Random(3), 4)
    paid = replace(account.rows[-1], amount=Decimal("-12.34"))
    whole = (*account.rows, paid, replace(paid, amount=-paid.amount))
    with pytest.raises(UnreadableInputError, match=r"total.*écart de"):
        read(bank(replace(account, true_rows=whole)))


def test_a_refusal_gives_the_difference():
    account = random_account(random.Random(3), 4)
    whole = (*account.rows, replace(account.rows[-1], amount=Decimal("-12.34")))
    with pytest.raises(UnreadableInputError, match=r"solde du 15 janvier 2026.*écart de 12,34\s€"):
        read(cic(replace(account, true_rows=whole)))


@pytest.mark.parametrize("title_place", ["above", "beside", "under"])
def test_several_accounts_of_which_one_has_no_row(title_place):
    rng = random.Random(5)
    current = random_account(rng, 50)
    idle = replace(random_account(rng, 0), name="LDDS", number="66600011122")
    savings = replace(random_account(rng, 1), name="LIVRET BLEU", number="77700011122")
    statement = read(cic(current, idle, savings, title_place=title_place))
    assert [row.label for row in statement.transactions[:50]] == [" ".join(row.label) for row in current.rows]
    assert [(row.account, row.account_kind, row.holder) for row in statement.transactions[-2:]] == [
        ("Compte courant 55500011122", "current", "MME CAMILLE LEROUX"),
        ("LIVRET BLEU 77700011122", "savings", "MME CAMILLE LEROUX"),
    ]
    assert f"LDDS 66600011122 2026-01-15 {idle.opening}" in balances(statement)
    assert (len(statement.transactions), statement.currency) == (51, "EUR")


def test_one_wrong_account_refuses_the_whole_file():
    rng = random.Random(5)
    savings = replace(random_account(rng, 1), number="77700011122")
    with pytest.raises(UnreadableInputError, match="écart"):
        read(cic(random_account(rng, 3), replace(savings, rows=(), true_rows=savings.rows)))


def test_two_months_in_one_file():
    rng = random.Random(6)
    first = random_account(rng, 3)
    second = random_account(rng, 3, opened=first.closed, opening=first.closing)
    statement = read(cic(first, second))
    assert [row.amount for row in statement.transactions] == first.amounts() + second.amounts()
    assert statement.period == Period(first.first_day, second.closed)


def test_a_yearly_statement_with_no_years_on_its_rows():
    account = random_account(random.Random(7), 12, opened=dt.date(2024, 12, 31), days=365)
    account = replace(account, rows=(*account.rows, replace(account.rows[0], date=account.closed)))
    assert_is_read(read(agricole(account)), account)
