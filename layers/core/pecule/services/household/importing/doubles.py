"""Refuses an import that would surely count money twice, and names one that may count it twice or not at all."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from hashlib import sha256

from pecule.errors import InvalidInputError
from pecule.ledger.digests import digest
from pecule.ledger.keeping.editing import Editor
from pecule.ledger.keeping.pages import Import
from pecule.ledger.keeping.reading import Ledger
from pecule.ledger.reconciling.likeness import name_two_accounts
from pecule.ledger.reconciling.sources import Origin
from pecule.ledger.transactions import Reading, Statement
from pecule.narration.language import FRENCH
from pecule.statements.bank.options import ReadOptions

# Busier accounts never have the same rows.
DAYS_A_ROW_WHEN_QUIET = 7


def with_reading(statement: Statement, data: bytes, options: ReadOptions) -> Statement:
    content = sha256(data).hexdigest()[:12]
    chosen = digest(options.model_dump(exclude_none=True), length=6)
    figures = digest([(row.date.toordinal(), str(row.amount)) for row in statement.transactions], length=6)
    return replace(statement, reading=Reading(content, chosen, figures))


def refuse_second_reading(imports: Sequence[Import], statements: Sequence[Statement]) -> None:
    """With its dates or its signs the other way round, a file's rows would not be recognised."""
    by_content = {statement.reading.content: statement for statement in statements if statement.reading}
    for earlier in imports:
        for reading in earlier.readings:
            statement = by_content.get(reading.content)
            if statement and statement.reading and statement.reading.contradicts(reading):
                raise _refusal(
                    f"{statement.name} a déjà été importé avec d'autres dates ou d'autres montants, et compterait deux "
                    "fois. Pour le lire autrement, annulez d'abord cet import "
                    f"(`pecule imports --undo {earlier.id}`)."
                )


def refuse_second_account(editor: Editor, source_ids: Collection[str], given_name: str) -> None:
    if held := editor.holder_of_rows(source_ids):
        holder, source_id = held
        earlier = next(one for one in editor.intake.imports if source_id in one.sources)
        file = editor.intake.origins[source_id].file
        raise _refusal(
            f"Ces opérations sont déjà dans le compte « {holder.name} », et compteraient deux fois. "
            f"Si c'est le même compte, importez-les sous ce nom. Si elles sont à « {given_name} », "
            f"annulez d'abord l'import de {file} (`pecule imports --undo {earlier.id}`)."
        )


def on_lookalikes(ledger: Ledger, source_ids: Collection[str]) -> list[str]:
    """A few equal rows may be one account's or two's. Said once, since no later file would settle it."""
    owners = {source_id: account for account in ledger.accounts for source_id in account.sources}
    origins = ledger.intake.origins
    warnings = {}
    for new_id in sorted(source_ids):
        new, account = origins[new_id], owners[new_id]
        if new.row_count == 0:
            continue
        for known_id, known in origins.items():
            if known_id == new_id or (known.span, known.row_count) != (new.span, new.row_count):
                continue
            other = owners[known_id]
            if other is account and _may_be_two(new, known):
                warnings[frozenset((new_id, known_id))] = (
                    f"{new.file} et {known.file} sont pris pour un même compte, « {account.name} » : leurs opérations "
                    "égales comptent une fois. Si ce sont deux comptes, importez de nouveau chacun en le nommant."
                )
            elif other is not account and _is_given_twice(new, known) and not (account.twin or other.twin):
                warnings[frozenset((new_id, known_id))] = (
                    f"{new.file} compte maintenant dans « {account.name} » et dans « {other.name} ». "
                    "S'il n'est que celui d'un compte, annulez l'autre import."
                )
    return [FRENCH.typeset(warning) for warning in warnings.values()]


def _may_be_two(new: Origin, known: Origin) -> bool:
    is_quiet = new.row_count * DAYS_A_ROW_WHEN_QUIET <= new.span.days + DAYS_A_ROW_WHEN_QUIET
    is_unnamed = not (new.account or new.given_name)
    return is_quiet and is_unnamed and new.layout == known.layout and name_two_accounts(new.file, known.file)


def _is_given_twice(new: Origin, known: Origin) -> bool:
    return bool(new.given_name and known.given_name) and new.file_id == known.file_id


def _refusal(reason: str) -> InvalidInputError:
    return InvalidInputError(FRENCH.typeset(f"{reason} Rien n'a été importé."))
