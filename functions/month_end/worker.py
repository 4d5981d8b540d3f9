"""Works through one SQS batch. A message that fails stops no other."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext
from pydantic import RootModel

from advisor.invocation import wiring_for
from advisor.observability import count, logger, record_error
from pecule.delivery.queue import CloseMonth, ContinueSweep
from pecule.errors import BusyError, MailRejectedError
from pecule.periods import Month
from pecule.records import parse
from pecule.services.household.jobs import Job, run_job
from pecule.services.household.monthly.month_end import Outcome, close_month
from pecule.services.household.monthly.schedule import Sweep, sweep

# With less than this left, a message waits for the next delivery and a sweep hands its cursor on.
MIN_SECONDS_FOR_A_MESSAGE = 5
MIN_SECONDS_FOR_A_PAGE = 20
# Past the pause that follows a bank's refusal, and within its four reads a day.
SECONDS_BEFORE_ASKING_A_BANK_AGAIN = 7 * 3600


class Message(RootModel[Job | CloseMonth | ContinueSweep]):
    """A job comes first, since one that names a month would also pass for a month end."""


def work_batch(records: list[dict[str, Any]], context: LambdaContext) -> list[str]:
    """Gives the ids of the messages that must come back."""
    # A sweep uses all the time that there is, so it goes last.
    in_order = sorted(records, key=lambda record: '"after":' in record["body"])
    return [record["messageId"] for record in in_order if not _work(record, context)]


def run_sweep(month: Month, after: str, context: LambdaContext) -> Sweep:
    result = sweep(wiring_for(context), month, after, lambda: _seconds_left(context) > MIN_SECONDS_FOR_A_PAGE)
    count("HouseholdsQueued", result.queued)
    logger.info("Sweep finished" if result.finished else "Sweep handed on", month=str(month), queued=result.queued)
    return result


def _work(record: dict[str, Any], context: LambdaContext) -> bool:
    if _seconds_left(context) < MIN_SECONDS_FOR_A_MESSAGE:
        return False
    logger.set_correlation_id(record["messageId"])
    message = None
    try:
        message = parse(Message, record["body"]).root
        if isinstance(message, Job):
            run_job(wiring_for(context), message)
            logger.info("Job finished", household=message.household, kind=message.kind)
        elif isinstance(message, CloseMonth):
            return _close(message, record, context)
        else:
            run_sweep(message.month, message.after, context)
    except BusyError:
        # A duplicate. It comes back, in case the worker that has the month dies.
        return False
    except MailRejectedError as error:
        # The alarm rings, and the message does not come back to be rejected again.
        record_error(error)
    except Exception as error:
        record_error(error)
        if isinstance(message, ContinueSweep):
            count("SweepFailures")
        return False
    return True


def _close(message: CloseMonth, record: dict[str, Any], context: LambdaContext) -> bool:
    wiring = wiring_for(context)
    outcome = close_month(wiring, message.household, message.month, _seconds_left(context))
    count(outcome)
    logger.info("Month closed", household=message.household, month=str(message.month), outcome=outcome)
    if outcome is Outcome.AWAITING_BANK:
        wiring.queue().postpone(record["receiptHandle"], SECONDS_BEFORE_ASKING_A_BANK_AGAIN)
        return False
    return True


def _seconds_left(context: LambdaContext) -> float:
    return context.get_remaining_time_in_millis() / 1000
