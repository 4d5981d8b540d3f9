import datetime as dt
import json
import logging
import os
import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest
from joserfc.jwk import RSAKey

from pecule.errors import BankSyncError, ConfigurationError, InvalidInputError, NotFoundError
from pecule.services.household.banks import sync
from pecule.services.household.clock import french_today
from pecule.services.household.importing import imports
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from tests.support.loopback import Reply
from tests.sync.stand_in import REDIRECT, BankAccount, refusal, row

IBAN, OTHER_IBAN = "FR7630006000011234567890189", "FR7610107001011234567890129"
TODAY = french_today()
NOW = dt.datetime.combine(TODAY, dt.time(6), dt.UTC)


def wired():
    return Wiring(Settings.from_environment(os.environ))


def ago(days):
    return TODAY - dt.timedelta(days)


def later(**span):
    return NOW + dt.timedelta(**span)


def purchases(count=12, step=9, references=True):
    return [row(ago(1 + n * step), -10 - n, "CB LIDL PARIS", f"R{n}" if references else None) for n in range(count)]


def connect(bank, *accounts, now=NOW, name="alpha"):
    bank.accounts = list(accounts) or bank.accounts
    link = sync.start_consent(wired(), "foyer", name, now)
    return sync.finish_consent(wired(), "foyer", bank.agree(link.url), now)


def run(bank, now=NOW):
    bank.today = french_today(now)
    return sync.run_sync(wired(), "foyer", now)


def stored():
    return sorted((entry.date, entry.amount) for entry in open_ledger(wired(), "foyer").entries())


def outcomes(report):
    return [account.outcome for account in report.accounts]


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


def test_the_end_of_a_consent_is_told_ahead(bank, pecule):
    connect(bank, BankAccount(IBAN, purchases()))
    assert sync.consent_warnings(wired(), "foyer", ago(-140)) == []
    answer = json.loads(pecule("today", "--household", "foyer", "--as-of", ago(-150), "--json").out)
    assert "Banque Alpha prend fin le" in answer["attention"][-1]["text"]
    assert outcomes(run(bank, later(days=181))) == ["ended"]


def test_a_consent_that_the_bank_ended(bank):
    connect(bank, BankAccount(IBAN, purchases()))
    bank.expired |= bank.open_sessions
    assert outcomes(run(bank)) == ["ended"]
    assert sync.sync_status(wired(), "foyer", NOW).connections[0].state == "ended"
    assert outcomes(connect(bank)) == ["read"]
    assert sync.consent_warnings(wired(), "foyer", TODAY) == []


def test_two_people_at_one_bank_each_keep_their_consent(bank):
    connect(bank, BankAccount(IBAN, purchases(2)))
    connect(bank, BankAccount(OTHER_IBAN, [row(ago(2), -77, "CB FNAC")]))
    assert (len(bank.open_sessions), outcomes(run(bank))) == (2, ["read", "read"])


def test_disconnecting_ends_the_consent_and_keeps_the_rows(bank):
    connect(bank, BankAccount(IBAN, purchases()))
    bank.is_down = True
    with pytest.raises(BankSyncError):
        sync.disconnect(wired(), "foyer", "banque alpha", NOW)
    bank.is_down = False
    assert sync.disconnect(wired(), "foyer", "banque alpha", NOW).connections == []
    assert (bank.open_sessions, len(stored())) == (set(), 12)
    assert sync.sync_if_connected(wired(), "foyer", NOW) is None


def test_erasing_ends_the_consent(bank, pecule):
    connect(bank, BankAccount(IBAN, purchases()))
    assert pecule("household", "erase", "foyer", "--yes").code == 0
    assert bank.open_sessions == set()
    with pytest.raises(NotFoundError):
        run(bank)


def test_a_bank_that_is_down_stops_neither_an_erasure_nor_the_month_end(bank):
    connect(bank, BankAccount(IBAN, purchases()))
    bank.is_down = True
    assert outcomes(sync.sync_if_connected(wired(), "foyer", NOW)) == ["failed"]
    assert "Banque Alpha" in sync.end_consents(wired(), "foyer")[0]


@pytest.mark.parametrize(
    "pasted", ["", "code-0", f"{REDIRECT}?error=access_denied", f"{REDIRECT}?code=code-0&state=x", "https://["]
)
def test_a_wrong_address_opens_no_session(bank, pasted):
    sync.start_consent(wired(), "foyer", "alpha", NOW)
    with pytest.raises(InvalidInputError):
        sync.finish_consent(wired(), "foyer", pasted, NOW)
    assert bank.sessions == {}


def test_an_address_serves_only_its_household_and_not_for_ever(bank):
    address = bank.agree(sync.start_consent(wired(), "foyer", "alpha", NOW).url)
    for name, now in (("voisin", NOW), ("foyer", later(hours=3))):
        with pytest.raises(InvalidInputError):
            sync.finish_consent(wired(), name, address, now)


def test_an_ambiguous_bank_is_not_guessed(bank):
    with pytest.raises(InvalidInputError, match="Crédit Bêta Nord, Crédit Bêta Sud"):
        sync.start_consent(wired(), "foyer", "credit beta", NOW)


def test_a_wrong_key_is_named(bank):
    Path("application.pem").write_bytes(RSAKey.generate_key(2048).as_pem(private=True))
    with pytest.raises(BankSyncError, match="refuse la clé"):
        sync.list_banks(wired())
    Path("application.pem").write_text("not a key")
    with pytest.raises(ConfigurationError):
        sync.list_banks(wired())


def test_the_command_line_from_end_to_end_shows_no_secret(bank, pecule, caplog):
    caplog.set_level(logging.INFO)
    bank.accounts = [BankAccount(IBAN, purchases())]
    household = ("--household", "foyer")
    assert pecule("sync", "banks", "beta").out.splitlines() == ["Crédit Bêta Nord", "Crédit Bêta Sud"]
    link = json.loads(pecule("sync", "connect", "alpha", *household, "--json").out)
    runs = [
        pecule("sync", "finish", bank.agree(link["url"]), *household),
        pecule("sync", *household),
        pecule("sync", "status", *household),
        pecule("household", "show", "foyer"),
        pecule("sync", "disconnect", "Banque Alpha", *household),
    ]
    assert [ran.code for ran in runs] == [0] * 5
    assert "ajoutées : 12" in runs[0].out
    assert "secret-" not in "".join(ran.out + ran.err for ran in runs) + caplog.text


def test_connect_asks_for_the_address(bank, pecule, monkeypatch):
    bank.accounts = [BankAccount(IBAN, purchases())]
    monkeypatch.setattr("typer.prompt", lambda *_, **__: f" {bank.agree('/code-0')}\n")
    ran = pecule("sync", "connect", "alpha", "--household", "foyer")
    assert "https://bank.example/consent/code-0" in ran.out
    assert len(stored()) == 12


def test_the_routes_on_a_stack(stack, bank, api, logs):
    bank.accounts = [BankAccount(IBAN, purchases(), Decimal("812.40"))]
    path = "/households/foyer/sync"
    assert api("POST", path)[0] == 404
    assert len(api("GET", f"{path}/banks")[1]["banks"]) == 3
    _, link = api("POST", f"{path}/consents", {"bank": "Banque Alpha"})
    assert api("POST", f"{path}/consents/finish", {"address": bank.agree(link["url"])})[1]["added"] == 12
    assert api("POST", path)[1]["added"] == 0
    assert api("GET", path)[1]["connections"][0]["state"] == "active"
    assert api("GET", "/households/foyer/today")[1]["balance"] == 812.4
    assert api("POST", f"{path}/disconnect", {"bank": "Banque Alpha"})[1]["connections"] == []
    assert "secret-" not in json.dumps(logs())


def test_an_account_with_no_row_still_gives_its_balance(bank):
    assert outcomes(connect(bank, BankAccount(IBAN), BankAccount(OTHER_IBAN, purchases(2)))) == ["read", "read"]
    assert outcomes(run(bank, later(days=40))) == ["read", "read"]
    ledger = open_ledger(wired(), "foyer")
    assert [ledger.balance(account).amount for account in ledger.accounts] == [1000, 1000]


def test_the_household_routes_load_no_bank_client():
    code = "import sys, advisor.routes.households; print(*sys.modules)"
    paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
    loaded = subprocess.run([sys.executable, "-c", code], env=os.environ | paths, capture_output=True, text=True).stdout
    assert "advisor.routes.households" in loaded.split()
    assert {"httpx2", "joserfc", "pecule.sync.enable_banking"}.isdisjoint(loaded.split())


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
