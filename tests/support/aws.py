"""The template's table, queues, secret and sender, on moto."""

import json
import os

import boto3

from tests.support.lambda_events import Context
from tests.support.template import source_template

SENDER = "bilan@example.org"


def create_stack(key="sk-from-secret", **client_options):
    """Gives the environment that the template would give the functions."""
    resources = source_template()["Resources"]
    table = {
        name: resources["Table"]["Properties"][name] for name in ("AttributeDefinitions", "KeySchema", "BillingMode")
    }
    boto3.client("dynamodb", **client_options).create_table(TableName="pecule", **table)
    queue = boto3.client("sqs", **client_options).create_queue(QueueName="month-end")["QueueUrl"]
    boto3.client("secretsmanager", **client_options).create_secret(
        Name="key", SecretString=json.dumps({"api_key": key})
    )
    boto3.client("ses", **client_options).verify_email_identity(EmailAddress=SENDER)
    consent_key = boto3.client("kms", **client_options).create_key()["KeyMetadata"]["KeyId"]
    return {
        "TABLE_NAME": "pecule",
        "QUEUE_URL": queue,
        "EMAIL_FROM": SENDER,
        "AI_SECRET_ID": "key",
        "CONSENT_KEY_ID": consent_key,
    }


def take_batch(sqs=None, url=None):
    """Up to ten messages off the queue, as Lambda would hand them over."""
    sqs, url = sqs or boto3.client("sqs"), url or os.environ["QUEUE_URL"]
    messages = sqs.receive_message(QueueUrl=url, MaxNumberOfMessages=10).get("Messages", [])
    for message in messages:
        sqs.delete_message(QueueUrl=url, ReceiptHandle=message["ReceiptHandle"])
    return [
        {"messageId": m["MessageId"], "receiptHandle": m["ReceiptHandle"], "body": m["Body"], "eventSource": "aws:sqs"}
        for m in messages
    ]


def drain(context=None):
    """Works the queue until it is empty, and gives the messages that failed."""
    from month_end.handler import lambda_handler

    failed = []
    while records := take_batch():
        answer = lambda_handler({"Records": records}, context or Context(remaining_ms=300_000))
        ids = [failure["itemIdentifier"] for failure in answer["batchItemFailures"]]
        failed += [record for record in records if record["messageId"] in ids]
    return failed


def sent_mail():
    from moto.core import DEFAULT_ACCOUNT_ID
    from moto.ses import ses_backends

    return ses_backends[DEFAULT_ACCOUNT_ID][os.environ["AWS_DEFAULT_REGION"]].sent_messages


def add_app(**client_options):
    """Gives the environment that `App=true` adds, but for the addresses."""
    wanted = source_template()["Resources"]["UserPool"]["Properties"]
    shape = {name: wanted[name] for name in ("UsernameAttributes", "UsernameConfiguration", "Schema")}
    pool = boto3.client("cognito-idp", **client_options).create_user_pool(PoolName="pecule", **shape)
    return {"USER_POOL_ID": pool["UserPool"]["Id"], "OIDC_CLIENT_ID": "pecule-app"}


def subject_of(address, pool_id=None):
    user = boto3.client("cognito-idp").admin_get_user(
        UserPoolId=pool_id or os.environ["USER_POOL_ID"], Username=address
    )
    return next(item["Value"] for item in user["UserAttributes"] if item["Name"] == "sub")
