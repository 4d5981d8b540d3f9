"""Refuses an import that would surely count money twice, and says what to do instead."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from hashlib import sha256

from pecule.errors import InvalidInputError
from pecule.ledger.digests import digest
from pecule.ledger.keeping.editing import Editor
from pecule.ledger.keeping.pages import Import
from pecule.ledger.transactions import Reading, Statement
from pecule.narration.language import FRENCH
from pecule.statements.bank.options import ReadOptions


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
                    f"fois. Pour le lire autrement, annulez d'abord cet import (pecule imports --undo {earlier.id})."
                )


def refuse_second_account(editor: Editor, source_ids: Collection[str], given_name: str) -> None:
    if holder := editor.holder_of_rows(source_ids):
        raise _refusal(
            f"Ces opérations sont déjà dans le compte « {holder.name} », et compteraient deux fois. "
            f"Si c'est le même compte, importez-les sous ce nom. Si elles sont à « {given_name} », "
            "annulez d'abord l'import qui les y a mises."
        )


def _refusal(reason: str) -> InvalidInputError:
    return InvalidInputError(FRENCH.typeset(f"{reason} Rien n'a été importé."))
