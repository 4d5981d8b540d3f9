import io

import openpyxl

from pecule.statements.bank.options import ReadOptions
from pecule.statements.bank.read import read_statement


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_statement(data, "releve", ReadOptions(**options))


def movements(statement):
    return [f"{row.date} {row.amount:.2f} {row.label}".strip() for row in statement.transactions]


def amounts(statement):
    return [f"{row.amount:.2f}" for row in statement.transactions]


def balances(statement):
    return [f"{balance.account} {balance.date} {balance.amount:.2f}".strip() for balance in statement.balances]


def closing(statement):
    return balances(statement)[-1]


def skipped(statement):
    return [(row.line, row.reason) for row in statement.skipped]


def warns(statement, words):
    return any(words in warning for warning in statement.warnings)


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
