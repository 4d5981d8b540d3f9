"""PDFs beside other files of the same account."""

import datetime as dt
import random

from pecule.services.household.imports import import_statements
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
