import pytest

from pecule.errors import InvalidInputError, LimitExceededError
from tests.ledger.bank_files import imported

ROWS = "2026-03-02; -10; CB LIDL{1}; {0}\n2026-03-03; -20; CB ZARA{1}; {0}\n2026-03-04; -30; CB FNAC{1}; {0}"


@pytest.mark.parametrize("other", ["CCHQ 00012345678", "12345678", "FR7630006000010001234567889", "Courant", ""])
def test_one_account_under_another_name_and_other_labels_counts_once(other):
    result = imported(ROWS.format("00012345678", ""), ROWS.format(other, " PARIS"))
    assert len(result.transactions) == 3
    assert len({row.account for row in result.transactions}) == 1


@pytest.mark.parametrize("names", [("11111111", "22222222"), ("Anne", "Marc")])
def test_two_accounts_with_the_same_rows_both_count(names):
    assert len(imported(*(ROWS.format(name, "") for name in names)).transactions) == 6


def test_unnamed_accounts_that_share_a_row_by_chance_take_their_files_names():
    other = "2026-03-02; -10; CB LIDL\n2026-03-03; -7; CB UGC\n2026-03-04; -8; CB UGC"
    result = imported(ROWS.format("", ""), other)
    assert sorted(row.account for row in result.transactions) == ["file1.csv"] * 3 + ["file2.csv"] * 3


def test_a_day_cut_between_two_files_keeps_both_its_rows():
    result = imported(
        "2026-03-01; -9; CB UGC\n2026-03-10; -5; CB LIDL", "2026-03-10; -5; CB ALDI\n2026-03-20; -9; CB UGC"
    )
    assert len(result.transactions) == 4


def test_mixed_currencies_are_refused_by_name():
    files = (f"Date;Montant;Libellé;Devise\n2026-03-02;-10;LIDL;{code}".encode() for code in ("EUR", "CHF"))
    with pytest.raises(InvalidInputError, match=r"EUR dans file1\.csv, CHF dans file2\.csv"):
        imported(*files)


def test_too_many_accounts():
    with pytest.raises(LimitExceededError, match="200 comptes"):
        imported("".join(f"2026-03-02; -10; LIDL; Compte {number}\n" for number in range(201)))
