"""AdvisorFunction: tells API, EventBridge and direct events apart."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from advisor import api
from advisor.failures import answer_for, told_without_data
from advisor.invocation import observed, wiring_for
from advisor.observability import logger, record_error
from pecule.budget.request import AdviceRequest
from pecule.records import parse
from pecule.services.household.advice import advise


def lambda_handler(event: Any, context: LambdaContext) -> dict[str, Any]:
    keys = event if isinstance(event, dict) else {}
    if "rawPath" in keys or "httpMethod" in keys:
        request_id = event.get("requestContext", {}).get("requestId") or context.aws_request_id
        with observed(request_id):
            return api.resolve(event, context, request_id)
    if "detail" in keys and "detail-type" in keys:
        with observed(event.get("id") or context.aws_request_id):
            return _on_event(event["detail"], context)
    with observed(context.aws_request_id):
        return _on_invocation(event, context)


def _on_event(detail: Any, context: LambdaContext) -> dict[str, Any]:
    try:
        if isinstance(detail, dict) and "household" in detail:
            from advisor.household_event import take_months

            return take_months(detail, context)
        return _advise(detail, context)
    except Exception as error:
        record_error(error)
        # Raising makes Lambda retry, and then keep the event.
        raise told_without_data(error) from None


def _on_invocation(request: Any, context: LambdaContext) -> dict[str, Any]:
    try:
        return _advise(request, context)
    except Exception as error:
        record_error(error)
        return answer_for(error, context.aws_request_id).model_dump(mode="json")


def _advise(request: Any, context: LambdaContext) -> dict[str, Any]:
    advice = advise(parse(AdviceRequest, request), wiring_for(context))
    logger.info("Advice written", source=advice.source)
    return advice.model_dump(mode="json")
