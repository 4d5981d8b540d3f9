"""Recategorises or splits a household's rows, and takes that back."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from secrets import token_hex
from typing import Annotated, Literal

from pydantic import Field

from pecule.budget.months import MonthData
from pecule.errors import InvalidInputError, LimitExceededError, NotFoundError
from pecule.ledger.categories import CATEGORIES, Category
from pecule.ledger.categorising.rules import Rules, category_named
from pecule.ledger.corrections import Correction, correction_for
from pecule.ledger.keeping.editing import Editor
from pecule.ledger.keeping.quarters import row_id_of
from pecule.ledger.keeping.said import Said, Split, SplitPart
from pecule.ledger.review.questions import correction_on
from pecule.money import ZERO, format_money, rounded
from pecule.records import FrozenModel, Number
from pecule.services.household.keeping.changes import Change, change_ledger
from pecule.services.household.keeping.ledger import RECENT_MONTHS, open_ledger
from pecule.services.wiring import Wiring
from pecule.text import fold

MAX_CORRECTIONS = 10_000
MAX_PARTS = 20


class ListedCorrection(FrozenModel):
    id: str
    # `payee` also holds for like rows, past and future.
    scope: Literal["rows", "payee", "split"]
    category: str | None
    parts: list[SplitPart]
    # The row that it was made on.
    date: dt.date
    amount: Number
    label: str
    transactions: list[str]


class CorrectionList(FrozenModel):
    # The latest first.
    corrections: list[ListedCorrection]


class Corrected(FrozenModel):
    correction: ListedCorrection
    # Those that changed.
    months: list[MonthData]


class SplitRequest(FrozenModel):
    parts: Annotated[list[SplitPart], Field(min_length=2, max_length=MAX_PARTS)]


def correct(wiring: Wiring, name: str, row_id: str, category: str, *, only: bool = False) -> Corrected:
    """For the rows of the question that holds the row, or else for like rows; with `only`, for that row alone."""

    def edit(editor: Editor) -> None:
        ledger = editor.current()
        found = ledger.find(row_id)
        if len(found) > 1:
            raise InvalidInputError(
                "Cette opération est ventilée : corrigez l'une de ses parts, ou annulez la ventilation."
            )
        entry, written = found[0][0], _spelt_out(category, editor.said)
        if only or entry.transaction.split_from:
            correction = correction_for([entry], written, "rows")
        else:
            first = max(ledger.month_digests).plus(1 - RECENT_MONTHS)
            # An old row is seen among those of its own time.
            if entry.month < first:
                first = entry.month.plus(-RECENT_MONTHS // 2)
            correction = correction_on(ledger.entries(first, first.plus(RECENT_MONTHS - 1)), entry.id, written)
            editor.said = _released(editor.said, {entry.id, *found[0][1].aliases})
        # Said twice, it would have to be removed twice.
        repeats = {one.id for one in editor.said.corrections if one.model_copy(update={"id": ""}) == correction}
        editor.said = _without(editor.said, repeats)
        _add(editor, [correction])

    change = change_ledger(wiring, name, edit)
    return _corrected(_of_correction(change.ledger.said.corrections[-1]), change)


def add_corrections(wiring: Wiring, name: str, corrections: Sequence[Correction]) -> list[Correction]:
    """All in one change. They come back with their ids."""
    if not corrections:
        return []

    def edit(editor: Editor) -> None:
        _add(
            editor, [one.model_copy(update={"category": _spelt_out(one.category, editor.said)}) for one in corrections]
        )

    return list(change_ledger(wiring, name, edit).ledger.said.corrections[-len(corrections) :])


def split(wiring: Wiring, name: str, row_id: str, parts: Sequence[SplitPart]) -> Corrected:
    """The parts take the row's sign, and must add up to it. They replace any earlier split of that row."""
    if not 2 <= len(parts) <= MAX_PARTS:
        raise InvalidInputError(f"Une opération se ventile en 2 à {MAX_PARTS} parts.")

    def edit(editor: Editor) -> None:
        ledger = editor.current()
        found = ledger.find(row_id_of(ledger.find(row_id)[0][0]))
        entry, seen = found[0]
        whole = sum((part.amount for part, _ in found), ZERO)
        signed = []
        for part in parts:
            if not part.amount or part.amount != rounded(part.amount):
                raise InvalidInputError("Chaque part est un montant non nul, au centime près.")
            written = _spelt_out(part.category, editor.said)
            if whole < 0 and category_named(written).bucket == "income":
                raise InvalidInputError("Une somme qui sort du compte ne peut pas être un revenu.")
            signed.append(SplitPart(amount=part.amount.copy_sign(whole), category=written))
        if (given := sum((part.amount for part in signed), ZERO)) != whole:
            amounts = (format_money(abs(amount), ledger.counted.currency) for amount in (given, whole))
            raise InvalidInputError("Les parts font {}, et l'opération {}.".format(*amounts))
        ids = [row_id_of(entry), *seen.aliases]
        earlier = [one for one in editor.said.splits if not set(one.rows).isdisjoint(ids)]
        said = _without(editor.said, {one.id for one in earlier})
        new = Split(id=token_hex(4), rows=ids, date=entry.date, label=entry.transaction.label, parts=signed)
        editor.said = _within_limit(replace(said, splits=(*said.splits, new)))

    change = change_ledger(wiring, name, edit)
    return _corrected(_of_split(change.ledger.said.splits[-1]), change)


def list_corrections(wiring: Wiring, name: str) -> CorrectionList:
    return _listed(open_ledger(wiring, name).read(lambda ledger: ledger.said))


def remove_correction(wiring: Wiring, name: str, *correction_ids: str) -> CorrectionList:
    """Splits too. Gives those that are left."""

    def edit(editor: Editor) -> None:
        known = {one.id for one in editor.said.corrections} | {one.id for one in editor.said.splits}
        if not known.issuperset(correction_ids):
            raise NotFoundError("Aucune correction ne porte cet identifiant.")
        editor.said = _without(editor.said, set(correction_ids))

    return _listed(change_ledger(wiring, name, edit).ledger.said)


def own_categories(said: Said) -> list[Category]:
    """Those that the household made up, in a rule or in a correction."""
    written = [line.rpartition("=")[2] for line in said.rules]
    written += [one.category for one in said.corrections]
    written += [part.category for one in said.splits for part in one.parts]
    made_up = (category_named(text) for text in dict.fromkeys(written) if text.rstrip().endswith(")"))
    return list(dict.fromkeys(category for category in made_up if category not in CATEGORIES))


def _spelt_out(text: str, said: Said) -> str:
    """The category by its own name; one of the household's, with its bucket, so that it stands alone."""
    own = own_categories(said)
    category = next((known for known in own if fold(known.name) == fold(text)), None) or category_named(text)
    if category in CATEGORIES:
        return category.name
    # As rules, so that a name has one bucket, and there are no more categories than a rules file may have.
    lines = [f"x = {one.name} ({one.bucket})" for one in (*own, category)]
    Rules.parse("\n".join(lines), "Cette catégorie")
    return f"{category.name} ({category.bucket})"


def _add(editor: Editor, corrections: Sequence[Correction]) -> None:
    new = [one.model_copy(update={"id": token_hex(4)}) for one in corrections]
    editor.said = _within_limit(replace(editor.said, corrections=(*editor.said.corrections, *new)))


def _released(said: Said, row_ids: set[str]) -> Said:
    """A row that was corrected alone follows a later correction of its payee that is made on it."""
    corrections = []
    for one in said.corrections:
        others = [row_id for row_id in one.rows if row_id not in row_ids]
        if one.scope != "rows":
            corrections.append(one)
        elif others:
            corrections.append(one.model_copy(update={"rows": others}))
    return replace(said, corrections=tuple(corrections))


def _without(said: Said, ids: set[str]) -> Said:
    """A split takes with it the corrections of its parts, whose ids a later split would give again."""
    split_rows = {one.rows[0] for one in said.splits if one.id in ids}
    corrections = []
    for one in said.corrections:
        if one.id not in ids and not any(row_id.rpartition(".")[0] in split_rows for row_id in one.rows):
            corrections.append(one)
    return replace(said, corrections=tuple(corrections), splits=tuple(one for one in said.splits if one.id not in ids))


def _within_limit(said: Said) -> Said:
    if len(said.corrections) + len(said.splits) > MAX_CORRECTIONS:
        raise LimitExceededError("Un foyer garde 10 000 corrections au plus : une règle peut en remplacer plusieurs.")
    return said


def _listed(said: Said) -> CorrectionList:
    return CorrectionList(corrections=[*map(_of_correction, said.corrections), *map(_of_split, said.splits)][::-1])


def _corrected(correction: ListedCorrection, change: Change) -> Corrected:
    return Corrected(correction=correction, months=[month for month in change.projection.changed.values() if month])


def _of_correction(one: Correction) -> ListedCorrection:
    return ListedCorrection(
        id=one.id,
        scope=one.scope,
        category=one.category,
        parts=[],
        date=one.date,
        amount=one.amount,
        label=one.label,
        transactions=one.rows,
    )


def _of_split(one: Split) -> ListedCorrection:
    return ListedCorrection(
        id=one.id,
        scope="split",
        category=None,
        parts=one.parts,
        date=one.date,
        amount=sum(part.amount for part in one.parts),
        label=one.label,
        transactions=one.rows[:1],
    )
