"""« Réglages »: the profile, and consent to a model."""

from collections.abc import Mapping

from starlette.responses import Response

from pecule.budget.profile import Profile, WorkStatus
from pecule.services.household.preferences import model_choice, read_settings
from pecule.services.household.records import change_settings
from pecule.storage.formats import HouseholdSettings
from pecule.web.forms import Fields
from pecule.web.visit import PageRoutes, Visit, go_to

pages = PageRoutes()

STATUSES: dict[WorkStatus, str] = {
    "employee": "Salarié·e",
    "self-employed": "À mon compte",
    "student": "En études",
    "retired": "À la retraite",
    "unemployed": "Sans emploi",
}


@pages.get("/reglages")
def show(visit: Visit) -> Response:
    return profile_form(visit, "settings.html")


@pages.post("/reglages")
def take_profile(visit: Visit) -> Response:
    if errors := save_profile(visit):
        return profile_form(visit, "settings.html", errors)
    return go_to("/reglages", fait="profil")


@pages.post("/reglages/modele")
def take_consent(visit: Visit) -> Response:
    change_settings(visit.wiring, visit.household, HouseholdSettings(hosted_model=visit.sent("modele") == "oui"))
    return go_to("/reglages", fait="modele")


def profile_form(visit: Visit, template: str, errors: Mapping[str, str] | None = None) -> Response:
    profile = read_settings(visit.wiring, visit.household).profile
    return visit.page(
        template,
        errors,
        profile=profile,
        adults=_adults(profile),
        children=_children(profile),
        statuses=STATUSES,
        model=model_choice(visit.wiring, visit.household),
    )


def save_profile(visit: Visit) -> dict[str, str]:
    """Gives the errors by field, and saves only when there is none."""
    known = read_settings(visit.wiring, visit.household).profile
    fields = Fields(visit)
    profile = Profile(
        adults=fields.choice("adultes", _adults(known)),
        children=fields.choice("enfants", _children(known)),
        status=fields.choice("situation", STATUSES),
        overdraft=fields.amount("decouvert"),
    )
    if not fields.errors:
        change_settings(visit.wiring, visit.household, HouseholdSettings(profile=profile))
    return fields.errors


def _adults(profile: Profile) -> dict[int, str]:
    return {number: str(number) for number in range(1, max(4, profile.adults or 0) + 1)}


def _children(profile: Profile) -> dict[int, str]:
    return {number: str(number) for number in range(max(5, profile.children or 0) + 1)}
