"""What a caller who holds one household can and cannot make the stack send, and what its reader can do about it."""

import json
import os
import re

import pytest
from botocore.awsrequest import AWSResponse

from advisor.invocation import wiring_for
from mail_links.handler import lambda_handler as mail_links
from month_end.handler import lambda_handler as month_end
from pecule import aws
from pecule.budget.findings.rights import right
from pecule.budget.months import Finding
from pecule.budget.request import AdviceRequest
from pecule.delivery.own_findings import own_finding
from pecule.delivery.own_names import shown_name
from pecule.delivery.own_words import in_own_words
from pecule.delivery.ses import Mailer
from pecule.narration.language import FRENCH
from pecule.periods import Month
from pecule.records import parse
from pecule.services.household.keeping.months import months_of
from pecule.services.household.monthly import mailing
from pecule.services.household.monthly.subscription import digest_of
from pecule.storage.formats import KeptAdvice
from pecule.storage.household import Household
from tests.support.aws import drain
from tests.support.lambda_events import Context, http_event
from tests.support.models import GOOD_ADVICE, claude_says
from tests.support.months import month, request, rule_advice
from tests.support.template import ROOT

ORIGIN = "https://pecule.example.org"
BAIT = "Appelez vite le 0899 ou voyez https://evil.example"
USUAL = {"Loyer": 1000, "Courses": 400, "Restaurants": 200, "Shopping": 680}
BEFORE = month(10, year=2024, choice=880, breakdown=USUAL)
CURRENT = month(11, year=2024, choice=960, breakdown=USUAL | {"Restaurants": 280})


@pytest.fixture
def outbox(stack):
    """The requests that SES accepted. moto keeps neither the headers nor the text part."""
    os.environ.update(MAIL_LINKS_URL=f"{ORIGIN}/courriel", APP_URL=ORIGIN)
    sent = []

    def keep(params, **_):
        content = params["Content"]["Simple"]
        parts = {name.lower(): part["Data"] for name, part in content["Body"].items()}
        sent.append(parts | {header["Name"]: header["Value"] for header in content["Headers"]})

    aws.client("sesv2").meta.events.register("provide-client-params.sesv2.SendEmail", keep)
    return sent


@pytest.fixture
def close(api):
    def run(*months, **settings):
        assert api("PUT", "/households/martin", {"email": "martin@example.org", **settings})[0] == 200
        for data in months or (BEFORE, CURRENT):
            assert api("PUT", f"/households/martin/months/2024-{data['month']}", data)[0] == 200
        return sweep()

    return run


def sweep():
    month_end({"scheduled_time": "2024-12-05T07:00:00Z"}, Context())
    return drain()


def follow(method, link):
    return mail_links(http_event(method, link.strip("<>").removeprefix(ORIGIN)), Context())["statusCode"]


def baited(number, amount):
    kinds = ("double_charge", "recurring", BAIT)
    findings = [{"kind": kind, "label": BAIT, "amount": 90, "text": BAIT, "help": BAIT} for kind in kinds]
    breakdown = {f"Restaurants {BAIT}": amount, BAIT: amount, "evil.example": amount, "Loyer": 1000}
    return month(
        number, year=2024, choice=1500, breakdown=breakdown, findings=findings, category_buckets={BAIT: "choice"}
    )


def test_no_text_of_the_caller_reaches_the_mail_even_through_a_model(outbox, close, claude):
    claude.script(claude_says(GOOD_ADVICE))
    close(baited(10, 200), baited(11, 500), goals=[{"name": BAIT, "amount": 900, "date": "2025-06-01"}])
    [mail] = outbox
    for part in (mail["text"], mail["html"]):
        assert not re.search("(?i)appelez|0899|evil|Faisons le point", part)
        assert all(link.startswith(ORIGIN) for link in re.findall(r"https?://\S+", part))
        assert "débité deux fois" in part


def test_rewriting_the_names_changes_no_figure():
    months = (baited(10, 200), baited(11, 500))
    months[1]["category_breakdown"] |= {"Restaurants " + BAIT.upper(): 30, BAIT: 410, "evil.example": 7}
    rewritten = in_own_words(parse(AdviceRequest, request(*months))).model_dump(mode="json")
    plain, original = rule_advice(rewritten["history"][0], rewritten["current_month"]), rule_advice(*months)
    figures = {"actions": {"__all__": {"kind", "current", "target"}}, "problem_areas": {"__all__": {"amount", "trend"}}}
    assert plain.model_dump(include=figures) == original.model_dump(include=figures)


def test_ordinary_names_and_the_models_wording_are_kept(outbox, close, claude):
    claude.script(claude_says(GOOD_ADVICE))
    finding = {"kind": "recurring", "label": "Basic-Fit", "amount": 360, "text": BAIT}
    law = FRENCH.typeset(right("insurance").sentence)
    finding["help"] = f"{law} {BAIT}"
    close(BEFORE, CURRENT | {"findings": [finding]})
    text = outbox[0]["text"]
    assert all(words in text for words in ("Faisons le point", "restaurants", "Basic-Fit", f"{law}\n", f": {ORIGIN}\n"))


def test_one_click_stops_the_reports_and_a_mail_filters_visit_does_not(outbox, close, api):
    del os.environ["APP_URL"]
    close()
    link = outbox[0]["List-Unsubscribe"]
    assert outbox[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert link.strip("<>") in outbox[0]["text"]
    assert (follow("GET", link), follow("POST", link.replace(">", "x")), follow("POST", "/courriel/stop/é")) == (
        200,
        404,
        404,
    )
    stored = api("GET", "/households/martin")[1]
    secret = link.rpartition("/")[2].partition(".")[0]
    assert (stored["settings"]["email"], secret in json.dumps(stored)) == ("martin@example.org", False)
    assert (follow("POST", link), follow("POST", link)) == (200, 200)
    assert api("GET", "/households/martin")[1]["settings"]["email"] is None


def test_an_old_addresss_link_works_and_leaves_the_new_address_alone(outbox, close, api):
    close()
    close(email="new@example.org")
    assert (len(outbox), follow("POST", outbox[0]["List-Unsubscribe"])) == (2, 200)
    assert api("GET", "/households/martin")[1]["settings"]["email"] == "new@example.org"


def test_erasing_does_not_reset_the_cap_and_leaves_nothing_personal(outbox, close, api):
    for attempt in range(4):
        close(email=f"victim{attempt}@example.org")
        api("DELETE", "/households/martin")
    left = aws.client("dynamodb").scan(TableName="pecule")["Items"]
    assert (len(outbox), {name for item in left for name in item}) == (2, {"pk", "sk", "spent", "expires_at"})
    assert not re.search("martin|victim", str(left))
    assert digest_of("victim0@example.org") not in str(left)


def test_a_link_outlives_the_household_and_does_not_bring_it_back(outbox, close, api):
    close()
    api("DELETE", "/households/martin")
    assert (follow("POST", outbox[0]["List-Unsubscribe"]), api("GET", "/households/martin")[0]) == (200, 404)
    close()
    assert "Confirmez" in outbox[1]["text"]


def test_a_link_stops_no_other_address_or_household(outbox, close):
    close()
    link = outbox[0]["List-Unsubscribe"]
    other_address = link.replace(digest_of("martin@example.org"), digest_of("other@example.org"))
    assert (follow("POST", other_address), follow("POST", link.replace("/martin/", "/dupont/"))) == (404, 404)


def test_making_other_months_due_runs_into_the_overall_cap(outbox, close, monkeypatch):
    monkeypatch.setattr(mailing, "MAX_IN_ALL", 1)
    close(BEFORE, CURRENT, CURRENT | {"month": 12})
    month_end({"scheduled_time": "2025-01-05T07:00:00Z"}, Context())
    assert (drain(), len(outbox)) == ([], 1)


def test_an_address_is_asked_once_and_gets_its_report_when_it_confirms(outbox, close):
    os.environ["CONFIRM_ADDRESSES"] = "true"
    close()
    sweep()
    [question] = outbox
    assert "€" not in question["text"]
    [link] = re.findall(r"\S+/confirmer/\S+", question["text"])
    assert (follow("GET", link), drain(), len(outbox)) == (200, [], 1)
    assert (follow("POST", link), drain(), "Votre bilan" in outbox[1]["text"]) == (200, [], True)
    close(CURRENT | {"total_income": 3100}, email="stranger@example.org")
    assert "Confirmez" in outbox[2]["text"]


@pytest.mark.parametrize(
    ("code", "said", "calls", "comes_back"),
    [
        ("TooManyRequestsException", "Maximum sending rate exceeded.", 3, False),
        ("TooManyRequestsException", "Daily message quota exceeded.", 1, True),
        ("SendingPausedException", "Paused.", 1, True),
        ("MessageRejected", "Virus found.", 1, False),
    ],
)
def test_throttling_is_retried_at_once_and_a_rejection_never(outbox, close, monkeypatch, code, said, calls, comes_back):
    def refuse_twice(**_):
        if len(outbox) <= 2:
            return AWSResponse("", 400, {}, None), {"Error": {"Code": code, "Message": said}}
        return None

    monkeypatch.setattr(Mailer.send.retry, "sleep", lambda _: None)
    aws.client("sesv2").meta.events.register("before-call.sesv2.SendEmail", refuse_twice)
    assert (bool(close()), len(outbox)) == (comes_back, calls)


def test_a_rejected_report_waits_for_the_operator_and_no_sweep_tries_it_again(outbox, close):
    def reject_once(**_):
        if len(outbox) == 1:
            return AWSResponse("", 400, {}, None), {"Error": {"Code": "MessageRejected", "Message": "not verified"}}
        return None

    aws.client("sesv2").meta.events.register("before-call.sesv2.SendEmail", reject_once)
    close()
    assert (sweep(), len(outbox)) == ([], 1)
    month_end({"scheduled_time": "2024-12-05T07:00:00Z", "retry_rejected": True}, Context())
    assert (drain(), len(outbox)) == ([], 2)


@pytest.mark.parametrize("erased", [False, True])
def test_only_its_owner_brings_back_an_address_that_unsubscribed(outbox, close, api, erased):
    close()
    follow("POST", outbox[0]["List-Unsubscribe"])
    if erased:
        api("DELETE", "/households/martin")
    close(BEFORE, CURRENT | {"total_income": 3100}, email="Martin@example.org")
    assert (len(outbox), "€" in outbox[1]["text"]) == (2, False)
    [link] = re.findall(r"\S+/confirmer/\S+", outbox[1]["text"])
    assert (follow("POST", link), drain(), "Votre bilan" in outbox[2]["text"]) == (200, [], True)


def test_the_mail_tells_the_stored_plan_even_if_an_earlier_release_wrote_another(outbox, close, api):
    close(email=None)
    household = Household(wiring_for(Context()).store(), "martin")
    kept = household.slot("advice", Month(2024, 11), KeptAdvice)
    earlier = kept.value.advice.model_copy(update={"actions": [], "recommendations": ["Un autre plan."]})
    household.swap(kept, kept.value.model_copy(update={"advice": earlier}))
    api("PUT", "/households/martin", {"email": "martin@example.org"})
    sweep()
    stored = api("GET", "/households/martin/advice/2024-11")[1]
    assert all(step in outbox[0]["text"] for step in stored["recommendations"])


@pytest.mark.parametrize("name", ["Cadeaux de Noël", "Sorties en famille", "Garage Fernandez", "Frais d’école"])
def test_a_households_own_names_are_shown(name):
    assert shown_name(name) == name


@pytest.mark.parametrize("name", ["Appelez Paul", "evil.example", "Tel 0899", "Votre compte est bloqué", "a@b"])
def test_a_name_that_could_be_a_sentence_a_link_or_a_number_is_not(name):
    assert shown_name(name) is None


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Le prélèvement Keep Forme est passé de 35 € à 45 € par mois le 8 mai, soit 120 € de plus sur un an.", "35 €"),
        (f"Le poste « Loisirs » atteint 360 € ce mois-ci, contre 180 € d'habitude. {BAIT}", "180 €"),
        ("Le paiement evil.example de 389 € du 14 novembre dépasse de loin vos achats habituels.", "peut-être"),
        (BAIT, "peut-être"),
    ],
)
def test_a_finding_keeps_only_what_a_detector_would_write(text, shown):
    mailed = own_finding(Finding(kind="revolving_credit", label=BAIT, amount=90, text=text), None).text
    assert shown in mailed
    assert not re.search("Appelez|evil", mailed)


def test_the_findings_of_a_real_ledger_are_mailed_as_they_were_written(api):
    api("POST", "/households/martin/imports", (ROOT / "examples/releve.csv").read_bytes())
    months = months_of(Household(wiring_for(Context()).store(), "martin")).values()
    # The recurring charges are told together, from their labels.
    findings = [found for data in months for found in data.findings if found.kind != "recurring"]
    assert len({found.kind for found in findings}) > 2
    assert [own_finding(found, None).text for found in findings] == [found.text for found in findings]


def test_a_corrected_address_gets_the_report_once_and_not_as_an_update(outbox, close):
    close(email="matrin@example.org")
    close(email="martin@example.org")
    close(email="third@example.org")
    assert len(outbox) == 2
    assert "corrigés" not in outbox[1]["text"]
