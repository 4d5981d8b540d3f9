from advisor.route import Call, Route
from pecule.cash.questions.query import CashAnswer
from pecule.cash.report import CashReport
from pecule.cash.request import CashQuestion, CashRequest
from pecule.services.cash.desk import report
from pecule.services.cash.questions import ask


def post_report(call: Call) -> CashReport:
    return report(call.body(CashRequest), call.wiring)


def post_question(call: Call) -> CashAnswer:
    return ask(call.body(CashQuestion), call.wiring)


ROUTES = [
    Route("POST", "/cash/report", "A small business's cash report", post_report, CashReport, CashRequest),
    Route("POST", "/cash/ask", "A question on a small business's cash", post_question, CashAnswer, CashQuestion),
]
