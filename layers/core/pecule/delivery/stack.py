"""A deployed stack's API, called with the user's AWS credentials."""

import re
from urllib.parse import urlsplit

import boto3
import httpx2
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.exceptions import BotoCoreError, ClientError
from tenacity import retry, retry_if_result, stop_after_attempt, wait_random_exponential

from pecule.errors import ConfigurationError, DeliveryError, Fault, TooLargeForStackError
from pecule.records import RecordT, parse

_REGION_IN_HOST = re.compile(r"\.execute-api\.([a-z0-9-]+)\.amazonaws\.com$")
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_TIMEOUT = 35
_RENEW = "If they have expired, renew them, for instance with `aws sso login`."


class Stack:
    def __init__(self, url: str) -> None:
        self._url = url.rstrip("/")
        address = urlsplit(url)
        if address.scheme != "https" and address.hostname not in _LOOPBACK:
            raise ConfigurationError("The stack's URL must start with https://.")
        try:
            session = boto3.Session()
            credentials = session.get_credentials()
            frozen = credentials.get_frozen_credentials() if credentials else None
        # botocore raises a RuntimeError for credentials that are past their stated expiry.
        except (BotoCoreError, ClientError, RuntimeError) as error:
            raise ConfigurationError(f"AWS credentials cannot be loaded: {error} {_RENEW}") from None
        in_host = _REGION_IN_HOST.search(address.hostname or "")
        region = in_host[1] if in_host else session.region_name
        if not (frozen and region):
            raise ConfigurationError("AWS credentials and a region are needed: run `aws configure` or set AWS_PROFILE.")
        self._signer = SigV4Auth(frozen, "execute-api", region)

    def call(self, method: str, path: str, answer: type[RecordT], body: str | bytes = "") -> RecordT:
        try:
            response = self._send(method, path, body)
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise DeliveryError(f"{self._url} could not be reached: {error}") from None
        if response.status_code != 200:
            raise _refusal(f"{method} {path}", response)
        return parse(answer, response.content)

    @retry(
        retry=retry_if_result(lambda response: response.status_code in (409, 429, 503)),
        stop=stop_after_attempt(5),
        wait=wait_random_exponential(0.25, max=4),
        retry_error_callback=lambda state: state.outcome.result() if state.outcome else None,
    )
    def _send(self, method: str, path: str, body: str | bytes) -> httpx2.Response:
        content_type = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        content = body if isinstance(body, bytes) else body.encode()
        request = AWSRequest(method, self._url + path, {"content-type": content_type}, content)
        self._signer.add_auth(request)
        return httpx2.request(
            method, self._url + path, headers=dict(request.headers), content=content, timeout=_TIMEOUT
        )


def _refusal(call: str, response: httpx2.Response) -> DeliveryError:
    lead = f"The stack answered HTTP {response.status_code} to {call}."
    if response.status_code == 403 and re.search("expired|security token", response.text):
        return DeliveryError(f"{lead} It does not accept your AWS credentials. {_RENEW}")
    if response.status_code == 403:
        return DeliveryError(f"{lead} Your AWS identity needs execute-api:Invoke on this household.")
    kind = TooLargeForStackError if response.status_code == 413 else DeliveryError
    try:
        error = response.json()["error"]
        return kind(f"{lead} {error['message']}", [Fault(**fault) for fault in error["details"]])
    except (ValueError, KeyError, TypeError):
        return kind(lead)
