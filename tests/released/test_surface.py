"""What commit b0f872e released. `surface.json` and `household.json` were written by it, and are never rewritten."""

import json
from pathlib import Path

import pytest

from tests.released.surface import surface

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def current():
    return surface()


@pytest.mark.parametrize("kind", ["exports", "settings", "flags", "fields"])
def test_every_released_name_is_still_there(current, kind):
    assert sorted(set(RELEASED[kind]) - set(current[kind])) == []


def test_a_released_request_needs_no_new_field(current):
    released = set(RELEASED["fields"])
    newly_required = set(current["required"]) - set(RELEASED["required"])
    # A new object may require its own fields, as long as it is itself optional.
    in_released_object = [field for field in newly_required if field.rpartition(".")[0] in released]
    at_top_level = [field for field in newly_required if field.rpartition(" takes .")[0] in released]
    assert in_released_object + [field for field in at_top_level if field.count(".") == 1] == []
