"""Renders the app's templates. Every value is escaped."""

from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader
from starlette.responses import HTMLResponse

from pecule.delivery.page import environment_for
from pecule.web.assets import asset_address


def html(template: str, values: dict[str, Any], status: int = 200) -> HTMLResponse:
    return HTMLResponse(_environment().get_template(template).render(values), status)


def notice_page(title: str, text: str, status: int, link: tuple[str, str] | None = None) -> HTMLResponse:
    """A page that shows nothing of any household. `link` is an address and its words."""
    return html("notice.html", {"title": title, "text": text, "link": link}, status)


@cache
def _environment() -> Environment:
    environment = environment_for(ChoiceLoader([PackageLoader("pecule.web"), PackageLoader("pecule.delivery")]))
    environment.globals.update(asset=asset_address)
    return environment
