"""Renders the app's templates. Every value is escaped."""

from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader
from starlette.responses import HTMLResponse

from pecule.budget.wording.phrases import of, percent
from pecule.delivery.page import environment_for
from pecule.periods import Month, french_date, french_weekday
from pecule.web import words
from pecule.web.addresses import address, row_anchor
from pecule.web.assets import asset_address


def html(template: str, values: dict[str, Any], status: int = 200) -> HTMLResponse:
    return HTMLResponse(_environment().get_template(template).render(values), status)


def notice_page(title: str, text: str, status: int, link: tuple[str, str] | None = None) -> HTMLResponse:
    """A page that shows nothing of any household. `link` is an address and its words."""
    return html("notice.html", {"title": title, "text": text, "link": link}, status)


@cache
def _environment() -> Environment:
    environment = environment_for(ChoiceLoader([PackageLoader("pecule.web"), PackageLoader("pecule.delivery")]))
    environment.globals.update(
        asset=asset_address,
        address=address,
        row_anchor=row_anchor,
        Month=Month,
        french_date=french_date,
        french_weekday=french_weekday,
        of=of,
        percent=percent,
        BUCKETS=words.BUCKETS,
        money=words.money,
        about=words.about,
        movement=words.movement,
        as_typed=words.as_typed,
        counted=words.counted,
        without_flags=words.without_flags,
    )
    return environment
