"""A connected household on a stack: its report arrives with nothing to do."""

import datetime as dt
import os
from pathlib import Path

import boto3
import pytest

from month_end.handler import lambda_handler
from pecule import aws
from pecule.periods import Month
from pecule.services.household.banks import sync
from pecule.services.household.clock import french_today
from pecule.services.household.monthly import month_end
from pecule.services.household.records import change_settings
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.storage.formats import HouseholdSettings
from tests.support.aws import drain, sent_mail, take_batch
from tests.support.lambda_events import Context
from tests.sync.stand_in import BankAccount, row


def month_of_rows(month):
    day = month.first_day
    return [
        row(day, 2500, "VIR SALAIRE ACME"),
        row(day.replace(day=4), -900, "PRLV FONCIA LOYER"),
        row(day.replace(day=20), -300, "CB LIDL PARIS"),
    ]


@pytest.fixture
def due(stack, bank, api):
    """Last month, whose rows wait at a bank that was connected long before."""
    key = Path(os.environ.pop("ENABLE_BANKING_KEY_FILE")).read_text()
    boto3.client("secretsmanager").create_secret(Name="bank", SecretString=key)
    os.environ["ENABLE_BANKING_SECRET_ID"] = "bank"
    wiring, today = Wiring(Settings.from_environment(os.environ), deployed=True), bank.today
    long_ago = dt.datetime.now(dt.UTC) - dt.timedelta(days=160)
    bank.accounts, bank.today = [BankAccount("FR7630006000011234567890189")], long_ago.date()
    api("PUT", "/households/foyer", {"email": "anne@example.org"})
    link = sync.start_consent(wiring, "foyer", "alpha", long_ago)
    sync.finish_consent(wiring, "foyer", bank.agree(link.url), long_ago)
    assert take_batch() == []

    due = Month.of(today).previous
    bank.today = today
    bank.accounts[0].rows = [*month_of_rows(due.previous.previous), *month_of_rows(due.previous), *month_of_rows(due)]
    return due


def sweep(due):
    lambda_handler({"scheduled_time": f"{due.last_day}T18:00:00Z"}, Context())
    return drain()


def test_the_month_end_reads_the_bank_with_a_sealed_consent_and_warns_of_its_end(due):
    assert sweep(due) == []
    [mail] = sent_mail()
    wiring = Wiring(Settings.from_environment(os.environ), deployed=True)
    [warning] = sync.consent_warnings(wiring, "foyer", french_today())
    assert (due.in_french in mail.subject, warning in mail.body) == (True, True)
    assert "peuvent manquer" not in mail.body
    assert "secret-session" not in str(aws.client("dynamodb").scan(TableName="pecule"))


def test_no_report_leaves_before_the_bank_has_booked_the_last_day(due, monkeypatch):
    monkeypatch.setattr(month_end, "french_today", lambda _: due.last_day)
    assert (sweep(due), sent_mail()) == ([], [])
    monkeypatch.setattr(month_end, "french_today", french_today)
    assert (sweep(due), len(sent_mail())) == ([], 1)


def test_a_bank_that_is_down_is_asked_again_hours_later(due, bank):
    waits = []
    aws.client("sqs").meta.events.register(
        "provide-client-params.sqs.ChangeMessageVisibility",
        lambda params, **_: waits.append(params["VisibilityTimeout"]),
    )
    bank.is_down = True
    waiting = sweep(due)
    assert (len(waiting), waits, sent_mail()) == (1, [7 * 3600], [])
    bank.is_down = False
    assert (lambda_handler({"Records": waiting}, Context()), len(sent_mail())) == ({"batchItemFailures": []}, 1)


def test_a_month_that_came_another_way_is_mailed_with_a_word_on_the_unread_bank(due, bank, api):
    bank.is_down = True
    for month in (due.previous, due):
        totals = {"total_income": 2500, "total_core": 1200, "total_choice": 600}
        api("PUT", f"/households/foyer/months/{month}", {"year": month.year, "month": month.first_day.month, **totals})
    assert sweep(due) == []
    assert ["peuvent manquer" in mail.body for mail in sent_mail()] == [True]


def test_turning_sync_off_stops_no_report(due):
    sweep(due)
    for name in ("CONSENT_KEY_ID", "ENABLE_BANKING_APP_ID"):
        del os.environ[name]
    wiring = Wiring(Settings.from_environment(os.environ), deployed=True)
    change_settings(wiring, "foyer", HouseholdSettings(email="paul@example.org"))
    assert (sweep(due), len(sent_mail())) == ([], 2)
