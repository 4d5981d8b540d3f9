"""One admitted request, and the table of the addresses that answer it."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from pecule.services.wiring import Wiring
from pecule.web.access import Access
from pecule.web.rendering import html


@dataclass(frozen=True)
class Visit:
    request: Request
    # Only `Access` names it: no address and no form does.
    household: str
    wiring: Wiring
    access: Access
    form: FormData
    now: dt.datetime

    def page(self, template: str, status: int = 200, **values: Any) -> HTMLResponse:
        return html(template, {"visit": self, **values}, status)


Handler = Callable[[Visit], Response]


@dataclass
class Pages:
    handlers: list[tuple[str, str, Handler]] = field(default_factory=list)

    def get(self, path: str) -> Callable[[Handler], Handler]:
        return self._adder("GET", path)

    def post(self, path: str) -> Callable[[Handler], Handler]:
        return self._adder("POST", path)

    def _adder(self, method: str, path: str) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.handlers.append((method, path, handler))
            return handler

        return add
