"""AWS clients, made on first use and kept while the function is warm."""

from functools import cache
from typing import Any, Literal


@cache
def client(service: Literal["cognito-idp", "dynamodb", "kms", "sesv2", "sqs"]) -> Any:
    import boto3
    from botocore.config import Config

    # SES has no idempotency token, so a blind retry could send an e-mail twice. The mailer knows what was not sent.
    attempts = 1 if service == "sesv2" else 5
    retries: Any = {"mode": "standard", "total_max_attempts": attempts}
    return boto3.client(service, config=Config(connect_timeout=2, read_timeout=5, retries=retries))
