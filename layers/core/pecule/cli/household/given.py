"""A household's months, from bank files or from an advice request."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pecule.cli.household.bank_files import BankOptions, add_to_ledger, check_euros, import_files, read_rules
from pecule.cli.terminal import err, read_file, wiring
from pecule.errors import InvalidInputError, NotFoundError
from pecule.periods import Month
from pecule.records import FrozenModel, JsonMonth, parse
from pecule.text import decode

if TYPE_CHECKING:
    from pecule.budget.months import MonthData
    from pecule.budget.request import AdviceRequest
    from pecule.services.household.importing.records import ImportResult

HouseholdName = Annotated[str | None, typer.Option(help="Keep the rows and the advice.", metavar="NAME")]


def parse_month(text: str) -> Month:
    try:
        return parse(_MonthOption, {"month": text}).month
    except InvalidInputError:
        raise InvalidInputError("Un mois s'écrit année-mois, comme 2026-11.") from None


class _MonthOption(FrozenModel):
    month: JsonMonth


MonthOption = Annotated[
    Month | None, typer.Option(help="The latest complete month by default.", metavar="YYYY-MM", parser=parse_month)
]


@dataclass(frozen=True, slots=True)
class HouseholdInput:
    months: list["MonthData"] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    request: "AdviceRequest | None" = None

    def request_for(self, wanted: Month | None) -> "AdviceRequest":
        from pecule.budget.choose_month import choose_month
        from pecule.budget.request import MAX_HISTORY, AdviceRequest

        if self.request and wanted in (None, self.request.current_month.when):
            return self.request
        current = choose_month(self.months, wanted)
        history = [month for month in self.months if month.when < current.when]
        request = AdviceRequest(current_month=current, history=history[-MAX_HISTORY:])
        if self.request:
            return request.model_copy(update={"profile": self.request.profile, "goals": self.request.goals})
        return request


def read_input(paths: Sequence[Path], bank: BankOptions) -> HouseholdInput:
    if not paths:
        return HouseholdInput()
    if _is_request(paths):
        return _read_request(paths)
    result = import_files(paths, bank)
    check_euros(result.currency)
    return HouseholdInput(result.months, _warnings(result))


def keep_input(name: str, paths: Sequence[Path], bank: BankOptions, *, replace: bool = False) -> HouseholdInput:
    """Adds the files to the household, and gives all its months."""
    from pecule.services.household.keeping.ledger import open_ledger
    from pecule.services.household.keeping.months import store_month, stored_months

    if _is_request(paths):
        given = _read_request(paths)
        for month in given.months:
            is_history = month is not given.months[-1]
            store_month(wiring(), name, month, keep_complete=not replace, keep_fuller=is_history and not replace)
        return HouseholdInput(stored_months(wiring(), name), request=given.request)
    warnings = _add(name, paths, bank, replace=replace)
    check_euros(open_ledger(wiring(), name).currency)
    return HouseholdInput(stored_months(wiring(), name), warnings)


def months_to_push(
    name: str, paths: Sequence[Path], bank: BankOptions, *, replace: bool, dry_run: bool
) -> HouseholdInput:
    """The months that the files bear on, and the latest ones, which advice needs. Without files, all of them."""
    from pecule.services.household.keeping.ledger import RECENT_MONTHS
    from pecule.services.household.keeping.months import stored_months

    if _is_request(paths):
        return _read_request(paths)
    if not paths:
        given = HouseholdInput(stored_months(wiring(), name)) if dry_run else keep_input(name, [], bank)
        if not given.months:
            raise NotFoundError(f"Aucun mois n'est enregistré pour {name} : donnez des relevés.")
        return given
    result = add_to_ledger(name, paths, bank, replace=replace, dry_run=dry_run, euros_only=True)
    months = {month.when: month for month in (*stored_months(wiring(), name), *result.months)}
    wanted = {*sorted(months)[-RECENT_MONTHS:], *(entry.month for entry in result.entries)}
    wanted.update(month.when for month in result.months)
    return HouseholdInput([months[month] for month in sorted(months) if month in wanted], _warnings(result))


def _add(name: str, paths: Sequence[Path], bank: BankOptions, *, replace: bool) -> list[str]:
    from pecule.cli.household.import_report import outcome
    from pecule.services.household.keeping.ledger import open_ledger
    from pecule.services.household.keeping.rules import follow_rules_file

    if paths:
        result = add_to_ledger(name, paths, bank, replace=replace, euros_only=True)
        err.print(outcome(result), style="dim", soft_wrap=True)
        return _warnings(result)
    if rules := read_rules(bank):
        follow_rules_file(wiring(), name, rules)
    return open_ledger(wiring(), name).warnings()


def _is_request(paths: Sequence[Path]) -> bool:
    return any(path.suffix.lower() == ".json" for path in paths)


def _read_request(paths: Sequence[Path]) -> HouseholdInput:
    from pecule.budget.request import AdviceRequest

    if len(paths) > 1:
        raise InvalidInputError("Donnez soit une seule demande de bilan (.json), soit des relevés.")
    request = parse(AdviceRequest, decode(read_file(paths[0])))
    months = sorted([*request.history, request.current_month], key=lambda month: month.when)
    return HouseholdInput(months, request=request)


def _warnings(result: "ImportResult") -> list[str]:
    warnings = list(result.warnings)
    if count := len(result.skipped):
        warnings.append(f"Lignes du relevé laissées de côté : {count}. `pecule import` en donne le détail.")
    return warnings
