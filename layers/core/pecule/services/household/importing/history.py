"""Lists a household's imports, and undoes one."""

from collections.abc import Collection
from dataclasses import replace

from pecule.errors import NotFoundError
from pecule.ledger.keeping.editing import Editor
from pecule.ledger.keeping.quarters import row_id_of
from pecule.ledger.keeping.reading import Ledger
from pecule.ledger.keeping.said import Said
from pecule.services.household.importing.imports import days_of
from pecule.services.household.importing.records import ImportList, ListedImport, UndoneImport
from pecule.services.household.keeping.changes import change_ledger
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.wiring import Wiring


def list_imports(wiring: Wiring, name: str) -> ImportList:
    return open_ledger(wiring, name).read(_listed)


def _listed(ledger: Ledger) -> ImportList:
    account_of = {source_id: account.name for account in ledger.accounts for source_id in account.sources}
    imports = []
    for one in reversed(ledger.intake.imports):
        origins = [ledger.intake.origins[source_id] for source_id in one.sources]
        imports.append(
            ListedImport(
                id=one.id,
                at=one.at,
                files=list(one.files),
                accounts=list(dict.fromkeys(account_of[source_id] for source_id in one.sources)),
                rows=sum(origin.row_count for origin in origins),
                first_day=min((origin.span.start for origin in origins), default=None),
                last_day=max((origin.span.end for origin in origins), default=None),
            )
        )
    return ImportList(imports=imports)


def undo_import(wiring: Wiring, name: str, import_id: str) -> UndoneImport:
    """Its rows go, unless another import brought them too. What was said about them stays, in case they come back."""
    removed: set[str] = set()
    kept: dict[str, tuple[str, ...]] = {}

    def undo(editor: Editor) -> None:
        before = editor.current()
        sources = next((set(one.sources) for one in before.intake.imports if one.id == import_id), None)
        if sources is None:
            raise NotFoundError("Aucun import ne porte cet identifiant.")
        days = days_of(before, sources)
        own = [(entry, seen) for entry, seen in before.dated(days) if sources & set(seen.sources)] if days else []
        editor.remove(import_id)
        removed.clear()
        kept.clear()
        for entry, seen in own:
            if editor.intake.origins.keys().isdisjoint(seen.sources):
                removed.add(row_id_of(entry))
            else:
                kept[row_id_of(entry)] = seen.aliases
        editor.said = _reanchored(_with_aliases(editor.said, kept), before, editor.intake.origins)

    change = change_ledger(wiring, name, undo)
    months = [month for month in change.projection.changed.values() if month]
    return UndoneImport(import_id=import_id, removed=len(removed), kept=len(kept), months=months)


def _with_aliases(said: Said, aliases: dict[str, tuple[str, ...]]) -> Said:
    """A row that stays may go on under the id that another file gave it."""

    def widened(row_ids: list[str]) -> dict[str, list[str]]:
        others = [alias for row_id in row_ids for alias in aliases.get(row_id, ())]
        return {"rows": list(dict.fromkeys([*row_ids, *others]))}

    corrections = tuple(one.model_copy(update=widened(one.rows)) for one in said.corrections)
    splits = tuple(one.model_copy(update=widened(one.rows)) for one in said.splits)
    return replace(said, corrections=corrections, splits=splits)


def _reanchored(said: Said, before: Ledger, remaining: Collection[str]) -> Said:
    """An account's name and kind hang on one of its sources, which may be the one that goes."""
    choices = []
    for choice in said.accounts:
        siblings = next((account.sources for account in before.accounts if choice.source in account.sources), [])
        staying = [source_id for source_id in siblings if source_id in remaining]
        if staying and choice.source not in staying:
            choice = replace(choice, source=staying[0])
        choices.append(choice)
    return replace(said, accounts=tuple(choices))
