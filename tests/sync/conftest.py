import os
from pathlib import Path

import pytest
from joserfc.jwk import RSAKey

from pecule.services.household.clock import french_today
from tests.sync.stand_in import APP_ID, StandIn


@pytest.fixture(scope="session")
def application_key():
    return RSAKey.generate_key(2048)


@pytest.fixture
def bank(server, application_key):
    """The stand-in, with the settings that lead to it."""
    Path("application.pem").write_bytes(application_key.as_pem(private=True))
    os.environ.update(
        ENABLE_BANKING_APP_ID=APP_ID, ENABLE_BANKING_KEY_FILE="application.pem", ENABLE_BANKING_URL=server.url
    )
    stand_in = StandIn(RSAKey.import_key(application_key.as_pem(private=False)), french_today())
    server.script(stand_in)
    return stand_in
