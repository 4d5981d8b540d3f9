"""Sends e-mail through Amazon SES."""

from email.utils import parseaddr
from typing import TYPE_CHECKING, Any

from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_random_exponential

from pecule.delivery.report_mail import Mail
from pecule.errors import DeliveryError, MailRejectedError

if TYPE_CHECKING:
    from mypy_boto3_sesv2 import SESV2Client

_THROTTLED = ("TooManyRequestsException", "ThrottlingException", "Throttling")
_FINAL = ("MessageRejected", "BadRequestException", "AccountSuspendedException")


class _ThrottledError(DeliveryError):
    """SES did not send it, and will take it in a moment."""


class Mailer:
    def __init__(self, client: "SESV2Client", sender: str, configuration_set: str | None) -> None:
        self._client = client
        self._sender = sender
        # The configuration set is what suppresses addresses that bounced or complained.
        self._options: dict[str, Any] = {"ConfigurationSetName": configuration_set} if configuration_set else {}

    @retry(
        retry=retry_if_exception_type(_ThrottledError),
        stop=stop_after_attempt(6),
        wait=wait_random_exponential(0.25, max=2),
        reraise=True,
    )
    def send(self, address: str, mail: Mail) -> None:
        content: Any = {
            "Subject": _utf8(mail.subject),
            "Body": {"Text": _utf8(mail.text), "Html": _utf8(mail.html)},
            "Headers": [{"Name": name, "Value": value} for name, value in self._headers(mail).items()],
        }
        try:
            self._client.send_email(
                FromEmailAddress=self._sender,
                Destination={"ToAddresses": [address]},
                Content={"Simple": content},
                **self._options,
            )
        except self._client.exceptions.ClientError as error:
            raise _refusal(error.response["Error"]["Code"], error.response["Error"].get("Message", "")) from None

    def _headers(self, mail: Mail) -> dict[str, str]:
        if mail.stop_link is None:
            return {"List-Unsubscribe": f"<mailto:{parseaddr(self._sender)[1]}?subject=stop>"}
        # RFC 8058: the mail client posts to the link, with no page in between.
        return {"List-Unsubscribe": f"<{mail.stop_link}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}


def _refusal(code: str, said: str) -> DeliveryError:
    # SES's own message quotes the address, so it goes no further.
    message = f"SES refused the e-mail ({code})."
    if "not verified" in said:
        message += " The sender must be verified, and so must the recipient while the account is in SES's sandbox."
    if "daily" in said.lower():
        return DeliveryError(f"{message} The account's daily quota is used up.")
    if code in _THROTTLED:
        return _ThrottledError(message)
    if code in _FINAL:
        return MailRejectedError(message)
    return DeliveryError(message)


def _utf8(text: str) -> dict[str, str]:
    return {"Data": text, "Charset": "UTF-8"}
