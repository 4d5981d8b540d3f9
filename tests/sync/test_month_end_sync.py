"""A connected household on a stack: its report arrives with nothing to do."""

import datetime as dt
import os
from pathlib import Path

import boto3

from month_end.handler import lambda_handler
from pecule import aws
from pecule.periods import Month
from pecule.services.household.banks import sync
from pecule.services.wiring import Wiring
from pecule.settings import Settings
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


def test_the_month_end_reads_the_bank_with_a_sealed_consent_and_warns_of_its_end(stack, bank, api):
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
    lambda_handler({"scheduled_time": f"{today.replace(day=5)}T07:00:00Z"}, Context())
    assert drain() == []
    [mail] = sent_mail()
    [warning] = sync.consent_warnings(wiring, "foyer", today)
    assert (due.in_french in mail.subject, warning in mail.body) == (True, True)
    assert "secret-session" not in str(aws.client("dynamodb").scan(TableName="pecule"))
