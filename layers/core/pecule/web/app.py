"""Puts the screens behind a way in."""

import datetime as dt
from collections.abc import Awaitable, Callable
from zoneinfo import ZoneInfo

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp

from pecule.services.wiring import Wiring
from pecule.web.access import Access, changes_nothing
from pecule.web.assets import serve_asset
from pecule.web.headers import SafeHeaders
from pecule.web.pages import today
from pecule.web.rendering import notice_page
from pecule.web.visit import Handler, Visit

SCREENS = (today,)
HOME = ("/", "Revenir à l’accueil")

WiringForRequest = Callable[[Request], Wiring]
Clock = Callable[[], dt.datetime]


def paris_time() -> dt.datetime:
    return dt.datetime.now(ZoneInfo("Europe/Paris"))


def create_app(wiring_for_request: WiringForRequest, access: Access, clock: Clock = paris_time) -> ASGIApp:
    def guarded(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            household = await run_in_threadpool(access.admit, request)
            if isinstance(household, Response):
                return household
            if refusal := _refuse_body(request, access.upload_limit):
                return refusal
            async with request.form() as form:
                visit = Visit(request, household, wiring_for_request(request), access, form, clock())
                return await run_in_threadpool(handler, visit)

        return endpoint

    routes: list[BaseRoute] = [*access.routes(), Route("/static/{name}", serve_asset)]
    for screen in SCREENS:
        for method, path, handler in screen.pages.handlers:
            routes.append(Route(path, guarded(handler), methods=[method]))
    app = Starlette(routes=routes, exception_handlers={HTTPException: _refused, Exception: _broken})
    # Its redirects would repeat a Host header that nobody has checked yet.
    app.router.redirect_slashes = False
    return SafeHeaders(app)


def _refuse_body(request: Request, limit: int) -> Response | None:
    if changes_nothing(request):
        return None
    if "transfer-encoding" in request.headers:
        return notice_page("Envoi illisible", "Cet envoi n’annonce pas sa taille.", 411, HOME)
    if int(request.headers.get("content-length", 0)) > limit:
        text = f"Un envoi est limité à {limit // 1_000_000} Mo. Ajoutez vos fichiers en plusieurs fois."
        return notice_page("Envoi trop lourd", text, 413, HOME)
    return None


def _refused(_: Request, error: Exception) -> Response:
    status = error.status_code if isinstance(error, HTTPException) else 400
    if status in (404, 405):
        return notice_page("Page introuvable", "Cette adresse ne mène à rien.", status, HOME)
    return notice_page("Envoi illisible", "Pécule n’a pas pu lire ce formulaire. Rien n’a été modifié.", status, HOME)


def _broken(_: Request, __: Exception) -> Response:
    return notice_page("Quelque chose a échoué", "L’erreur vient de Pécule. Réessayez dans un instant.", 500, HOME)
