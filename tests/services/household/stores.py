"""A household on either store, and small exports of its accounts."""

import datetime as dt

import pytest

from pecule.services.household.importing.imports import add_files
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.household.keeping.months import stored_months
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.statements.bank.options import ReadOptions
from tests.ledger.bank_files import bank_file


@pytest.fixture
def local(tmp_path):
    return Wiring(Settings(pecule_home=tmp_path))


@pytest.fixture(params=["sqlite", "dynamodb"])
def either(request, local):
    if request.param == "sqlite":
        return local
    request.getfixturevalue("stack")
    return Wiring(Settings(table_name="pecule"), deployed=True)


def add(wiring, *files, name="moi", **options):
    """A file is its rows as `bank_file` takes them, its bytes, or a pair of its name and either."""
    named = [file if isinstance(file, tuple) else ("export.csv", file) for file in files]
    named = [(title, data if isinstance(data, bytes) else bank_file(data)) for title, data in named]
    return add_files(wiring, name, named, ReadOptions(), **options)


def month_rows(month, account="", pay=2500, days=(1, 31)):
    """Rent, pay and groceries every other day, in a month of 2026."""
    rows = [(1, -800, "PRLV SEPA FONCIA LOYER"), (27, pay, "VIR ACME SALAIRE")]
    rows += [(day, f"-{10 + day}.{month:02}", "CB LIDL") for day in range(2, 29, 2)]
    kept = [row for row in sorted(rows, key=lambda row: row[0]) if days[0] <= row[0] <= days[1] and row[1]]
    return "".join(f"2026-{month:02}-{day:02}; {amount}; {label}; {account}\n" for day, amount, label in kept)


def ofx(account, rows, period=None, balance=None, more=""):
    """Rows are (date, amount, label, the bank's id)."""

    def stamp(day):
        return f"{dt.date.fromisoformat(str(day)):%Y%m%d}"

    body = f"<DTSTART>{stamp(period[0])}<DTEND>{stamp(period[1])}\n" if period else ""
    for day, amount, label, bank_id in rows:
        body += (
            f"<STMTTRN><TRNTYPE>OTHER<DTPOSTED>{stamp(day)}<TRNAMT>{amount}<FITID>{bank_id}<NAME>{label}\n</STMTTRN>\n"
        )
    closing = f"<LEDGERBAL><BALAMT>{balance[1]}<DTASOF>{stamp(balance[0])}</LEDGERBAL>" if balance else ""
    return (
        "OFXHEADER:100\n\n<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>EUR\n"
        f"<BANKACCTFROM><BANKID>1<ACCTID>{account}<ACCTTYPE>CHECKING</BANKACCTFROM>\n"
        f"<BANKTRANLIST>{body}{more}</BANKTRANLIST>{closing}</STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>"
    ).encode()


def entries(wiring, name="moi"):
    return open_ledger(wiring, name).entries()


def accounts(wiring, name="moi"):
    return open_ledger(wiring, name).accounts


def months(wiring, name="moi"):
    return {month.month: month for month in stored_months(wiring, name)}


def said(result, words):
    return any(words in " ".join(warning.split()) for warning in result.warnings)
