import re
from decimal import Decimal
from pathlib import Path

import pytest

from pecule.services.household.banks import sync
from pecule.services.household.importing import imports
from pecule.services.household.keeping.ledger import open_ledger
from tests.support.loopback import Reply
from tests.sync.stand_in import BankAccount, refusal, row
from tests.sync.support import (
    IBAN,
    NOW,
    OTHER_IBAN,
    TODAY,
    ago,
    connect,
    later,
    outcomes,
    purchases,
    run,
    stored,
    wired,
)


def test_booked_rows_and_the_booked_balance_enter_the_ledger(bank):
    pending = row(TODAY, -99, "CB FNAC", status="PDNG")
    account = BankAccount(IBAN, [*purchases(), pending, row(TODAY, 50, "VIR ACME", "T")])
    assert connect(bank, account).added == 13
    ledger = open_ledger(wired(), "foyer")
    [known] = ledger.accounts
    assert re.fullmatch(rf"Compte \D+ {IBAN}", known.name)
    assert (known.kind, known.covered[0].start, known.covered[0].end) == ("current", ago(100), TODAY)
    assert (ledger.balance(known).amount, ledger.balance(known, ago(1)).amount) == (1000, 950)
    assert ledger.entries()[0].transaction.label == "CB LIDL PARIS"


@pytest.mark.parametrize("references", [True, False])
def test_later_reads_and_a_renewed_consent_add_only_what_is_new(bank, references):
    coffees = [row(ago(2), -2.5, "CB CAFE"), row(ago(2), -2.5, "CB CAFE")]
    account = BankAccount(IBAN, [*purchases(references=references), *coffees])
    connect(bank, account)
    account.rows.append(row(TODAY, -7, "CB FNAC"))
    account.balance -= 7
    report = run(bank, later(hours=5))
    assert (report.added, open_ledger(wired(), "foyer").warnings()) == (1, [])
    assert connect(bank).added == 0
    assert len(stored()) == 15
    assert len(bank.open_sessions) == len(sync.sync_status(wired(), "foyer", NOW).connections) == 1


def test_a_file_of_the_same_days_counts_once(bank, pecule):
    lines = [f"{ago(1 + n * 9):%d/%m/%Y};CARTE LIDL PARIS;-{10 + n},00" for n in range(14)]
    Path("releve.csv").write_text("\n".join(["Date;Libellé;Montant", *lines]))
    assert pecule("import", "releve.csv", "--household", "foyer", "--date-order", "dmy").code == 0
    report = connect(bank, BankAccount(IBAN, purchases()))
    assert (report.added, report.already_known, len(stored())) == (0, 12, 14)


@pytest.mark.parametrize("quirk", ["empty_first_page", "ignores_date_from", "refuses_its_key", "oldest_first"])
def test_paging_quirks_lose_and_repeat_nothing(bank, quirk):
    setattr(bank, quirk, True)
    connect(bank, BankAccount(IBAN, purchases(16, step=5)))
    assert run(bank).added == 0
    assert stored() == sorted((ago(1 + n * 5), -10 - n) for n in range(16))


def test_a_refused_key_on_oldest_first_pages_is_resumed(bank):
    bank.refuses_its_key = bank.oldest_first = True
    connect(bank, BankAccount(IBAN, purchases(7, step=20)))
    assert len(stored()) == 4
    run(bank)
    assert len(stored()) == 7


@pytest.mark.parametrize(
    "answer", [refusal(422, "WRONG_TRANSACTIONS_PERIOD"), refusal(400, "ASPSP_ERROR", {"code": "PERIOD_INVALID"})]
)
def test_a_refused_period_is_shortened_and_the_gap_is_told(bank, answer):
    account = BankAccount(IBAN, purchases())
    connect(bank, account)
    bank.max_days, bank.period_refusal = 62, answer
    account.rows += [row(ago(-10), -5, "CB FNAC"), row(ago(-90), -6, "CB FNAC")]
    report = run(bank, later(days=100))
    assert report.added == 1
    assert any("n’a rien donné avant" in warning for warning in report.warnings)
    [gap] = open_ledger(wired(), "foyer").accounts[0].gaps
    assert (gap.start, gap.end) == (ago(-1), ago(-39))


def test_odd_rows(bank):
    no_currency = {"currency": "XXX", "amount": "-4.00"}
    rows = [
        *[row(ago(3), -1, "CB TWICE", "A")] * 2,
        *[row(ago(3), -2, "CB TWICE", transaction_id="t")] * 2,
        row(ago(4), -3, "CB ONE", "NOTPROVIDED"),
        row(ago(4), -4, "CB OTHER", "NOTPROVIDED", transaction_amount=no_currency),
        row(
            None,
            -5,
            "",
            booking_date=None,
            value_date=str(ago(5)),
            remittance_information=None,
            creditor={"name": "EDF"},
        ),
        row(None, -6, "CB UNDATED", booking_date=None),
    ]
    report = connect(bank, BankAccount(IBAN, rows, currency="XXX"))
    ledger = open_ledger(wired(), "foyer")
    assert sorted(entry.amount for entry in ledger.entries()) == [-5, -4, -3, -2, -1]
    assert (ledger.currency, ledger.entries()[0].transaction.label) == ("EUR", "EDF")
    assert any("sans date" in warning for warning in report.warnings)


def test_an_available_balance_is_not_taken_for_the_real_one(bank):
    report = connect(bank, BankAccount(IBAN, purchases(), balance_types=("ITAV",)))
    ledger = open_ledger(wired(), "foyer")
    assert ledger.balance(ledger.accounts[0]) is None
    assert any("solde comptable" in warning for warning in report.warnings)


def test_a_card_under_its_account_s_iban_is_another_account(bank):
    connect(bank, BankAccount(IBAN, purchases(3)), BankAccount(IBAN, [row(ago(2), -77, "FNAC")], kind="CARD"))
    assert sorted(account.kind for account in open_ledger(wired(), "foyer").accounts) == ["card", "current"]


@pytest.mark.parametrize(
    "failure",
    [
        refusal(401, "ASPSP_ACCOUNT_NOT_ACCESSIBLE"),
        refusal(404, "ACCOUNT_DOES_NOT_EXIST"),
        refusal(400, "ASPSP_ERROR"),
        Reply(trouble="drop"),
        Reply("<html>"),
    ],
)
def test_one_account_s_failure_stops_no_other_and_is_resumed(bank, failure):
    broken = BankAccount(IBAN, purchases(), failure=failure, fails_from_page=1)
    assert outcomes(connect(bank, broken, BankAccount(OTHER_IBAN, [row(ago(2), -77, "CB FNAC")]))) == ["failed", "read"]
    [connection] = sync.sync_status(wired(), "foyer", NOW).connections
    assert connection.state == "active"
    assert [bool(account.problem) for account in connection.accounts] == [True, False]
    broken.failure = None
    assert run(bank).added == 12


def test_an_account_in_another_currency_keeps_no_other_out(bank):
    dollars = [row(ago(2), -9, "CB MACYS", transaction_amount={"currency": "USD", "amount": "9"})]
    report = connect(bank, BankAccount(IBAN, dollars, currency="USD"), BankAccount(IBAN, purchases()))
    assert (outcomes(report), report.added) == (["failed", "read"], 12)


def test_a_run_that_dies_before_storing_reads_the_same_days_again(bank, monkeypatch):
    def die(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(imports, "add_statements", die)
        connect(bank, BankAccount(IBAN, purchases()))
    assert run(bank).added == 12


def test_four_reads_a_day(bank):
    account = BankAccount(IBAN, purchases(2))
    connect(bank, account)
    assert [outcomes(run(bank, later(hours=hour)))[0] for hour in (1, 2, 3, 4, 24)] == [
        *["read"] * 3,
        "waiting",
        "read",
    ]
    assert account.reads == 5


def test_six_hours_pass_after_the_bank_says_enough(bank):
    account = BankAccount(IBAN, purchases(2), failure=refusal(429, "ASPSP_RATE_LIMIT_EXCEEDED"))
    assert outcomes(connect(bank, account)) == ["waiting"]
    account.failure = None
    assert (outcomes(run(bank, later(hours=5))), account.reads) == (["waiting"], 1)
    assert run(bank, later(hours=6)).added == 2


def test_an_account_with_no_row_still_gives_its_balance(bank):
    assert outcomes(connect(bank, BankAccount(IBAN), BankAccount(OTHER_IBAN, purchases(2)))) == ["read", "read"]
    assert outcomes(run(bank, later(days=40))) == ["read", "read"]
    ledger = open_ledger(wired(), "foyer")
    assert [ledger.balance(account).amount for account in ledger.accounts] == [1000, 1000]


@pytest.mark.parametrize(("balance", "coffees"), [(998, 1), (996, 2), (990, 2)])
@pytest.mark.parametrize("days", [0, 2])
def test_the_balance_tells_a_row_sent_twice_from_two_equal_ones(bank, balance, coffees, days):
    account = BankAccount(IBAN, purchases(references=False))
    connect(bank, account)
    account.rows += [row(ago(days - 5), -2, "CB CAFE")] * 2
    account.balance = Decimal(balance)
    for hours in (0, 1):
        run(bank, later(days=5, hours=hours))
        assert [amount for _, amount in stored()].count(-2) == coffees


def test_a_bank_that_starts_sending_every_row_twice(bank):
    account = BankAccount(IBAN, purchases(count=30, step=1, references=False))
    connect(bank, account)
    new = [row(ago(-1), -50 - n, "CB FNAC") for n in range(5)]
    account.rows = [*account.rows, *new] * 2
    account.balance -= 260
    assert run(bank, later(days=2)).added == 5


@pytest.mark.parametrize(("unexplained", "warnings"), [(0, 0), (30, 1)])
def test_rows_shown_days_after_their_date_leave_no_balance_unexplained(bank, unexplained, warnings):
    account = BankAccount(IBAN, purchases())
    connect(bank, account)
    for days in (1, 2, 3):
        account.rows.append(row(ago(3 - days), -days, "CB FNAC", f"LATE{days}"))
        account.balance -= days
        run(bank, later(days=days + 1))
    account.balance -= unexplained
    run(bank, later(days=5))
    assert len(open_ledger(wired(), "foyer").warnings()) == warnings
