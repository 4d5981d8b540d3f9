"""A request for advice, and the faults that only its months taken together can have."""

from typing import Annotated, Any, Self

from pydantic import Field, ModelWrapValidatorHandler, TypeAdapter, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from pecule.budget.months import MonthData, Tolerant
from pecule.budget.profile import Profile, SavingsGoals
from pecule.budget.response import Action
from pecule.periods import Month

MAX_HISTORY = 600
MAX_PREVIOUS_ACTIONS = 50


class AdviceRequest(Tolerant):
    current_month: MonthData
    history: Annotated[list[MonthData], Field(max_length=MAX_HISTORY)] = []
    fallback: bool = True
    previous_actions: Annotated[list[Action], Field(max_length=MAX_PREVIOUS_ACTIONS)] = []
    profile: Profile = Profile()
    goals: SavingsGoals = []

    @model_validator(mode="wrap")
    @classmethod
    def _list_every_fault(cls, given: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """A duplicate month is reported together with the faults inside months, not after them."""
        faults = _calendar_faults(given) if isinstance(given, dict) else []
        if not faults:
            return validate(given)
        try:
            validate(given)
        except ValidationError as error:
            faults = [_fault(found["type"], found["loc"], found["msg"]) for found in error.errors()] + faults
        raise ValidationError.from_exception_data(cls.__name__, faults)


def _calendar_faults(given: dict[str, Any]) -> list[InitErrorDetails]:
    history = given.get("history")
    if not isinstance(history, list | tuple) or len(history) > MAX_HISTORY:
        return []
    current = _when(given.get("current_month"))
    seen = {current: "current_month"}
    faults = []
    for position, month in enumerate(map(_when, history)):
        if month and month in seen:
            faults.append(_fault("duplicate_month", ("history", position), f"{month} duplicates {seen[month]}"))
        elif month and current and month > current:
            message = f"{month} is later than the current month, {current}"
            faults.append(_fault("later_month", ("history", position), message))
        seen.setdefault(month, f"history[{position}]")
    return faults


_YEAR_AND_MONTH = TypeAdapter(tuple[int, int])


def _when(month: object) -> Month | None:
    if isinstance(month, MonthData):
        return month.when
    if not isinstance(month, dict):
        return None
    try:
        return Month(*_YEAR_AND_MONTH.validate_python((month.get("year"), month.get("month"))))
    except ValueError:
        return None


def _fault(kind: str, place: tuple[int | str, ...], message: str) -> InitErrorDetails:
    return {"type": PydanticCustomError(kind, message), "loc": place, "input": None}
