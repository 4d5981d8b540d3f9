from advisor.route import Call, Route
from pecule.services.household.importing.imports import import_statements
from pecule.services.household.importing.records import ImportResult
from pecule.statements.bank.options import ReadOptions

# The answer lists every row, and must fit in Lambda's 6 MB.
MAX_ROWS = 30_000


def post_statements(call: Call) -> ImportResult:
    return import_statements([("statement", call.raw_body)], call.options(ReadOptions), max_rows=MAX_ROWS)


ROUTES = [
    Route(
        "POST",
        "/statements",
        "A bank file's transactions, months and findings",
        post_statements,
        ImportResult,
        bytes,
        options=ReadOptions,
    )
]
