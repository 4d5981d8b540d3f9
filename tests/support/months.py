from pecule.budget.request import AdviceRequest
from pecule.records import parse
from pecule.services.household.advice import advise
from pecule.services.wiring import Wiring
from pecule.settings import Settings


def month(number, income=3000, core=1400, choice=1000, breakdown=None, year=2026, **more):
    totals = {"total_income": income, "total_core": core, "total_choice": choice}
    return {"year": year, "month": number, **totals, "category_breakdown": breakdown or {}, **more}


def request(*months, **more):
    """The last month is the current one."""
    return {"current_month": months[-1], "history": list(months[:-1]), **more}


def rule_advice(*months, **more):
    return advise(parse(AdviceRequest, request(*months, **more)), Wiring(Settings()))


OCTOBER = month(10, choice=880, breakdown={"Loyer": 1000, "Courses": 400, "Restaurants": 200, "Shopping": 680})
NOVEMBER = month(11, choice=960, breakdown={"Loyer": 1000, "Courses": 400, "Restaurants": 280, "Shopping": 680})
REQUEST = request(OCTOBER, NOVEMBER)
