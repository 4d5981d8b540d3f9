"""WebFunction: the household's app, behind Cognito's sign-in."""

import os
from functools import cache
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext
from mangum import Mangum
from starlette.requests import Request

from advisor.invocation import observed, wiring_for
from advisor.observability import record_error
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.web.app import create_app
from pecule.web.signin.access import StackAccess
from web.gateway import within_limits


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    with observed(context.aws_request_id):
        return _app()(event, context)  # type: ignore[arg-type]


@cache
def _app() -> Mangum:
    access = StackAccess(Wiring(Settings.from_environment(os.environ), deployed=True))
    return Mangum(within_limits(create_app(_wiring, access), record_error), lifespan="off")


def _wiring(request: Request) -> Wiring:
    return wiring_for(request.scope["aws.context"])
