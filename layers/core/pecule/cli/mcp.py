from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from pydantic import BaseModel

from pecule.cli.terminal import err, wiring
from pecule.errors import ConfigurationError, NotFoundError

app = typer.Typer()

# Plain HTTP would show the token and the data to a network, so the host is not an option.
LOOPBACK = "127.0.0.1"
MAX_REQUEST_BYTES = 20_000_000
MIN_TOKEN_LENGTH = 16


@app.command()
def mcp(
    household: Annotated[str | None, typer.Option(metavar="NAME", help="Add tools over this household.")] = None,
    cash: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Add questions on these books or this profile. Repeatable."),
    ] = None,
    http: Annotated[bool, typer.Option("--http", help="Listen on loopback instead of using stdio.")] = False,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port for --http.")] = 8765,
) -> None:
    """Serve Pécule's figures to an assistant, as read-only MCP tools."""
    if find_spec("mcp") is None:
        raise ConfigurationError("`pecule mcp` needs an optional package: run `pip install 'pecule[mcp]'`.")
    import uvicorn

    from pecule.mcp.server import build_server
    from pecule.mcp.token import requiring

    # A wrong setting stops the server now, instead of failing every call.
    wiring()
    token = _token() if http and (household is not None or cash) else None
    server = build_server(wiring, _own_tools(household, cash))
    if not http:
        server.run("stdio")
        return
    err.print(f"Serving MCP at http://{LOOPBACK}:{port}/mcp")
    served = server.streamable_http_app(host=LOOPBACK, stateless_http=True, max_request_body_size=MAX_REQUEST_BYTES)
    uvicorn.run(requiring(token, served) if token else served, host=LOOPBACK, port=port, log_level="warning")


def _token() -> str:
    secret = wiring().settings.pecule_mcp_token
    token = secret.get_secret_value().strip() if secret else ""
    if len(token) < MIN_TOKEN_LENGTH:
        raise ConfigurationError(
            f"Over HTTP, your data needs a token: set PECULE_MCP_TOKEN to {MIN_TOKEN_LENGTH} random characters or more."
        )
    return token


def _own_tools(household: str | None, cash: list[Path] | None) -> list[Callable[..., BaseModel]]:
    tools: list[Callable[..., BaseModel]] = []
    if household is not None:
        from pecule.mcp.household import HouseholdTools
        from pecule.services.household.keeping.ledger import open_ledger

        if not open_ledger(wiring(), household).months:
            raise NotFoundError(f"Aucune opération n’est enregistrée pour « {household} » : importez un relevé.")
        tools += HouseholdTools(household).all()
    if cash:
        from pecule.mcp.books import BooksTools

        tools += BooksTools(cash).all()
    return tools
