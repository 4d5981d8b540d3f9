import json
import os
import re

import pytest

from advisor.handler import lambda_handler
from advisor.openapi import describe
from month_end import handler as month_end
from pecule.errors import PeculeError
from pecule.services.household.monthly.month_end import Outcome
from pecule.services.household.monthly.schedule import SECOND_RUN
from pecule.settings import Settings
from pecule.web.signin.access import CALLBACK, SIGNED_OUT
from tests.support.lambda_events import Context, emitted_metrics
from tests.support.models import GOOD_ADVICE, claude_fails, claude_says
from tests.support.months import REQUEST
from tests.support.template import ROOT, source_template, translated_template


@pytest.fixture
def resources():
    return translated_template()["Resources"]


def of_type(resources, kind):
    return [resource["Properties"] for resource in resources.values() if resource["Type"] == f"AWS::{kind}"]


def statements(role):
    listed = [item for policy in role["Policies"] for item in policy["PolicyDocument"]["Statement"]]
    return [item["Fn::If"][1] if "Fn::If" in item else item for item in listed]


def actions(role):
    lists = ([item["Action"]] if isinstance(item["Action"], str) else item["Action"] for item in statements(role))
    return {action for listed in lists for action in listed}


def test_both_schedules_run_in_paris_and_pass_their_time(resources):
    schedules = of_type(resources, "Scheduler::Schedule")
    day, hour = SECOND_RUN
    assert {item["ScheduleExpression"] for item in schedules} == {"cron(0 20 L * ? *)", f"cron(0 {hour} {day} * ? *)"}
    for item in schedules:
        assert "Name" not in item
        assert item["ScheduleExpressionTimezone"] == "Europe/Paris"
        assert json.loads(item["Target"]["Input"]) == {"scheduled_time": "<aws.scheduler.scheduled-time>"}
        assert item["Target"]["Arn"] == {"Fn::GetAtt": ["MonthEndFunction", "Arn"]}


def test_the_queue_is_capped_reports_partial_failures_and_ends_in_a_dead_letter_queue(resources):
    [mapping], queue = of_type(resources, "Lambda::EventSourceMapping"), resources["MonthEndQueue"]["Properties"]
    assert mapping["FunctionResponseTypes"] == ["ReportBatchItemFailures"]
    assert "MaximumConcurrency" in mapping["ScalingConfig"]
    assert queue["VisibilityTimeout"] >= 6 * resources["MonthEndFunction"]["Properties"]["Timeout"]
    assert queue["RedrivePolicy"]["deadLetterTargetArn"] == {"Fn::GetAtt": ["DeadLetterQueue", "Arn"]}
    assert queue["MessageRetentionPeriod"] == 14 * 24 * 3600


def test_the_table_is_encrypted_recoverable_and_kept(resources):
    table = resources["Table"]
    assert (table["DeletionPolicy"], table["UpdateReplacePolicy"]) == ("Retain", "Retain")
    assert table["Properties"]["SSESpecification"]["SSEEnabled"]
    assert table["Properties"]["PointInTimeRecoverySpecification"]["PointInTimeRecoveryEnabled"]


def test_roles_name_their_actions_and_resources(resources):
    for role in of_type(resources, "IAM::Role"):
        assert not role.get("ManagedPolicyArns")
        assert not [action for action in actions(role) if "*" in action or action == "dynamodb:Scan"]
        assert "*" not in [item["Resource"] for item in statements(role)]
    advisor, worker = (actions(resources[name]["Properties"]) for name in ("AdvisorRole", "MonthEndRole"))
    assert all(action.startswith("cognito-idp:") for action in advisor - worker)
    of_the_queue = {"ReceiveMessage", "DeleteMessage", "GetQueueAttributes", "ChangeMessageVisibility"}
    assert worker - advisor == {"ses:SendEmail", *(f"sqs:{action}" for action in of_the_queue)}


def test_every_deletion_policy_is_one_that_the_language_extensions_take():
    policies = {resource.get("DeletionPolicy", "Delete") for resource in source_template()["Resources"].values()}
    assert policies == {"Delete", "Retain"}


def test_no_permission_keeps_a_paths_parameter_which_no_request_would_match(resources):
    sources = json.dumps([permission["SourceArn"] for permission in of_type(resources, "Lambda::Permission")])
    assert "/households/*/*" in sources
    assert "/{" not in sources


def test_a_second_stack_can_leave_the_events_to_the_first(resources):
    [rule] = of_type(resources, "Events::Rule")
    assert rule["EventPattern"]["source"] == [{"Ref": "EventSource"}]
    assert source_template()["Parameters"]["EventSource"]["Default"] == "pecule"


def test_the_gateway_has_exactly_the_codes_routes_each_behind_iam(resources):
    gateway, described = resources["Api"]["Properties"]["Body"]["paths"], describe()["paths"]
    under_a_household = {path for path in described if path.startswith("/households/{id}/")}
    assert gateway.keys() == described.keys() - under_a_household | {"/households/{id}/{proxy+}"}
    for path, methods in gateway.items():
        assert [operation["security"] for operation in methods.values()] == [[{"AWS_IAM": []}]]
        assert "x-amazon-apigateway-any-method" in methods or methods.keys() == described[path].keys()
    assert of_type(resources, "ApiGatewayV2::Stage")[0]["DefaultRouteSettings"]["ThrottlingRateLimit"] > 0


def test_every_variable_is_a_setting_and_the_local_file_overrides_only_declared_ones(resources):
    declared = {name for item in of_type(resources, "Lambda::Function") for name in item["Environment"]["Variables"]}
    assert declared - {name.upper() for name in Settings.model_fields} == {"POWERTOOLS_SERVICE_NAME"}
    assert json.loads((ROOT / "events/env.json").read_text())["Parameters"].keys() <= declared


def test_a_new_parameter_or_layer_can_reach_the_alias():
    source = source_template()
    assert source["Transform"] == ["AWS::LanguageExtensions", "AWS::Serverless-2016-10-31"]
    assert source["Resources"]["AdvisorFunction"]["Properties"]["AutoPublishAliasAllProperties"]
    assert source["Resources"]["CoreLayer"]["Properties"]["PublishLambdaVersion"]


def test_alarms_and_the_dashboard_watch_metrics_that_are_really_emitted(resources, claude, capsys, monkeypatch):
    from advisor.observability import metrics

    os.environ["POWERTOOLS_SERVICE_NAME"] = "stack"
    monkeypatch.setattr(metrics.provider, "service", "stack")
    claude.script(claude_says(GOOD_ADVICE), *[claude_says(GOOD_ADVICE | {"analysis": ""})] * 2, claude_fails(400))
    for _ in range(3):
        lambda_handler(REQUEST, Context())
    with pytest.raises(PeculeError):
        month_end.lambda_handler({"scheduled_time": "2026-11-30T19:00:00Z"}, Context())
    emitted = {(name, *sorted(dimensions)) for name, dimensions, _ in emitted_metrics(capsys.readouterr().out)}

    alarms = of_type(resources, "CloudWatch::Alarm")
    watched = alarms + [item["MetricStat"]["Metric"] for alarm in alarms for item in alarm.get("Metrics", [])[1:]]
    ours = [metric for metric in watched if metric.get("Namespace") == "Pecule"]
    assert {metric["MetricName"] for metric in ours} == {"Failures", "Fallbacks", "ModelRequests", "SweepFailures"}
    assert {(metric["MetricName"], metric["Dimensions"][0]["Name"]) for metric in ours} <= emitted
    assert all(alarm["AlarmActions"] == [{"Ref": "AlarmTopic"}] for alarm in alarms)

    dashboard = json.dumps(json.loads(resources["Dashboard"]["Properties"]["DashboardBody"]["Fn::Sub"]))
    drawn = set(re.findall(r'\["Pecule", "(\w+)"', dashboard)) - {*Outcome, "HouseholdsQueued"}
    assert {(name, "service") for name in drawn} | {("Errors", "ErrorType", "service")} <= emitted


def test_nothing_is_public_until_a_parameter_asks_for_it(resources):
    public = {
        resource["Properties"]["RouteKey"]: resource["Condition"]
        for resource in resources.values()
        if resource["Type"] == "AWS::ApiGatewayV2::Route"
    }
    assert public == {"$default": "HasApp", "ANY /courriel/{link+}": "SendsEmail"}
    parameters = source_template()["Parameters"]
    assert (parameters["App"]["Default"], parameters["EmailFrom"]["Default"]) == ("false", "")


def test_the_user_pool_is_by_invitation_and_leads_back_to_the_apps_own_addresses(resources):
    pool, client = resources["UserPool"]["Properties"], resources["UserPoolClient"]["Properties"]
    assert pool["AdminCreateUserConfig"]["AllowAdminCreateUserOnly"]
    assert (client["AllowedOAuthFlows"], client["WriteAttributes"]) == (["code"], ["locale"])
    assert f'}}{CALLBACK}"' in json.dumps(client["CallbackURLs"])
    assert f'}}{SIGNED_OUT}"' in json.dumps(client["LogoutURLs"])
