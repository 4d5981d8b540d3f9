"""Giving a consent, and its end."""

import json
from pathlib import Path

import pytest
from joserfc.jwk import RSAKey

from pecule.errors import BankSyncError, ConfigurationError, InvalidInputError, NotFoundError
from pecule.services.household.banks import sync
from tests.sync.stand_in import REDIRECT, BankAccount, row
from tests.sync.support import (
    IBAN,
    NOW,
    OTHER_IBAN,
    TODAY,
    ago,
    connect,
    later,
    outcomes,
    purchases,
    run,
    stored,
    wired,
)


def test_the_end_of_a_consent_is_told_ahead(bank, pecule):
    connect(bank, BankAccount(IBAN, purchases()))
    assert sync.consent_warnings(wired(), "foyer", ago(-140)) == []
    answer = json.loads(pecule("today", "--household", "foyer", "--as-of", ago(-150), "--json").out)
    assert "Banque Alpha prend fin le" in answer["attention"][-1]["text"]
    assert outcomes(run(bank, later(days=181))) == ["ended"]


def test_a_consent_that_the_bank_ended(bank):
    connect(bank, BankAccount(IBAN, purchases()))
    bank.expired |= bank.open_sessions
    assert outcomes(run(bank)) == ["ended"]
    assert sync.sync_status(wired(), "foyer", NOW).connections[0].state == "ended"
    assert outcomes(connect(bank)) == ["read"]
    assert sync.consent_warnings(wired(), "foyer", TODAY) == []


def test_two_people_at_one_bank_each_keep_their_consent(bank):
    connect(bank, BankAccount(IBAN, purchases(2)))
    connect(bank, BankAccount(OTHER_IBAN, [row(ago(2), -77, "CB FNAC")]))
    assert (len(bank.open_sessions), outcomes(run(bank))) == (2, ["read", "read"])


def test_disconnecting_ends_the_consent_and_keeps_the_rows(bank):
    connect(bank, BankAccount(IBAN, purchases()))
    bank.is_down = True
    with pytest.raises(BankSyncError):
        sync.disconnect(wired(), "foyer", "banque alpha", NOW)
    bank.is_down = False
    assert sync.disconnect(wired(), "foyer", "banque alpha", NOW).connections == []
    assert (bank.open_sessions, len(stored())) == (set(), 12)
    assert sync.sync_if_connected(wired(), "foyer", NOW) is None


def test_erasing_ends_the_consent(bank, pecule):
    connect(bank, BankAccount(IBAN, purchases()))
    assert pecule("household", "erase", "foyer", "--yes").code == 0
    assert bank.open_sessions == set()
    with pytest.raises(NotFoundError):
        run(bank)


def test_a_bank_that_is_down_stops_neither_an_erasure_nor_the_month_end(bank):
    connect(bank, BankAccount(IBAN, purchases()))
    bank.is_down = True
    assert outcomes(sync.sync_if_connected(wired(), "foyer", NOW)) == ["failed"]
    assert "Banque Alpha" in sync.end_consents(wired(), "foyer")[0]


@pytest.mark.parametrize(
    "pasted", ["", "code-0", f"{REDIRECT}?error=access_denied", f"{REDIRECT}?code=code-0&state=x", "https://["]
)
def test_a_wrong_address_opens_no_session(bank, pasted):
    sync.start_consent(wired(), "foyer", "alpha", NOW)
    with pytest.raises(InvalidInputError):
        sync.finish_consent(wired(), "foyer", pasted, NOW)
    assert bank.sessions == {}


def test_an_address_serves_only_its_household_and_not_for_ever(bank):
    address = bank.agree(sync.start_consent(wired(), "foyer", "alpha", NOW).url)
    for name, now in (("voisin", NOW), ("foyer", later(hours=3))):
        with pytest.raises(InvalidInputError):
            sync.finish_consent(wired(), name, address, now)


def test_an_ambiguous_bank_is_not_guessed(bank):
    with pytest.raises(InvalidInputError, match="Crédit Bêta Nord, Crédit Bêta Sud"):
        sync.start_consent(wired(), "foyer", "credit beta", NOW)


def test_a_wrong_key_is_named(bank):
    Path("application.pem").write_bytes(RSAKey.generate_key(2048).as_pem(private=True))
    with pytest.raises(BankSyncError, match="refuse la clé"):
        sync.list_banks(wired())
    Path("application.pem").write_text("not a key")
    with pytest.raises(ConfigurationError):
        sync.list_banks(wired())
