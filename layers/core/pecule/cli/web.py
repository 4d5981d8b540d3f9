"""`pecule web`."""

import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from pecule.cli.terminal import err, wiring
from pecule.errors import ConfigurationError
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.storage.formats import checked_id

app = typer.Typer()

DEFAULT_HOUSEHOLD = "foyer"


@app.command()
def web(
    port: Annotated[int, typer.Option(min=0, max=65535, help="By default, any free port.")] = 0,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="Open the app in the browser.")] = True,
    demo: Annotated[bool, typer.Option("--demo", help="With an invented household, kept nowhere.")] = False,
    household: Annotated[str, typer.Option(help="Whose ledger.", metavar="NAME")] = DEFAULT_HOUSEHOLD,
) -> None:
    """Open the household's app, on this machine only."""
    household = checked_id(household)
    if not demo:
        _serve(wiring().settings, household, port, open_browser=open_browser, is_demo=False)
        return
    from pecule.services.household.clock import french_today
    from pecule.web.demo import fill_demo

    # Being stopped must remove the folder, as Ctrl+C does.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with TemporaryDirectory(prefix="pecule-demo-") as home:
        # None of the user's settings: no real store, model or bank is reached.
        settings = Settings(pecule_home=Path(home))
        fill_demo(Wiring(settings), household, french_today())
        _serve(settings, household, port, open_browser=open_browser, is_demo=True)


def _serve(settings: Settings, household: str, port: int, *, open_browser: bool, is_demo: bool) -> None:
    import uvicorn

    from pecule.web.app import create_app
    from pecule.web.local_access import LOOPBACK, LocalAccess

    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError:
        raise ConfigurationError(f"Le port {port} n’est pas libre : choisissez-en un autre avec --port.") from None
    access = LocalAccess(household, listener.getsockname()[1], lambda: Wiring(settings))
    print(access.address, flush=True)
    err.print(
        f"Le foyer « {household} » est ouvert à cette adresse, sur cet ordinateur seulement. Ctrl+C pour quitter."
    )
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(access.single_use_address(),), daemon=True).start()
    # No access log: addresses hold the key, and what the household searched for.
    config = uvicorn.Config(
        create_app(lambda _: Wiring(settings), access, is_demo=is_demo),
        log_level="warning",
        access_log=False,
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        ws="none",
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
