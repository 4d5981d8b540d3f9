"""The app on a store of its own, with a fixed day."""

import datetime as dt
import re
from collections.abc import Callable
from dataclasses import dataclass
from html import unescape

from starlette.testclient import TestClient

from pecule.services.household.jobs import run_job
from pecule.services.household.keeping.ledger import open_ledger
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.web.app import create_app
from pecule.web.local_access import LocalAccess

NOW = dt.datetime(2026, 12, 18, 9, tzinfo=dt.UTC)
NAME = "foyer"
SCREENS = [
    *("/", "/bilan", "/a-verifier", "/operations", "/historique", "/echeances", "/objectifs", "/questions", "/plus"),
    *("/comptes", "/comptes/ajouter", "/imports", "/banque", "/reglages", "/reglages/classement", "/reglages/donnees"),
]


class QueueingAccess(LocalAccess):
    """Long work waits until a test runs it."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.jobs = []

    def start(self, job):
        self.jobs.append(job)


@dataclass
class Site:
    settings: Settings
    name: str = NAME
    clock: Callable = lambda: NOW

    def __post_init__(self):
        self.access = QueueingAccess(self.name, 8123, lambda: self.wiring)
        app = create_app(lambda _: self.wiring, self.access, self.clock)
        self.client = TestClient(app, "http://127.0.0.1:8123", headers={"Origin": "http://127.0.0.1:8123"})
        self.client.get(self.access.address, follow_redirects=False)

    @property
    def wiring(self):
        return Wiring(self.settings)

    def configure(self, **settings):
        self.settings = Settings(**self.settings.model_dump(exclude_unset=True), **settings)

    def get(self, path, **query):
        return self.client.get(path, params=query or None)

    def post(self, path, files=None, **form):
        return self.client.post(path, data=form, files=files)

    def upload(self, *files, **form):
        return self.post("/comptes/ajouter", [("fichiers", file) for file in files], **form)

    def run_jobs(self):
        while self.access.jobs:
            run_job(self.wiring, self.access.jobs.pop())

    def rows(self, words=""):
        return [entry for entry in open_ledger(self.wiring, self.name).entries() if words in entry.transaction.label]


def words_of(response):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def links_of(response):
    return [unescape(link) for link in re.findall(r'<a [^>]*href="([^"]*)"', response.text)]


def field_of(response, name):
    return unescape(re.search(rf'name="{name}" value="([^"]*)"', response.text)[1])


def bank_file(*rows, name="releve.csv"):
    """Each row is `day;label;amount`."""
    return name, "\n".join(["Date;Libellé;Montant", *rows]).encode()
