"""One module per first path segment, imported on first use: no product slows another's cold start."""

from importlib import import_module

from advisor.route import Route
from pecule.errors import NotFoundError

SECTIONS = ("advice", "statements", "households", "insights", "stocks", "cash", "cards")


def routes_of(section: str) -> list[Route]:
    routes: list[Route] = import_module(f"{__name__}.{section}").ROUTES
    return routes


def find_route(method: str, path: str) -> tuple[Route, dict[str, str]]:
    """The route, and what the path gives for each of its `{name}`s."""
    segments = path.rstrip("/").split("/")
    if len(segments) > 1 and segments[1] in SECTIONS:
        for route in routes_of(segments[1]):
            place = route.place_in(segments)
            if route.method == method and place is not None:
                return route, place
    raise NotFoundError("No route has this method and path.")
