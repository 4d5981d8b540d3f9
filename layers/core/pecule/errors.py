"""Every failure that Pécule explains to its caller. Anything else is a bug."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Fault:
    """One thing wrong with an input, and where: `history[2].total_income`, `line 14`."""

    place: str
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class PeculeError(Exception):
    def __init__(self, message: str, faults: Sequence[Fault] = (), *, english: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.faults = tuple(faults)
        # The table reader speaks French to a household, and also serves products that speak English.
        self.english = english or message


class UnreadableInputError(PeculeError):
    """The bytes are not the kind of document that was expected."""


class InvalidInputError(PeculeError):
    """The document was read, and its content cannot be right."""


class LimitExceededError(PeculeError):
    pass


class NotFoundError(PeculeError):
    pass


class ConfigurationError(PeculeError):
    pass


class StorageError(PeculeError):
    pass


class BusyError(PeculeError):
    """Another worker has the same job. Try again later."""


class DeliveryError(PeculeError):
    """A mail server or a deployed stack did not take what was sent."""


class TooLargeForStackError(DeliveryError):
    """A deployed stack answered 413."""


class MailRejectedError(DeliveryError):
    """The refusal is final: the same e-mail would be refused again."""


class BankSyncError(PeculeError):
    """The bank, or the service that reaches it, failed."""


class AdviceGenerationError(PeculeError):
    """Base of the failures met while producing an answer, for every product."""

    # Billed for replies that turned out unusable.
    input_tokens = 0
    output_tokens = 0
    # The service's own words. They are for the operator, and never part of an answer.
    service_said: str | None = None


class InsufficientDataError(AdviceGenerationError):
    def __init__(self, message: str, min_months_required: int = 2) -> None:
        super().__init__(message)
        self.min_months_required = min_months_required


class IncompleteMonthError(InsufficientDataError):
    pass


class AdviceAPIError(AdviceGenerationError):
    """The model's service failed. `retry_count` is the number of retries really made."""

    def __init__(self, message: str, retry_count: int = 0, *, transient: bool = False, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_count = retry_count
        self.transient = transient
        self.retry_after = retry_after


class AdviceAuthenticationError(AdviceAPIError):
    pass


class AdviceConnectionError(AdviceAPIError):
    pass


class AdviceRateLimitError(AdviceAPIError):
    pass


class AdviceTimeoutError(AdviceAPIError):
    pass


class APIKeyError(AdviceAPIError):
    """There is no key to send: none is set, or its secret is empty or unreadable."""


class ModelNotFoundError(AdviceAPIError):
    """Ollama runs and lacks the model, or no model was named."""


class CloudModelError(AdviceAPIError):
    """Ollama would pass the request on to its cloud, so nothing was sent."""


class AdviceParseError(AdviceGenerationError):
    """The model answered, and the reply is unusable. The message never quotes the reply."""

    def __init__(self, message: str, raw_response: str = "") -> None:
        super().__init__(message)
        self.raw_response = raw_response


class SchemaNotEnforcedError(AdviceParseError):
    """The service gave up holding the model to the schema. Another try usually succeeds."""


class WordingRejectedError(AdviceParseError):
    """The reply had the right shape, and some of its text still failed the check after the repair."""
