"""MonthEndFunction: the schedule starts a sweep, and the queue brings its work."""

import datetime as dt
from typing import Annotated, Any

from aws_lambda_powertools.utilities.typing import LambdaContext
from pydantic import AwareDatetime, Field

from advisor.failures import told_without_data
from advisor.invocation import observed, wiring_for
from advisor.observability import count, record_error
from month_end.worker import run_sweep, work_batch
from pecule.records import FrozenModel, parse
from pecule.services.household.monthly.schedule import month_due


class Scheduled(FrozenModel):
    scheduled_time: Annotated[
        AwareDatetime, Field(ge=dt.datetime(2000, 2, 1, tzinfo=dt.UTC), lt=dt.datetime(2101, 1, 1, tzinfo=dt.UTC))
    ]
    # For an operator who has mended what made SES reject the e-mails.
    retry_rejected: bool = False


def lambda_handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    with observed(context.aws_request_id):
        if "Records" in event:
            failed = work_batch(event["Records"], context)
            return {"batchItemFailures": [{"itemIdentifier": message_id} for message_id in failed]}
        try:
            scheduled = parse(Scheduled, event)
            if scheduled.retry_rejected:
                wiring_for(context).marks("rejected").clear()
            month = month_due(scheduled.scheduled_time)
            sweep = run_sweep(month, "", context)
        except Exception as error:
            record_error(error)
            count("SweepFailures")
            raise told_without_data(error) from None
        return {"month": str(month), "queued": sweep.queued, "finished": sweep.finished}
