"""A month end for many households on moto, with throttling, worker crashes and duplicate delivery.

PYTHONPATH=functions python -m benchmarks.month_end [--households N] [--calm]
"""

import argparse
import contextlib
import copy
import io
import json
import os
import random
import time
from collections import Counter, deque
from types import SimpleNamespace
from unittest import mock

from botocore.awsrequest import AWSResponse
from moto import mock_aws
from moto.core.models import botocore_stubber

from pecule import aws
from pecule.budget.months import MonthData
from pecule.services.household.keeping.months import store_month
from pecule.services.household.records import change_settings
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.storage.formats import HouseholdSettings
from tests.support.aws import create_stack, sent_mail, take_batch
from tests.support.lambda_events import Context
from tests.support.loopback import LoopbackServer
from tests.support.models import GOOD_ADVICE, claude_says
from tests.support.months import NOVEMBER, OCTOBER

THROTTLED, CRASHES, DUPLICATED = 0.05, 0.002, 0.1
MAX_RECEIVES, VISIBILITY_SECONDS = 5, 1800
WORKER = Context(remaining_ms=300_000)


class Crash(BaseException):
    """The process is gone: no handler may catch this, and no later call gets out."""


class Weather:
    """Stands between boto3 and moto."""

    def __init__(self, calm):
        self.random, self.calm = random.Random(1), calm
        self.calls, self.injected, self.advice_writes = Counter(), Counter(), Counter()
        self.may_crash = self.dead = self.mail_is_unrecorded = False
        self.skipped_seconds = 0

    def happens(self, chance):
        return not self.calm and self.random.random() < chance

    def __call__(self, event_name, request, **options):
        if not self.dead and self.may_crash and self.happens(CRASHES):
            self.dead = True
            self.injected["crashes"] += 1
            self.injected["crashes between sending and recording"] += self.mail_is_unrecorded
        if self.dead:
            raise Crash
        if self.happens(THROTTLED):
            self.injected["throttled calls"] += 1
            body = SimpleNamespace(stream=lambda: [b'{"__type": "ThrottlingException"}'])
            return AWSResponse(request.url, 400, {"x-amzn-errortype": "ThrottlingException"}, body)
        operation = event_name.rpartition(".")[2]
        response = botocore_stubber(event_name, request, **options)
        self.calls[operation] += 1
        self.mail_is_unrecorded = operation == "SendEmail"
        if operation == "TransactWriteItems" and response.status_code == 200:
            item = json.loads(request.body)["TransactItems"][1]["Put"]["Item"]
            self.advice_writes[item["pk"]["S"]] += item["sk"]["S"].startswith("advice#")
        return response


def enrol(count):
    wiring = Wiring(Settings.from_environment(os.environ), deployed=True)
    for name in (f"h{number:06}" for number in range(count)):
        change_settings(wiring, name, HouseholdSettings(email=f"{name}@example.org"))
        for month in (OCTOBER, NOVEMBER):
            store_month(wiring, name, MonthData(**month))


def deliver(weather, handler):
    """Plays SQS and Lambda: duplicates, redelivery after the visibility timeout, and the dead-letter queue."""
    records = [record for batch in iter(take_batch, []) for record in batch]
    twins = [record | {"messageId": f"{record['messageId']}-twin"} for record in records if weather.happens(DUPLICATED)]
    weather.injected["duplicates"] = len(twins)
    waiting = weather.random.sample(records + twins, len(records) + len(twins))
    weather.may_crash = True
    for _ in range(MAX_RECEIVES):
        queue, waiting = deque(waiting), []
        while batch := [queue.popleft() for _ in range(min(10, len(queue)))]:
            try:
                failed = {item["itemIdentifier"] for item in handler({"Records": batch}, WORKER)["batchItemFailures"]}
            except Crash:
                failed = {record["messageId"] for record in batch}
            weather.dead = weather.mail_is_unrecorded = False
            waiting += [record for record in batch if record["messageId"] in failed]
        weather.skipped_seconds += VISIBILITY_SECONDS
    return len(waiting)


def run(count, weather, claude):
    from month_end.handler import lambda_handler

    os.environ.update(create_stack(), AI_PROVIDER="anthropic", AI_BASE_URL=claude.url)
    enrol(count)
    for service in ("dynamodb", "sqs", "sesv2"):
        events = aws.client(service).meta.events
        events.unregister("before-send", botocore_stubber)
        events.register("before-send", weather)
    lambda_handler({"scheduled_time": "2026-11-30T19:00:00Z"}, WORKER)
    dead_letters = deliver(weather, lambda_handler)
    return dead_letters, Counter(mail.destinations["ToAddresses"][0] for mail in sent_mail())


def main(count, calm):
    os.environ.update(AWS_DEFAULT_REGION="eu-west-3", AWS_EC2_METADATA_DISABLED="true", POWERTOOLS_LOG_LEVEL="CRITICAL")
    weather = Weather(calm)
    clock = SimpleNamespace(time=lambda: time.time() + weather.skipped_seconds)
    with (
        mock_aws(),
        LoopbackServer().script(claude_says(GOOD_ADVICE)) as claude,
        mock.patch("pecule.services.household.monthly.month_end.time", clock),
        mock.patch("botocore.endpoint.time"),
        # moto copies the whole table to be able to roll back. Ours check first and write last, so never need to.
        mock.patch("moto.dynamodb.models.copy", SimpleNamespace(deepcopy=copy.copy, copy=copy.copy)),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        dead_letters, mails = run(count, weather, claude)
    lost, advised_twice = count - len(mails), sum(writes > 1 for writes in weather.advice_writes.values())
    mailed_twice = mails.total() - len(mails)
    print(f"{count} households; injected: {dict(+weather.injected) or 'nothing'}")
    print(f"lost {lost}, advised twice {advised_twice}, extra e-mails {mailed_twice}, dead letters {dead_letters}")
    print(f"model calls {len(claude.requests)}; AWS calls per household {weather.calls.total() / count:.2f}")
    print({operation: round(calls / count, 3) for operation, calls in weather.calls.most_common()})
    return bool(lost or advised_twice or mailed_twice > weather.injected["crashes between sending and recording"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--households", type=int, default=2000)
    parser.add_argument("--calm", action="store_true", help="inject nothing")
    options = parser.parse_args()
    raise SystemExit(main(options.households, options.calm))
