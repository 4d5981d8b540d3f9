"""Services are imported on use: the ledger stays out of the other household routes' cold start."""

import datetime as dt
from typing import Annotated

from pydantic import Field

from advisor.route import Call, Route
from advisor.routes.places import HouseholdPath
from pecule.budget.ahead.shapes import Commitments, Letter, LetterKind, Letters, Today
from pecule.periods import FIRST_MONTH, LAST_MONTH
from pecule.records import FrozenModel, Label
from pecule.services.household.clock import french_today


class DayOptions(FrozenModel):
    as_of: Annotated[dt.date, Field(ge=FIRST_MONTH.first_day, le=LAST_MONTH.last_day)] | None = None


class LetterOptions(DayOptions):
    transaction: Label | None = None


class CommitmentPath(HouseholdPath):
    row: Label


class LetterPath(HouseholdPath):
    kind: LetterKind


def _day(call: Call) -> dt.date:
    return call.options(DayOptions).as_of or french_today()


def get_today(call: Call) -> Today:
    from pecule.services.household.ahead.today import today

    return today(call.wiring, call.place(HouseholdPath).id, _day(call))


def get_commitments(call: Call) -> Commitments:
    from pecule.services.household.ahead.commitments import list_commitments

    return list_commitments(call.wiring, call.place(HouseholdPath).id, _day(call))


def put_dismissal(call: Call) -> Commitments:
    from pecule.services.household.ahead.commitments import dismiss

    place = call.place(CommitmentPath)
    return dismiss(call.wiring, place.id, place.row, _day(call))


def delete_dismissal(call: Call) -> Commitments:
    from pecule.services.household.ahead.commitments import restore

    place = call.place(CommitmentPath)
    return restore(call.wiring, place.id, place.row, _day(call))


def get_letters(call: Call) -> Letters:
    from pecule.services.household.ahead.letters import list_letters

    return list_letters(call.wiring, call.place(HouseholdPath).id, _day(call))


def get_letter(call: Call) -> Letter:
    from pecule.services.household.ahead.letters import write_letter

    place = call.place(LetterPath)
    return write_letter(call.wiring, place.id, place.kind, _day(call), call.options(LetterOptions).transaction)


_HOUSEHOLD = "/households/{id}"
_DISMISSAL = _HOUSEHOLD + "/commitments/{row}/dismissal"

ROUTES = [
    Route(
        "GET",
        _HOUSEHOLD + "/today",
        "What is left until the next income",
        get_today,
        Today,
        options=DayOptions,
        place=HouseholdPath,
    ),
    Route(
        "GET",
        _HOUSEHOLD + "/commitments",
        "Subscriptions, instalments, credits and yearly bills",
        get_commitments,
        Commitments,
        options=DayOptions,
        place=HouseholdPath,
    ),
    Route(
        "PUT",
        _DISMISSAL,
        "Set a false commitment aside",
        put_dismissal,
        Commitments,
        options=DayOptions,
        place=CommitmentPath,
    ),
    Route(
        "DELETE",
        _DISMISSAL,
        "Bring a commitment back",
        delete_dismissal,
        Commitments,
        options=DayOptions,
        place=CommitmentPath,
    ),
    Route(
        "GET",
        _HOUSEHOLD + "/letters",
        "The letters that apply",
        get_letters,
        Letters,
        options=DayOptions,
        place=HouseholdPath,
    ),
    Route(
        "GET",
        _HOUSEHOLD + "/letters/{kind}",
        "A letter filled in from the rows",
        get_letter,
        Letter,
        options=LetterOptions,
        place=LetterPath,
    ),
]
