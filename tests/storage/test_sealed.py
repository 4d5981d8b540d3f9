import os

import pytest

from pecule import aws
from pecule.errors import StorageError
from pecule.records import FrozenModel
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.storage.household import Household


class Consents(FrozenModel):
    sessions: list[str]


def household(name):
    return Household(Wiring(Settings.from_environment(os.environ), deployed=True).store(), name)


def connect(name, session):
    def add(known):
        return Consents(sessions=[*(known.sessions if known else []), session])

    household(name).change("secret", "bank-sync", Consents, add)


def test_a_consent_is_unreadable_in_the_table_and_opens_for_its_household_alone(stack):
    connect("martin", "session-one")
    connect("martin", "session-two" * 1000)
    assert household("martin").read("secret", "bank-sync", Consents).sessions[0] == "session-one"
    [item] = [item for item in aws.client("dynamodb").scan(TableName="pecule")["Items"] if "body" in item]
    assert "session" not in str(item)
    aws.client("dynamodb").put_item(TableName="pecule", Item=item | {"pk": {"S": "dupont"}})
    with pytest.raises(StorageError, match="cannot be decrypted"):
        household("dupont").read("secret", "bank-sync", Consents)
