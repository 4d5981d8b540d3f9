"""One household's steps against the stand-in."""

import datetime as dt
import os

from pecule.services.household.banks import sync
from pecule.services.household.clock import french_today
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from tests.sync.stand_in import row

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
