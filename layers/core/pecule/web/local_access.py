"""The way in on one's own machine: a key in the printed address, which becomes a cookie."""

import secrets
import threading
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute

from pecule.services.household.jobs import Job, run_job
from pecule.services.wiring import Wiring
from pecule.web.access import changes_nothing, comes_from
from pecule.web.rendering import notice_page

LOOPBACK = "127.0.0.1"
KEY_PARAMETER = "cle"


class LocalAccess:
    upload_limit = 100_000_000
    sign_out_path: str | None = None

    def __init__(self, household: str, port: int, wiring: Callable[[], Wiring]) -> None:
        self._household = household
        self._wiring = wiring
        self._port = port
        self._hosts = (f"{LOOPBACK}:{port}", f"localhost:{port}")
        # Cookies ignore ports, and two apps may run side by side.
        self._cookie = f"pecule-{port}"
        self._key = secrets.token_urlsafe(24)
        self._tickets: set[str] = set()

    @property
    def address(self) -> str:
        return self._address_with(self._key)

    def single_use_address(self) -> str:
        """For starting a browser, whose arguments the machine's other users can read."""
        ticket = secrets.token_urlsafe(24)
        self._tickets.add(ticket)
        return self._address_with(ticket)

    def routes(self) -> list[BaseRoute]:
        return []

    def admit(self, request: Request) -> str | Response:
        host = request.headers.get("host", "")
        if host not in self._hosts:
            return notice_page("Adresse inconnue", "Ouvrez l’adresse que Pécule a affichée à son démarrage.", 403)
        if not changes_nothing(request) and not comes_from(request, f"http://{host}"):
            return notice_page("Demande refusée", "Elle ne vient pas d’une page de Pécule. Rien n’a été modifié.", 403)
        if self._opens(request.query_params.get(KEY_PARAMETER, "")):
            response = RedirectResponse("/", 303)
            response.set_cookie(self._cookie, self._key, httponly=True, samesite="lax")
            return response
        if self._is_key(request.cookies.get(self._cookie, "")):
            return self._household
        return notice_page(
            "Il manque la clé",
            "Ouvrez l’adresse complète que Pécule a affichée à son démarrage. Elle change à chaque lancement.",
            403,
        )

    def start(self, job: Job) -> None:
        threading.Thread(target=run_job, args=(self._wiring(), job), daemon=True).start()

    def _address_with(self, key: str) -> str:
        return f"http://{LOOPBACK}:{self._port}/?{KEY_PARAMETER}={key}"

    def _opens(self, given: str) -> bool:
        try:
            self._tickets.remove(given)
        except KeyError:
            return self._is_key(given)
        return True

    def _is_key(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self._key.encode())
