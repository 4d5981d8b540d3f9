"""A household's ledger: imports, accounts, rows, corrections and rules."""

from typing import Annotated, Literal

from pydantic import Field

from advisor.route import Call, Route, TextAnswer
from advisor.routes.places import HouseholdPath
from advisor.routes.statements import MAX_ROWS
from pecule.records import FrozenModel, Label
from pecule.services.household.importing import history as import_history
from pecule.services.household.importing import imports
from pecule.services.household.importing.records import ImportList, LedgerImport, UndoneImport
from pecule.services.household.keeping import accounts, corrections, rules, transactions
from pecule.statements.bank.options import ReadOptions

# The import has happened by the time of its answer, which must therefore fit.
ROWS_ANSWERED = 5_000


class ItemPath(HouseholdPath):
    item: Label


class ImportOptions(ReadOptions):
    # The file's name: it helps to tell the account of a file that names none.
    name: Label = "relevé"
    account: Label | None = None
    replace: bool = False


class RowOptions(transactions.RowFilter):
    format: Literal["json", "csv"] = "json"


class CorrectionRequest(FrozenModel):
    category: Label
    only: bool = False


class RulesText(FrozenModel):
    text: Annotated[str, Field(max_length=500_000)]


def post_import(call: Call) -> LedgerImport:
    options = call.options(ImportOptions)
    reading = ReadOptions(**options.model_dump(include=set(ReadOptions.model_fields)))
    result = imports.add_files(
        call.wiring,
        call.place(HouseholdPath).id,
        [(options.name, call.raw_body)],
        reading,
        account=options.account,
        replace=options.replace,
        max_rows=MAX_ROWS,
    )
    if len(result.transactions) <= ROWS_ANSWERED:
        return result
    warnings = [*result.warnings, f"Tout est importé ; seules les {ROWS_ANSWERED} dernières opérations figurent ici."]
    return result.model_copy(update={"transactions": result.transactions[-ROWS_ANSWERED:], "warnings": warnings})


def get_imports(call: Call) -> ImportList:
    return import_history.list_imports(call.wiring, call.place(HouseholdPath).id)


def delete_import(call: Call) -> UndoneImport:
    place = call.place(ItemPath)
    return import_history.undo_import(call.wiring, place.id, place.item)


def get_accounts(call: Call) -> accounts.AccountList:
    return accounts.list_accounts(call.wiring, call.place(HouseholdPath).id)


def put_account(call: Call) -> accounts.AccountList:
    place = call.place(ItemPath)
    return accounts.change_account(call.wiring, place.id, place.item, call.body(accounts.AccountChange))


def get_transactions(call: Call) -> transactions.TransactionList | TextAnswer:
    options = call.options(RowOptions)
    wanted = transactions.TransactionFilter(**options.model_dump(exclude={"format"}))
    listed = transactions.list_transactions(call.wiring, call.place(HouseholdPath).id, wanted)
    return TextAnswer(transactions.as_csv(listed)) if options.format == "csv" else listed


def post_correction(call: Call) -> corrections.Corrected:
    place, request = call.place(ItemPath), call.body(CorrectionRequest)
    return corrections.correct(call.wiring, place.id, place.item, request.category, only=request.only)


def post_split(call: Call) -> corrections.Corrected:
    place = call.place(ItemPath)
    return corrections.split(call.wiring, place.id, place.item, call.body(corrections.SplitRequest).parts)


def get_corrections(call: Call) -> corrections.CorrectionList:
    return corrections.list_corrections(call.wiring, call.place(HouseholdPath).id)


def delete_correction(call: Call) -> corrections.CorrectionList:
    place = call.place(ItemPath)
    return corrections.remove_correction(call.wiring, place.id, place.item)


def get_rules(call: Call) -> rules.RuleList:
    return rules.list_rules(call.wiring, call.place(HouseholdPath).id)


def put_rules(call: Call) -> rules.RuleList:
    return rules.set_rules(call.wiring, call.place(HouseholdPath).id, call.body(RulesText).text)


def delete_rule(call: Call) -> rules.RuleList:
    place = call.place(ItemPath)
    return rules.remove_rule(call.wiring, place.id, place.item)


_IMPORTS = "/households/{id}/imports"
_ACCOUNTS = "/households/{id}/accounts"
_ROWS = "/households/{id}/transactions"
_CORRECTIONS = "/households/{id}/corrections"
_RULES = "/households/{id}/rules"

ROUTES = [
    Route(
        "POST",
        _IMPORTS,
        "Add a bank file's rows",
        post_import,
        LedgerImport,
        bytes,
        options=ImportOptions,
        place=HouseholdPath,
    ),
    Route("GET", _IMPORTS, "List the imports", get_imports, ImportList, place=HouseholdPath),
    Route("DELETE", _IMPORTS + "/{item}", "Undo an import", delete_import, UndoneImport, place=ItemPath),
    Route("GET", _ACCOUNTS, "List the accounts", get_accounts, accounts.AccountList, place=HouseholdPath),
    Route(
        "PUT",
        _ACCOUNTS + "/{item}",
        "Change an account",
        put_account,
        accounts.AccountList,
        accounts.AccountChange,
        place=ItemPath,
    ),
    Route(
        "GET",
        _ROWS,
        "List or export the rows",
        get_transactions,
        transactions.TransactionList,
        options=RowOptions,
        place=HouseholdPath,
        text_type="text/csv",
    ),
    Route(
        "POST",
        _ROWS + "/{item}/correction",
        "Recategorise a row or its payee",
        post_correction,
        corrections.Corrected,
        CorrectionRequest,
        place=ItemPath,
    ),
    Route(
        "POST",
        _ROWS + "/{item}/split",
        "Share a row between categories",
        post_split,
        corrections.Corrected,
        corrections.SplitRequest,
        place=ItemPath,
    ),
    Route(
        "GET", _CORRECTIONS, "List the corrections", get_corrections, corrections.CorrectionList, place=HouseholdPath
    ),
    Route(
        "DELETE",
        _CORRECTIONS + "/{item}",
        "Remove a correction",
        delete_correction,
        corrections.CorrectionList,
        place=ItemPath,
    ),
    Route("GET", _RULES, "List the rules", get_rules, rules.RuleList, place=HouseholdPath),
    Route("PUT", _RULES, "Replace the rules", put_rules, rules.RuleList, RulesText, place=HouseholdPath),
    Route("DELETE", _RULES + "/{item}", "Remove a rule", delete_rule, rules.RuleList, place=ItemPath),
]
