"""The cash desk's report. Nothing here can send mail."""

from pecule.cash.desk import Desk
from pecule.cash.report import CashReport, build_report
from pecule.cash.request import CashRequest
from pecule.cash.wording.facts import overview
from pecule.services.wiring import Wiring


def report(request: CashRequest, wiring: Wiring) -> CashReport:
    desk = Desk(request)
    script = overview(desk).script("How is my cash?", [*desk.clients, *desk.categories], desk.style.narration)
    return build_report(desk, wiring.narrate(script, wiring.model()))
