import pytest

from pecule.budget.months import MonthData
from pecule.budget.profile import Profile
from pecule.periods import Month
from pecule.services.household.keeping.months import store_month
from pecule.services.household.monthly.stored_advice import advice_at_once, advise_household, read_advice
from pecule.services.household.records import change_settings
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.storage.formats import HouseholdSettings
from tests.support.months import month, rule_advice

NOVEMBER = Month(2026, 11)
MONTHS = [month(n, choice=700 + n * 30, breakdown={"Restaurants": 200 + n * 30}) for n in range(1, 12)]


@pytest.fixture
def wiring(tmp_path):
    return Wiring(Settings(pecule_home=tmp_path))


def store(wiring, *months):
    for given in months:
        store_month(wiring, "moi", MonthData(**given))


def test_the_order_in_which_months_arrived_changes_only_the_follow_up(wiring):
    store(wiring, *MONTHS[8:10])
    advise_household(wiring, "moi", NOVEMBER.previous)
    store(wiring, MONTHS[10], *reversed(MONTHS[:8]))
    left_out = {"follow_up", "facts", "stale"}
    stored = advise_household(wiring, "moi", NOVEMBER)
    assert stored.model_dump(exclude=left_out) == rule_advice(*MONTHS).model_dump(exclude=left_out)


@pytest.mark.parametrize(
    ("change", "stale"),
    [
        ({"total_income": 3500}, True),
        ({"balances": {"savings": 100}}, True),
        ({"has_rows": True, "coverage": {"accounts": 1, "days": 28}}, False),
    ],
)
def test_a_change_nine_months_back_makes_advice_stale_unless_it_is_only_of_origin(wiring, change, stale):
    store(wiring, *MONTHS)
    advise_household(wiring, "moi", NOVEMBER)
    store(wiring, MONTHS[1] | change)
    assert read_advice(wiring, "moi", NOVEMBER).stale == stale


def test_a_profile_makes_advice_stale_and_an_address_does_not(wiring):
    store(wiring, *MONTHS)
    advise_household(wiring, "moi", NOVEMBER)
    change_settings(wiring, "moi", HouseholdSettings(email="moi@example.org"))
    assert not read_advice(wiring, "moi", NOVEMBER).stale
    change_settings(wiring, "moi", HouseholdSettings(profile=Profile(children=2)))
    assert read_advice(wiring, "moi", NOVEMBER).stale


def test_advice_at_once_asks_no_model_and_says_that_one_could_word_it(wiring, server):
    store(wiring, *MONTHS)
    local = Wiring(Settings(pecule_home=wiring.settings.home, ai_provider="ollama", ollama_base_url=server.url))
    at_once = advice_at_once(local, "moi", NOVEMBER)
    assert (at_once.advice.source, at_once.awaits_model, server.requests) == ("rules", True, [])
    assert not advice_at_once(wiring, "moi", NOVEMBER).awaits_model
