import datetime as dt
from typing import Annotated, Literal

from pydantic import Field

from advisor.route import Call, Route
from advisor.routes import (
    household_ask,
    household_checkup,
    household_insights,
    household_ledger,
    household_members,
    household_review,
    household_sync,
    household_today,
)
from advisor.routes.places import HouseholdPath, MonthPath
from pecule.budget.months import MonthData
from pecule.errors import Fault, InvalidInputError
from pecule.records import FrozenModel
from pecule.services.household import records
from pecule.services.household.keeping import backup
from pecule.services.household.keeping.months import store_month
from pecule.services.household.monthly.schedule import catch_up
from pecule.services.household.monthly.stored_advice import StoredAdvice, advise_household, read_advice
from pecule.storage.formats import HouseholdSettings


class StoreOptions(FrozenModel):
    keep_complete: bool = False
    # Keep a stored month that covers more accounts or days.
    keep_fuller: bool = False
    # In a batch of months, a report waits for the last.
    batch: Literal["more", "last"] | None = None


class ExportOptions(FrozenModel):
    part: Annotated[int, Field(ge=1)] = 1


class AdviceOptions(FrozenModel):
    regenerate: bool = False


def put_settings(call: Call) -> HouseholdSettings:
    return records.change_settings(call.wiring, call.place(HouseholdPath).id, call.body(HouseholdSettings))


def get_household(call: Call) -> backup.Export:
    return backup.export(call.wiring, call.place(HouseholdPath).id)


def get_export_part(call: Call) -> backup.ExportPart:
    return backup.export_part(call.wiring, call.place(HouseholdPath).id, call.options(ExportOptions).part)


def post_restore(call: Call) -> backup.Restored:
    return backup.restore(call.wiring, call.place(HouseholdPath).id, backup.read_export(call.raw_body))


def delete_household(call: Call) -> records.Erasure:
    return records.erase(call.wiring, call.place(HouseholdPath).id)


def put_month(call: Call) -> MonthData:
    place, month = call.place(MonthPath), call.body(MonthData)
    if month.when != place.month:
        fault = Fault("month", f"the body is for {month.key}, and the path for {place.month}")
        raise InvalidInputError("The body and the path name different months.", [fault])
    options = call.options(StoreOptions)
    stored = store_month(
        call.wiring, place.id, month, keep_complete=options.keep_complete, keep_fuller=options.keep_fuller
    )
    if options.batch != "more":
        changed = None if options.batch == "last" else [month.when]
        catch_up(call.wiring, place.id, changed, dt.datetime.now(dt.UTC))
    return stored


def post_stored_advice(call: Call) -> StoredAdvice:
    place = call.place(MonthPath)
    return advise_household(call.wiring, place.id, place.month, regenerate=call.body(AdviceOptions).regenerate)


def get_stored_advice(call: Call) -> StoredAdvice:
    place = call.place(MonthPath)
    return read_advice(call.wiring, place.id, place.month)


_ONE = "/households/{id}"
_ADVICE = _ONE + "/advice/{month}"

ROUTES = [
    Route("PUT", _ONE, "Change settings", put_settings, HouseholdSettings, HouseholdSettings, place=HouseholdPath),
    Route("GET", _ONE, "Export everything stored", get_household, backup.Export, place=HouseholdPath),
    Route(
        "GET",
        _ONE + "/export",
        "Export in parts, whatever the size",
        get_export_part,
        backup.ExportPart,
        options=ExportOptions,
        place=HouseholdPath,
    ),
    Route(
        "POST",
        _ONE + "/restore",
        "Restore an export, in JSON or gzip",
        post_restore,
        backup.Restored,
        bytes,
        place=HouseholdPath,
    ),
    Route("DELETE", _ONE, "Erase everything stored", delete_household, records.Erasure, place=HouseholdPath),
    Route(
        "PUT",
        _ONE + "/months/{month}",
        "Store a month",
        put_month,
        MonthData,
        MonthData,
        options=StoreOptions,
        place=MonthPath,
    ),
    Route(
        "POST",
        _ADVICE,
        "Advise on a stored month",
        post_stored_advice,
        StoredAdvice,
        AdviceOptions,
        body_required=False,
        place=MonthPath,
    ),
    Route("GET", _ADVICE, "Read stored advice back", get_stored_advice, StoredAdvice, place=MonthPath),
    *household_ledger.ROUTES,
    *household_review.ROUTES,
    *household_today.ROUTES,
    *household_ask.ROUTES,
    *household_sync.ROUTES,
    *household_members.ROUTES,
    *household_checkup.ROUTES,
    *household_insights.ROUTES,
]
