"""The first visit: files, then the profile. The questions and the report are the usual screens."""

from starlette.responses import Response

from pecule.web.pages.imports import upload_form
from pecule.web.pages.settings import profile_form, save_profile
from pecule.web.visit import PageRoutes, Visit, go_to

pages = PageRoutes()


@pages.get("/bienvenue")
def show(visit: Visit) -> Response:
    if visit.ledger.months:
        return go_to("/")
    return upload_form(visit)


@pages.get("/bienvenue/foyer")
def show_profile(visit: Visit) -> Response:
    return profile_form(visit, "welcome_profile.html")


@pages.post("/bienvenue/foyer")
def take_profile(visit: Visit) -> Response:
    if errors := save_profile(visit):
        return profile_form(visit, "welcome_profile.html", errors)
    return go_to("/a-verifier", debut=1)
