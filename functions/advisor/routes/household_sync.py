"""Services are imported on use: bank sync stays out of the other household routes' cold start."""

import datetime as dt
from typing import Annotated

from pydantic import Field

from advisor.route import Call, Route
from advisor.routes.places import HouseholdPath
from pecule.records import FrozenModel, Label
from pecule.sync.reports import Banks, ConsentLink, SyncReport, SyncStatus


class CountryOptions(FrozenModel):
    country: Label = "FR"


class SyncOptions(FrozenModel):
    full: bool = False


class ChosenBank(CountryOptions):
    bank: Label


class Redirection(FrozenModel):
    # In the body, since it holds a code and addresses are logged.
    address: Annotated[str, Field(max_length=4000)]


def _now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def get_status(call: Call) -> SyncStatus:
    from pecule.services.household.banks.consents import sync_status

    return sync_status(call.wiring, call.place(HouseholdPath).id, _now())


def post_sync(call: Call) -> SyncReport:
    from pecule.services.household.banks.sync import run_sync

    return run_sync(call.wiring, call.place(HouseholdPath).id, _now(), full=call.options(SyncOptions).full)


def get_banks(call: Call) -> Banks:
    from pecule.services.household.banks.consents import list_banks

    return list_banks(call.wiring, call.options(CountryOptions).country)


def post_consent(call: Call) -> ConsentLink:
    from pecule.services.household.banks.consents import start_consent

    chosen = call.body(ChosenBank)
    return start_consent(call.wiring, call.place(HouseholdPath).id, chosen.bank, _now(), chosen.country)


def post_finish(call: Call) -> SyncReport:
    from pecule.services.household.banks.sync import finish_consent

    return finish_consent(call.wiring, call.place(HouseholdPath).id, call.body(Redirection).address, _now())


def post_disconnect(call: Call) -> SyncStatus:
    from pecule.services.household.banks.consents import disconnect

    return disconnect(call.wiring, call.place(HouseholdPath).id, call.body(ChosenBank).bank, _now())


_PATH = "/households/{id}/sync"

ROUTES = [
    Route("GET", _PATH, "The connected banks and their consents", get_status, SyncStatus, place=HouseholdPath),
    Route(
        "POST", _PATH, "Read the connected accounts", post_sync, SyncReport, options=SyncOptions, place=HouseholdPath
    ),
    Route("GET", _PATH + "/banks", "The banks on offer", get_banks, Banks, options=CountryOptions, place=HouseholdPath),
    Route("POST", _PATH + "/consents", "Ask for a consent", post_consent, ConsentLink, ChosenBank, place=HouseholdPath),
    Route(
        "POST",
        _PATH + "/consents/finish",
        "Take the bank's answer, and read",
        post_finish,
        SyncReport,
        Redirection,
        place=HouseholdPath,
    ),
    Route("POST", _PATH + "/disconnect", "End a consent", post_disconnect, SyncStatus, ChosenBank, place=HouseholdPath),
]
