"""PDFs beside other files of the same account."""

import datetime as dt
import os
import random

from pecule.periods import Period
from pecule.services.household.importing.imports import add_files, import_statements
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.statements.bank.options import ReadOptions
from tests.statements.bank.pdf.accounts import random_account
from tests.statements.bank.pdf.banks import cic


def autumn():
    rng, opened, opening, months = random.Random(4), dt.date(2026, 8, 31), None, []
    for days in (30, 31, 30):
        months.append(random_account(rng, 12, opened, days, opening))
        opened, opening = months[-1].closed, months[-1].closing
    return months


def imported(*files):
    return import_statements([(f"releve-{number}", data) for number, data in enumerate(files)], ReadOptions())


def test_a_pdf_and_a_csv_of_the_same_days_count_once():
    september = autumn()[0]
    rows = "".join(f"{row.date:%d/%m/%Y};{row.label[0]} NANTES;{row.amount}\n" for row in september.rows)
    export = f"Compte courant n° {september.number}\nDate;Libellé;Montant\n{rows}".encode()
    result = imported(cic(september), export)
    assert sorted(row.amount for row in result.transactions) == sorted(september.amounts())


def test_a_missing_month_is_named():
    september, october, november = map(cic, autumn())
    added = set(imported(september, november).warnings) - set(imported(september, october, november).warnings)
    assert any("octobre" in warning for warning in added)


def test_a_stored_ledger_counts_them_once_and_shows_the_missing_month():
    september, october, november = autumn()
    rows = "".join(f"{row.date:%d/%m/%Y};{row.label[0]};{row.amount}\n" for row in november.rows)
    wiring = Wiring(Settings.from_environment(os.environ))
    for data in (cic(november), f"Date;Libellé;Montant\n{rows}".encode(), cic(september)):
        add_files(wiring, "foyer", [("releve", data)], ReadOptions())
    ledger = open_ledger(wiring, "foyer")
    assert sorted(entry.amount for entry in ledger.entries()) == sorted(september.amounts() + november.amounts())
    assert [account.gaps for account in ledger.accounts] == [[Period(october.first_day, october.closed)]]
