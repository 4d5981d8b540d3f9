import datetime as dt

from pecule.cards.inputs.spending import AllocationRequest
from pecule.cards.yearly.allocation import Allocation, allocate


def allocate_spending(request: AllocationRequest) -> Allocation:
    return allocate(request, dt.date.today())
