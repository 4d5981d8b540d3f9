"""The style sheet, the script and the icon. They hold nothing private, so anyone may fetch them."""

from functools import cache
from hashlib import sha256
from importlib.resources import files

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

_TYPES = {"app.css": "text/css", "app.js": "text/javascript", "icon.svg": "image/svg+xml"}
# `app.css` is the reports' design, then these.
_SHEETS = ("layout.css", "controls.css", "screens.css")


def asset_address(name: str) -> str:
    """It changes with the content, so a browser may keep what it fetched."""
    return f"/static/{name}?v={_version(name)}"


async def serve_asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _TYPES:
        raise HTTPException(404)
    return Response(_content(name), media_type=_TYPES[name], headers={"Cache-Control": "max-age=31536000, immutable"})


@cache
def _version(name: str) -> str:
    return sha256(_content(name)).hexdigest()[:10]


@cache
def _content(name: str) -> bytes:
    static = files("pecule.web") / "static"
    if name != "app.css":
        return (static / name).read_bytes()
    sheets = [files("pecule.delivery") / "templates" / "design.css", *(static / sheet for sheet in _SHEETS)]
    return b"\n".join(sheet.read_bytes() for sheet in sheets)
