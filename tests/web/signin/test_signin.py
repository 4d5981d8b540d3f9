import datetime as dt
import json
import os

import boto3
import pytest
from joserfc.jwk import RSAKey

from advisor.handler import lambda_handler
from pecule import aws
from pecule.web.signin import access
from tests.support.gateway import forwarding_to, in_process
from tests.support.loopback import LoopbackServer, Reply

ANNE, PAUL = "anne@example.org", "paul@example.org"


def is_in(browser):
    return not browser.get("/").headers.get("location", "").endswith("/connexion")


def users():
    return boto3.client("cognito-idp").list_users(UserPoolId=os.environ["USER_POOL_ID"])["Users"]


def test_a_member_gets_in_with_a_cookie_that_the_table_does_not_hold(api, sign_in, visitor):
    api("POST", "/households/martin/members", {"email": "Anne@Example.org"})
    browser, response = sign_in(ANNE)
    cookie = response.headers.get_list("set-cookie")[0]
    assert all(flag in cookie for flag in ("HttpOnly", "Secure", "SameSite=lax"))
    assert (is_in(browser), is_in(visitor())) == (True, False)
    token = browser.cookies[access.SIGN_IN_COOKIE].partition(".")[2]
    assert token not in str(aws.client("dynamodb").scan(TableName="pecule"))


@pytest.mark.parametrize(
    "spoilt",
    [
        {"aud": "another-client"},
        {"iss": "https://elsewhere.example"},
        {"nonce": "another-attempt"},
        {"exp": 1_600_000_000},
        {"state": "another-browser"},
        {"key": RSAKey.generate_key(2048, {"kid": "one"})},
        {"sub": "never-invited"},
    ],
    ids=lambda spoilt: next(iter(spoilt)),
)
def test_a_token_that_is_not_for_this_sign_in_lets_nobody_in(api, sign_in, spoilt):
    api("POST", "/households/martin/members", {"email": ANNE})
    browser, response = sign_in(ANNE, **spoilt)
    assert (response.status_code in (400, 403), is_in(browser)) == (True, False)


def test_a_token_opens_no_other_household(member):
    anne, _ = member("martin", ANNE), member("dupont", PAUL)
    token = anne.cookies[access.SIGN_IN_COOKIE].partition(".")[2]
    anne.cookies.clear()
    for name in ("dupont", "#directory", ""):
        anne.headers["cookie"] = f"{access.SIGN_IN_COOKIE}={name}.{token}"
        assert not is_in(anne)


def test_a_sign_in_expires(member, monkeypatch):
    anne = member("martin", ANNE)
    monkeypatch.setattr(access, "_now", lambda: dt.datetime.now(dt.UTC) + dt.timedelta(hours=12, seconds=1))
    assert not is_in(anne)


def test_signing_out_ends_that_sign_in_even_if_its_cookie_was_copied(member, sign_in, visitor):
    laptop, phone, copy = member("martin", ANNE), sign_in(ANNE)[0], visitor()
    copy.cookies = laptop.cookies
    assert laptop.post("/deconnexion", headers={"origin": "https://elsewhere.example"}).status_code == 403
    assert is_in(copy)
    assert "/end_session_endpoint?client_id=" in laptop.post("/deconnexion").headers["refresh"]
    assert (is_in(copy), is_in(phone)) == (False, True)


def test_removal_ends_one_members_sign_ins_and_erasure_everyones(api, member):
    anne, paul = member("martin", ANNE), member("martin", PAUL)
    assert api("POST", "/households/martin/members/removal", {"email": ANNE})[1]["members"] == [{"email": PAUL}]
    assert (is_in(anne), is_in(paul), len(users())) == (False, True, 1)
    api("DELETE", "/households/martin")
    assert (is_in(paul), users()) == (False, [])


def test_a_removed_member_gets_no_more_reports_and_the_other_keeps_theirs(api, visitor):
    def remove(address):
        api("POST", "/households/martin/members", {"email": address})
        answer = api("POST", "/households/martin/members/removal", {"email": address})[1]
        return api("GET", "/households/martin")[1]["settings"]["email"], "warnings" in answer

    api("PUT", "/households/martin", {"email": ANNE.upper()})
    assert (remove(PAUL), remove(ANNE)) == ((ANNE.upper(), False), (None, True))


def test_two_members_at_most_and_one_household_each(api, visitor):
    def invite(household, address):
        return api("POST", f"/households/{household}/members", {"email": address})[0]

    assert [invite("martin", address) for address in (ANNE, PAUL, "third@example.org")] == [200, 200, 422]
    assert (invite("dupont", ANNE), len(users())) == (422, 2)
    assert api("POST", "/households/dupont/members/removal", {"email": ANNE})[0] == 404


def test_inviting_again_sends_a_new_password_only_to_someone_who_has_none(api, visitor):
    asked, cognito = [], aws.client("cognito-idp")
    cognito.meta.events.register(
        "provide-client-params.*.AdminCreateUser", lambda params, **_: asked.append(params.get("MessageAction"))
    )
    for address in (ANNE, PAUL):
        api("POST", "/households/martin/members", {"email": address})
    pool = os.environ["USER_POOL_ID"]
    cognito.admin_set_user_password(UserPoolId=pool, Username=PAUL, Password="Chosen-by-Paul-1", Permanent=True)
    assert [api("POST", "/households/martin/members", {"email": address})[0] for address in (ANNE, PAUL)] == [200, 200]
    assert asked == [None, None, "RESEND"]


def test_invitations_are_capped_through_erasure(api, visitor):
    statuses = []
    for _ in range(11):
        statuses.append(api("POST", "/households/martin/members", {"email": ANNE})[0])
        api("DELETE", "/households/martin")
    assert statuses == [200] * 10 + [413]


def test_a_provider_that_is_down_gives_a_page_and_a_count(visitor, server, logs):
    server.script(Reply(status=503))
    assert visitor().get("/connexion").status_code == 500
    assert logs()[-1]["cause"] == "The sign-in provider did not answer."


def test_the_commands_invite_list_and_remove(visitor, pecule):
    with LoopbackServer() as gateway:
        os.environ["PECULE_API_URL"] = gateway.script(forwarding_to(in_process(lambda_handler))).url
        invited = pecule("household", "invite", "martin", "--email", ANNE).out
        assert (ANNE in invited, os.environ["APP_URL"] in invited) == (True, True)
        assert json.loads(pecule("household", "members", "martin", "--json").out)["members"] == [{"email": ANNE}]
        assert "aucun" in pecule("household", "remove", "martin", "--email", ANNE).out
        del os.environ["USER_POOL_ID"]
        assert "App=true" in pecule("household", "invite", "martin", "--email", ANNE).err
