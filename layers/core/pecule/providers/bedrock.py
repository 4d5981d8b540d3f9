"""Anthropic's client for Amazon Bedrock, which signs with the AWS credentials at hand."""

from functools import lru_cache

import anthropic
import boto3
from botocore.credentials import ReadOnlyCredentials
from botocore.exceptions import BotoCoreError, ClientError

from pecule.errors import APIKeyError


def bedrock_client(base_url: str | None) -> anthropic.AnthropicBedrock:
    # Loaded here, since the SDK would let botocore's errors through as it signs.
    try:
        session = boto3.Session()
        credentials = session.get_credentials()
        frozen = credentials.get_frozen_credentials() if credentials else None
    except (BotoCoreError, ClientError, RuntimeError):
        raise APIKeyError("The AWS credentials for Amazon Bedrock have expired, or cannot be loaded.") from None
    if not (frozen and session.region_name):
        raise APIKeyError("Amazon Bedrock needs AWS credentials and a region: run `aws configure` or set AWS_PROFILE.")
    return _client(frozen, session.region_name, base_url)


@lru_cache(maxsize=2)
def _client(credentials: ReadOnlyCredentials, region: str, base_url: str | None) -> anthropic.AnthropicBedrock:
    return anthropic.AnthropicBedrock(
        aws_access_key=credentials.access_key,
        aws_secret_key=credentials.secret_key,
        aws_session_token=credentials.token,
        aws_region=region,
        base_url=base_url,
        max_retries=0,
    )
