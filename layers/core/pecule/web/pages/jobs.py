"""Tells a waiting page whether its long work is still running."""

from typing import get_args

from starlette.responses import JSONResponse, Response

from pecule.errors import NotFoundError
from pecule.services.household.jobs import JobKind, job_state
from pecule.web.visit import PageRoutes, Visit

pages = PageRoutes()


@pages.get("/travaux/{kind}")
def show(visit: Visit) -> Response:
    kind = visit.request.path_params["kind"]
    if kind not in get_args(JobKind):
        raise NotFoundError("Ce travail n’existe pas.")
    state = job_state(visit.wiring, visit.household, kind)
    return JSONResponse({"running": bool(state and state.is_running(visit.now))})
