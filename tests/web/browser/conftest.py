"""The app on a loopback port, in Chromium, on a phone and on a laptop."""

import shutil
import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn

from pecule.web.app import create_app
from pecule.web.local_access import LOOPBACK, LocalAccess
from tests.web.support import NAME, NOW

PHONE, LAPTOP = 390, 1280


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(params=[PHONE, LAPTOP])
def visit(request, chromium):
    """Opens a site. The phone is in dark mode, so that axe judges both palettes."""

    @contextmanager
    def opened(site, **options):
        scheme = "dark" if request.param == PHONE else "light"
        viewport = {"width": request.param, "height": 800}
        with serving(site) as address, chromium.new_context(viewport=viewport, color_scheme=scheme, **options) as tabs:
            tab, troubles = tabs.new_page(), []
            origin = address.partition("/?")[0]
            tab.on("pageerror", lambda error: troubles.append(error))
            tab.on("console", lambda said: "Content Security Policy" in said.text and troubles.append(said.text))
            tab.on("request", lambda asked: asked.url.startswith(origin) or troubles.append(asked.url))
            tab.set_default_timeout(20_000)
            tab.goto(address)
            yield tab
            assert troubles == []

    return opened


@contextmanager
def serving(site):
    listener = socket.create_server((LOOPBACK, 0))
    access = LocalAccess(NAME, listener.getsockname()[1], lambda: site.wiring)
    app = create_app(lambda _: site.wiring, access, lambda: NOW)
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off", ws="none"))
    running = threading.Thread(target=server.run, args=([listener],))
    running.start()
    try:
        yield access.address
    finally:
        server.should_exit = True
        running.join()
