"""Renders the templates of this package. In `.html` ones, every value is escaped."""

import re
from functools import cache
from typing import Any

from jinja2 import BaseLoader, Environment, PackageLoader, StrictUndefined, select_autoescape

from pecule.delivery.charts import Axis, Columns, Curve, filled
from pecule.periods import french_day, french_short_day
from pecule.text import printable

_BREAKABLE_SPACE = re.compile(r" (?=[?!:;»€%])|(?<=«) ")


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    return environment_for(PackageLoader("pecule.delivery"))


def environment_for(loader: BaseLoader) -> Environment:
    environment = Environment(
        loader=loader,
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        # A label cannot start a line of its own. Markup from a macro is a subclass of str, and stays whole.
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(Axis=Axis, Columns=Columns, Curve=Curve, filled=filled)
    environment.globals.update(french_day=french_day, french_short_day=french_short_day)
    environment.filters["typeset"] = _typeset
    return environment


def _typeset(sentence: str) -> str:
    """So that no line starts with a lone question mark."""
    return _BREAKABLE_SPACE.sub("\xa0", sentence).replace("'", "’")
