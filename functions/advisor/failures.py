"""The one map from an exception to a status and an error object."""

from pecule import errors
from pecule.errors import Fault, PeculeError
from pecule.records import FrozenModel

# An exception takes the status of its nearest listed ancestor.
STATUSES: dict[type, int] = {
    errors.UnreadableInputError: 400,
    errors.NotFoundError: 404,
    errors.BusyError: 409,
    errors.LimitExceededError: 413,
    errors.InvalidInputError: 422,
    errors.InsufficientDataError: 422,
    errors.BankSyncError: 502,
    errors.AdviceGenerationError: 502,
    errors.AdviceConnectionError: 503,
    errors.AdviceRateLimitError: 503,
    errors.APIKeyError: 503,
    errors.ModelNotFoundError: 503,
    errors.CloudModelError: 503,
    errors.AdviceTimeoutError: 504,
    Exception: 500,
}


class Error(FrozenModel):
    type: str
    message: str
    details: list[Fault]


class ErrorAnswer(FrozenModel):
    error: Error
    request_id: str


def status_of(error: Exception) -> int:
    status = next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)
    is_overloaded = status == 502 and isinstance(error, errors.AdviceAPIError) and error.transient
    return 503 if is_overloaded else status


def answer_for(error: Exception, request_id: str) -> ErrorAnswer:
    if isinstance(error, PeculeError):
        message, details = error.message, list(error.faults)
    else:
        message, details = "Pécule failed unexpectedly. The request id leads to the log.", []
    return ErrorAnswer(error=Error(type=type(error).__name__, message=message, details=details), request_id=request_id)


def told_without_data(error: Exception) -> Exception:
    """For the runtime, which logs what a handler raises: a foreign exception's message may quote the data."""
    return error if isinstance(error, PeculeError) else RuntimeError(f"{type(error).__name__}: see the log.")
