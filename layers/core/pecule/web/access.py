"""What differs between a laptop and a stack: who gets in, and where long work runs."""

from typing import Protocol

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from pecule.services.household.jobs import Job


class Access(Protocol):
    # The largest request body, in bytes.
    upload_limit: int
    # Where the « Se déconnecter » button posts. None when there is nothing to sign out of.
    sign_out_path: str | None

    def routes(self) -> list[BaseRoute]:
        """Its own addresses, which are served without `admit`."""

    def admit(self, request: Request) -> str | Response:
        """The request's household, or what to answer instead. It is called on a thread, before the body is read."""

    def start(self, job: Job) -> None:
        """Has `run_job` called with it, and returns at once."""


def changes_nothing(request: Request) -> bool:
    return request.method in ("GET", "HEAD")


def comes_from(request: Request, origin: str) -> bool:
    """Browsers name the page's origin on every POST, and no other site can forge that."""
    return request.headers.get("origin") == origin
