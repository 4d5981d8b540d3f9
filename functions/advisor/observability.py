"""Logs and metrics. They hold names of errors, routes and counts: never a key, an amount, a label or a reply."""

import logging
import traceback

from aws_lambda_powertools import Logger, Metrics, single_metric
from aws_lambda_powertools.metrics import MetricUnit

from pecule.errors import (
    AdviceAPIError,
    AdviceConnectionError,
    AdviceGenerationError,
    AdviceParseError,
    AdviceTimeoutError,
    ConfigurationError,
    DeliveryError,
    InsufficientDataError,
    PeculeError,
    StorageError,
)
from pecule.narration.outcome import Narration

NAMESPACE = "Pecule"

logger = Logger()
metrics = Metrics(namespace=NAMESPACE)


def count(name: str, value: int = 1) -> None:
    metrics.add_metric(name, MetricUnit.Count, value)


def record_error(error: Exception, *, hidden: bool = False) -> None:
    """`hidden` says that the caller still got an answer."""
    kind = type(error).__name__
    # A dimension added to the shared flush would tag every other metric too.
    with single_metric("Errors", MetricUnit.Count, 1, namespace=NAMESPACE) as metric:
        metric.add_dimension("ErrorType", kind)
    if _is_callers_fault(error):
        logger.info("Request refused", error_type=kind)
        return
    if not hidden:
        count("Failures")
    if isinstance(error, AdviceGenerationError):
        details = {"error_type": kind, "cause": error.message, "service_said": error.service_said}
        logger.log(_level(error, hidden), "Model failed", extra=details)
        if error.input_tokens or error.output_tokens:
            count("InputTokens", error.input_tokens)
            count("OutputTokens", error.output_tokens)
    elif isinstance(error, PeculeError):
        logger.error("Request failed", error_type=kind, cause=error.message)
    else:
        # A foreign exception's message may quote the data, so only its frames are logged.
        frames = [f"{frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)]
        logger.error("Request failed", error_type=kind, frames=frames)


def record_narration(narration: Narration) -> None:
    count(f"Source{narration.source.title()}")
    if narration.completions or narration.error:
        count("ModelRequests")
        count("Fallbacks", int(narration.source == "rules"))
    for completion in narration.completions:
        count("InputTokens", completion.input_tokens)
        count("OutputTokens", completion.output_tokens)
        metrics.add_metric("ModelLatency", MetricUnit.Milliseconds, round(completion.seconds * 1000))
    if narration.error:
        record_error(narration.error, hidden=True)


def _is_callers_fault(error: Exception) -> bool:
    if isinstance(error, InsufficientDataError):
        return True
    ours = AdviceGenerationError | ConfigurationError | DeliveryError | StorageError
    return isinstance(error, PeculeError) and not isinstance(error, ours)


def _level(error: AdviceGenerationError, hidden: bool) -> int:
    """A failure that clears by itself is a warning; one that waits for an operator is an error."""
    clears = isinstance(error, AdviceConnectionError | AdviceTimeoutError | AdviceParseError) or (
        isinstance(error, AdviceAPIError) and error.transient
    )
    return logging.WARNING if hidden and clears else logging.ERROR
