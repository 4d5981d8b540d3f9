"""An EventBridge event that brings a household's months: they are stored, then handled like a month end."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from advisor.invocation import wiring_for
from pecule.budget.request import AdviceRequest
from pecule.delivery.queue import CloseMonth
from pecule.records import parse
from pecule.services.household.keeping.months import store_month


def take_months(detail: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    household, request, wiring = detail["household"], parse(AdviceRequest, detail), wiring_for(context)
    for month in request.history:
        store_month(wiring, household, month, keep_fuller=True)
    store_month(wiring, household, request.current_month)
    message = CloseMonth(household=household, month=request.current_month.when)
    wiring.queue().send([message])
    return {"queued": message.model_dump()}
