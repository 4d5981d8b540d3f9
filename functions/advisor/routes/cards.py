from advisor.route import Call, Route
from pecule.cards.inputs.request import CardRequest
from pecule.cards.purchase.response import CardAnswer
from pecule.services.cards.choice import recommend_card


def post_recommend(call: Call) -> CardAnswer:
    return recommend_card(call.body(CardRequest), call.wiring)


ROUTES = [Route("POST", "/cards/recommend", "The best card for one purchase", post_recommend, CardAnswer, CardRequest)]
