"""A household's months, from bank files or from an advice request."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pecule.cli.household.bank_files import BankOptions, import_files
from pecule.cli.terminal import read_file
from pecule.errors import InvalidInputError
from pecule.periods import Month
from pecule.records import FrozenModel, JsonMonth, parse
from pecule.text import decode

if TYPE_CHECKING:
    from pecule.budget.months import MonthData
    from pecule.budget.request import AdviceRequest
    from pecule.services.household.imports import ImportResult

HouseholdName = Annotated[str | None, typer.Option(help="Remember the months and the advice.", metavar="NAME")]


def parse_month(text: str) -> Month:
    return parse(_MonthOption, {"month": text}).month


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
        return AdviceRequest(current_month=current, history=history[-MAX_HISTORY:])


def read_input(paths: Sequence[Path], bank: BankOptions) -> HouseholdInput:
    from pecule.budget.request import AdviceRequest

    if not paths:
        return HouseholdInput()
    if not any(path.suffix.lower() == ".json" for path in paths):
        return _from_import(import_files(paths, bank))
    if len(paths) > 1:
        raise InvalidInputError("Give one advice request alone, or bank files only.")
    request = parse(AdviceRequest, decode(read_file(paths[0])))
    months = sorted([*request.history, request.current_month], key=lambda month: month.when)
    return HouseholdInput(months, request=request)


def _from_import(result: "ImportResult") -> HouseholdInput:
    if result.currency != "EUR":
        raise InvalidInputError(f"These files are in {result.currency}, and the monthly advice is for euros only.")
    warnings = list(result.warnings)
    if result.skipped:
        warnings.append(
            f"Lignes du relevé laissées de côté : {len(result.skipped)}. `pecule import` en donne le détail."
        )
    return HouseholdInput(result.months, warnings)
