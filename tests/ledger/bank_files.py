"""Tiny bank files, written as `date; amount; label[; account[; category]]` lines."""

from pecule.services.household.importing.imports import import_statements
from pecule.services.household.keeping.rules import RulesFile
from pecule.statements.bank.options import ReadOptions

HEADER = "Date;Montant;Libellé;Compte;Catégorie"


def bank_file(*blocks):
    rows = [
        [cell.strip() for cell in line.split(";")] for block in blocks for line in block.splitlines() if line.strip()
    ]
    return "\n".join([HEADER, *(";".join([*row, "", ""][:5]) for row in rows)]).encode()


def imported(*files, rules=""):
    named = [
        (f"file{number}.csv", file if isinstance(file, bytes) else bank_file(file))
        for number, file in enumerate(files, 1)
    ]
    return import_statements(named, ReadOptions(), RulesFile("rules.txt", rules))


def monthly(day, amounts, label, first=1):
    """One row a month of 2026, from month `first`; None leaves a month out."""
    dated = enumerate(amounts, first)
    return "".join(f"2026-{month:02}-{day:02}; {amount}; {label}\n" for month, amount in dated if amount is not None)


def plain_months(count, pay=2500):
    """Pay, rent and weekly groceries, from the first day of each month to its end."""
    groceries = (monthly(day, [-60 - day - month for month in range(count)], "CB LIDL") for day in (7, 14, 21, 28))
    pays = pay if isinstance(pay, list) else [pay] * count
    return (
        monthly(1, [-800] * count, "PRLV SEPA FONCIA LOYER")
        + monthly(27, pays, "VIR ACME SALAIRE")
        + "".join(groceries)
    )


def totals(month):
    return month.total_income, month.total_core + month.total_choice


def buckets(result):
    return [row.bucket for row in result.transactions]
