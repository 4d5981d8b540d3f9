"""`pecule web`."""

import socket
import threading
import webbrowser
from collections.abc import Callable
from typing import Annotated

import typer

from pecule.cli.terminal import err, wiring
from pecule.errors import ConfigurationError
from pecule.services.wiring import Wiring
from pecule.storage.formats import checked_id

app = typer.Typer()

DEFAULT_HOUSEHOLD = "foyer"


@app.command()
def web(
    port: Annotated[int, typer.Option(min=0, max=65535, help="By default, any free port.")] = 0,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="Open the app in the browser.")] = True,
    household: Annotated[str, typer.Option(help="Whose ledger.", metavar="NAME")] = DEFAULT_HOUSEHOLD,
) -> None:
    """Open the household's app, on this machine only."""
    settings = wiring().settings
    _serve(lambda: Wiring(settings), checked_id(household), port, open_browser=open_browser)


def _serve(new_wiring: Callable[[], Wiring], household: str, port: int, *, open_browser: bool) -> None:
    import uvicorn

    from pecule.web.app import create_app
    from pecule.web.local_access import LOOPBACK, LocalAccess

    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError:
        raise ConfigurationError(f"Le port {port} n’est pas libre : choisissez-en un autre avec --port.") from None
    access = LocalAccess(household, listener.getsockname()[1], new_wiring)
    print(access.address, flush=True)
    err.print("Pécule est ouvert à cette adresse, sur cet ordinateur seulement. Ctrl+C pour quitter.")
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(access.single_use_address(),), daemon=True).start()
    # No access log: addresses hold the key, and what the household searched for.
    config = uvicorn.Config(
        create_app(lambda _: new_wiring(), access),
        log_level="warning",
        access_log=False,
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        ws="none",
    )
    uvicorn.Server(config).run([listener])
