import datetime as dt
import json
import os

import pytest

from advisor import handler as advisor
from month_end.handler import lambda_handler
from pecule import aws
from pecule.budget.months import MonthData
from pecule.errors import InvalidInputError
from pecule.services.household.monthly import schedule
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.storage.base import Record
from tests.support.aws import drain, sent_mail, take_batch
from tests.support.lambda_events import Context, emitted_metrics
from tests.support.models import GOOD_ADVICE, claude_fails, claude_says
from tests.support.months import NOVEMBER, OCTOBER, month, request

pytestmark = pytest.mark.usefixtures("stack")

# A past year, so that today's date makes no month due by itself.
BEFORE, CURRENT = OCTOBER | {"year": 2024}, NOVEMBER | {"year": 2024}
LAST_DAY, FIFTH = {"scheduled_time": "2024-11-30T19:00:00Z"}, {"scheduled_time": "2024-12-05T07:00:00Z"}
WORKER = Context(remaining_ms=300_000)


def wiring():
    return Wiring(Settings.from_environment(os.environ), deployed=True)


@pytest.fixture
def enrol(api):
    def put(name, *months, **settings):
        api("PUT", f"/households/{name}", {"email": f"{name}@example.org", **settings})
        for data in months:
            assert api("PUT", f"/households/{name}/months/{data['year']}-{data['month']:02}", data)[0] == 200

    return put


def run(event=LAST_DAY):
    lambda_handler(event, WORKER)
    return drain()


def subjects():
    return [mail.subject for mail in sent_mail()]


@pytest.mark.parametrize(
    ("moment", "due"),
    [
        ("2026-11-30T19:00Z", "2026-11"),
        ("2026-12-31T23:30Z", "2026-12"),
        ("2026-06-29T22:30Z", "2026-06"),
        ("2027-01-05T07:00Z", "2026-12"),
        ("2028-02-28T19:00Z", "2028-01"),
        ("2028-02-29T19:00Z", "2028-02"),
    ],
)
def test_the_month_comes_from_the_scheduled_time_in_paris(moment, due):
    assert str(schedule.month_due(dt.datetime.fromisoformat(moment))) == due


def test_repeated_schedules_and_duplicates_give_one_advice_and_one_mail(enrol, claude):
    claude.script(claude_says(GOOD_ADVICE))
    enrol("martin", BEFORE, CURRENT)
    lambda_handler(LAST_DAY, WORKER)
    records = take_batch()
    assert [json.loads(record["body"]) for record in records] == [{"household": "martin", "month": "2024-11"}]
    assert lambda_handler({"Records": records * 2}, WORKER) == {"batchItemFailures": []}
    assert run(FIFTH) == []
    assert (subjects(), len(claude.requests)) == (["Votre bilan de novembre 2024"], 1)


def test_corrected_figures_give_one_marked_update_and_no_more(enrol):
    enrol("martin", BEFORE, CURRENT)
    run()
    for income in (3100, 3200):
        enrol("martin", CURRENT | {"total_income": income})
        drain()
    assert subjects() == ["Votre bilan de novembre 2024", "Mise à jour – Votre bilan de novembre 2024"]


def test_better_words_for_the_same_figures_are_no_update(enrol, claude, api):
    claude.script(claude_fails(400), claude_says(GOOD_ADVICE))
    enrol("martin", BEFORE, CURRENT)
    run()
    run(FIFTH)
    assert (len(subjects()), api("GET", "/households/martin/advice/2024-11")[1]["source"]) == (1, "model")


def test_an_incomplete_month_is_deferred_and_handled_when_it_is_completed(enrol, api):
    enrol("martin", BEFORE, CURRENT | {"complete": False})
    run()
    run(FIFTH)
    assert (subjects(), api("GET", "/households/martin/advice/2024-11")[0]) == ([], 404)
    enrol("martin", CURRENT)
    drain()
    assert len(subjects()) == 1


def test_loading_old_history_mails_nothing(enrol):
    enrol("martin")
    for moment in ("2024-09-30", "2024-10-31", "2024-11-30"):
        run({"scheduled_time": f"{moment}T18:00:00Z"})
    enrol("martin", *(month(number, year=2024) for number in range(1, 11)))
    assert take_batch() == []


@pytest.mark.parametrize(
    ("now", "queued"), [("2024-12-04T12:00Z", 0), ("2024-12-20T12:00Z", 1), ("2025-01-20T12:00Z", 0)]
)
def test_a_newcomers_last_month_is_handled_once_both_runs_are_past(enrol, now, queued):
    enrol("newcomer", CURRENT)
    schedule.catch_up(wiring(), "newcomer", [MonthData(**CURRENT).when], dt.datetime.fromisoformat(now))
    assert len(take_batch()) == queued


def test_each_outcome_is_counted_and_a_failure_stops_no_other(enrol, claude, capsys):
    enrol("broken", BEFORE, CURRENT)
    wiring().store().put("broken", Record("settings#", 1, "damaged"))
    enrol("early", BEFORE, CURRENT | {"complete": False})
    enrol("new", CURRENT)
    enrol("private", BEFORE, CURRENT, hosted_model=False)
    enrol("quiet", BEFORE, CURRENT, hosted_model=False, email=None)
    capsys.readouterr()
    assert [json.loads(record["body"])["household"] for record in run()] == ["broken"]
    counts = {name: sum(values) for name, _, values in emitted_metrics(capsys.readouterr().out) if name != "Latency"}
    outcomes = {f"Households{name}": 1 for name in ("Deferred", "Skipped", "Mailed", "Advised")}
    assert counts == {"HouseholdsQueued": 5, "Errors": 1, "Failures": 1, "SourceRules": 2, **outcomes}
    assert claude.requests == []


def test_a_rejected_mail_leaves_from_another_sender_without_a_second_model_call(enrol, claude, logs):
    claude.script(claude_says(GOOD_ADVICE))
    enrol("martin", BEFORE, CURRENT)
    sender, os.environ["EMAIL_FROM"] = os.environ["EMAIL_FROM"], "unverified@example.com"
    failed = run()
    os.environ["EMAIL_FROM"] = sender
    assert (failed, "must be verified" in logs()[-1]["cause"]) == ([], True)
    run(FIFTH)
    assert (len(subjects()), len(claude.requests)) == (1, 1)


def test_a_duplicate_that_arrives_mid_work_waits_and_trips_no_alarm(enrol, claude, capsys):
    enrol("martin", BEFORE, CURRENT)
    lambda_handler(LAST_DAY, WORKER)
    batch, meanwhile = {"Records": take_batch()}, []
    claude.script(lambda _: meanwhile.append(lambda_handler(batch, WORKER)) or claude_says(GOOD_ADVICE))
    lambda_handler(batch, WORKER)
    assert (len(meanwhile[0]["batchItemFailures"]), len(subjects()), len(claude.requests)) == (1, 1, 1)
    assert "Failures" not in [name for name, _, _ in emitted_metrics(capsys.readouterr().out)]


def test_a_household_erased_mid_work_stays_erased_and_gets_no_mail(enrol, claude):
    enrol("martin", BEFORE, CURRENT)
    claude.script(lambda _: wiring().store().erase("martin") and claude_says(GOOD_ADVICE))
    run()
    assert (aws.client("dynamodb").scan(TableName="pecule")["Items"], subjects()) == ([], [])


def test_the_sweep_hands_its_cursor_on_when_time_is_short(enrol, monkeypatch):
    monkeypatch.setattr(schedule, "PAGE", 2)
    for name in "abcde":
        enrol(name, BEFORE, CURRENT)
    short = Context(remaining_ms=10_000)
    assert lambda_handler(LAST_DAY, short) == {"month": "2024-11", "queued": 2, "finished": False}
    assert drain(short) == []
    assert sorted(mail.destinations["ToAddresses"][0][0] for mail in sent_mail()) == list("abcde")


def test_messages_that_a_batch_send_dropped_are_sent_again(enrol):
    def drop_the_last(params, **_):
        params["Entries"] = params["Entries"][:1]

    def report_it(parsed, **_):
        if parsed["Successful"][0]["Id"] == "0":
            parsed["Failed"] = [{"Id": "1", "SenderFault": False, "Code": "InternalError"}]

    enrol("a")
    enrol("b")
    aws.client("sqs").meta.events.register("provide-client-params.sqs.SendMessageBatch", drop_the_last)
    aws.client("sqs").meta.events.register("after-call.sqs.SendMessageBatch", report_it)
    lambda_handler(LAST_DAY, WORKER)
    assert [json.loads(record["body"])["household"] for record in take_batch()] == ["a", "b"]


def test_a_failed_sweep_raises_and_is_counted(capsys):
    with pytest.raises(InvalidInputError):
        lambda_handler({"scheduled_time": "<aws.scheduler.scheduled-time>"}, WORKER)
    assert "SweepFailures" in [name for name, _, _ in emitted_metrics(capsys.readouterr().out)]


def test_an_event_with_a_household_is_stored_and_handled_the_same_way(enrol, api):
    enrol("martin")
    event = {"detail-type": "Advice requested", "detail": request(BEFORE, CURRENT, household="martin")}
    for _ in range(2):
        advisor.lambda_handler(event, Context())
    assert drain() == []
    assert (len(api("GET", "/households/martin")[1]["months"]), len(subjects())) == (2, 1)
