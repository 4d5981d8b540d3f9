"""One admitted request, and the table of the addresses that answer it."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from pecule.periods import Month
from pecule.services.household.jobs import Job, JobKind, request_job
from pecule.services.household.keeping.corrections import list_corrections
from pecule.services.household.keeping.ledger import HouseholdLedger, open_ledger
from pecule.services.wiring import Wiring
from pecule.text import one_line
from pecule.web.access import Access
from pecule.web.addresses import Parameter, address, is_ours
from pecule.web.confirmations import CONFIRMATIONS, what_was_classed
from pecule.web.rendering import html

# They tell of the last action, and must not follow into the page's links.
_PASSING = ("fait", "annuler", "avant")


@dataclass(frozen=True)
class Visit:
    request: Request
    # Only `Access` names it: no address and no form does.
    household: str
    wiring: Wiring
    access: Access
    form: FormData
    now: dt.datetime
    is_demo: bool

    @property
    def today(self) -> dt.date:
        return self.now.date()

    @cached_property
    def ledger(self) -> HouseholdLedger:
        """As it was when first asked for."""
        return open_ledger(self.wiring, self.household)

    def asked(self, name: str) -> str:
        """From the address."""
        return one_line(self.request.query_params.get(name, ""))

    def sent(self, name: str) -> str:
        """From the form."""
        return next(iter(self.all_sent(name)), "")

    def all_sent(self, name: str) -> list[str]:
        return [value.strip() for value in self.form.getlist(name) if isinstance(value, str)]

    def files(self, name: str) -> list[tuple[str, bytes]]:
        uploads = [value for value in self.form.getlist(name) if isinstance(value, UploadFile) and value.filename]
        return [(one_line(upload.filename or ""), upload.file.read()) for upload in uploads]

    @property
    def here(self) -> str:
        """For a form to come back to."""
        if self.request.method == "POST":
            return self.way_back("/")
        kept = self.request.query_params
        return address(self.request.url.path, **{name: kept.getlist(name) for name in kept if name not in _PASSING})

    def way_back(self, otherwise: str) -> str:
        given = self.sent("retour") or self.asked("retour")
        return given if is_ours(given) else otherwise

    @cached_property
    def confirmation(self) -> str | None:
        undoable = self.request.query_params.getlist("annuler")
        if undoable and self.asked("fait") in ("classe", "repondu"):
            made = [one for one in list_corrections(self.wiring, self.household).corrections if one.id in undoable]
            if told := what_was_classed(made):
                return told
        return CONFIRMATIONS.get(self.asked("fait"))

    def start(self, kind: JobKind, month: Month | None = None) -> None:
        request_job(self.wiring, Job(household=self.household, kind=kind, month=month), self.now, self.access.start)

    def page(self, template: str, errors: Mapping[str, str] | None = None, **values: Any) -> HTMLResponse:
        """`errors` are by field. With any, the page's fields keep what was typed."""
        return html(template, {"visit": self, "errors": errors or {}, **values}, 422 if errors else 200)


def go_to(path: str, anchor: str | None = None, **parameters: Parameter) -> Response:
    target = address(path, **parameters)
    return RedirectResponse(f"{target}#{anchor}" if anchor else target, 303)


def download(content: bytes, name: str, media_type: str) -> Response:
    return Response(content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})


Handler = Callable[[Visit], Response]
HandlerT = TypeVar("HandlerT", bound=Handler)


@dataclass
class PageRoutes:
    handlers: list[tuple[str, str, Handler]] = field(default_factory=list)

    def get(self, path: str) -> Callable[[HandlerT], HandlerT]:
        return self._adder("GET", path)

    def post(self, path: str) -> Callable[[HandlerT], HandlerT]:
        return self._adder("POST", path)

    def _adder(self, method: str, path: str) -> Callable[[HandlerT], HandlerT]:
        def add(handler: HandlerT) -> HandlerT:
            self.handlers.append((method, path, handler))
            return handler

        return add
