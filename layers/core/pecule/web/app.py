"""Puts the screens behind a way in."""

import datetime as dt
import logging
from collections.abc import Awaitable, Callable

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp

from pecule.errors import BusyError, NotFoundError, PeculeError
from pecule.services.household.clock import in_france
from pecule.services.wiring import Wiring
from pecule.web.access import Access, changes_nothing
from pecule.web.assets import serve_asset
from pecule.web.forms import REFUSALS, explained
from pecule.web.headers import SafeHeaders
from pecule.web.pages import (
    accounts,
    ask,
    backup,
    bank,
    commitments,
    goals,
    history,
    imports,
    jobs,
    report,
    review,
    row,
    rows,
    rules,
    settings,
    today,
    welcome,
)
from pecule.web.rendering import notice_page
from pecule.web.visit import Handler, Visit

SCREENS = (
    *(welcome, today, report, review, rows, row, history, commitments, goals, ask),
    *(accounts, imports, bank, settings, rules, backup, jobs),
)
# A selection of rows, or a file on its way back with its columns, is the largest form.
MAX_FIELDS = 2000
MAX_FIELD_BYTES = 4_500_000
HOME = ("/", "Revenir à l’accueil")

WiringForRequest = Callable[[Request], Wiring]
Clock = Callable[[], dt.datetime]


def _now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def create_app(
    wiring_for_request: WiringForRequest, access: Access, clock: Clock = _now, *, is_demo: bool = False
) -> ASGIApp:
    def guarded(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            household = await run_in_threadpool(access.admit, request)
            if isinstance(household, Response):
                return household
            if refusal := _refuse_body(request, access.upload_limit):
                return refusal
            async with request.form(max_fields=MAX_FIELDS, max_part_size=MAX_FIELD_BYTES) as form:
                visit = Visit(
                    request, household, wiring_for_request(request), access, form, in_france(clock()), is_demo
                )
                return await run_in_threadpool(_answer, handler, visit)

        return endpoint

    routes: list[BaseRoute] = [*access.routes(), Route("/static/{name}", serve_asset)]
    for screen in SCREENS:
        for method, path, handler in screen.pages.handlers:
            routes.append(Route(path, guarded(handler), methods=[method]))
    app = Starlette(routes=routes, exception_handlers={HTTPException: _refused, Exception: _broken})
    # Its redirects would repeat a Host header that nobody has checked yet.
    app.router.redirect_slashes = False
    return SafeHeaders(app)


def _answer(handler: Handler, visit: Visit) -> Response:
    back = (visit.way_back("/"), "Revenir")
    try:
        return handler(visit)
    except NotFoundError:
        return notice_page("Introuvable", "Ce que vous cherchez n’existe pas, ou n’existe plus.", 404, back)
    except REFUSALS as error:
        return notice_page("Ce n’est pas possible", explained(error), 422, back)
    except BusyError:
        return notice_page("Un instant", "Une autre modification est en cours. Réessayez dans un moment.", 409, back)
    except PeculeError as error:
        logging.getLogger(__name__).error("%s: %s", type(error).__name__, error.message)
        text = "Pécule n’a pas pu répondre. La cause est dans son journal, pour la personne qui l’a installé."
        return notice_page("Service indisponible", text, 503, back)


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
