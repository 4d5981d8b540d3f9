import json
import os

import pytest

from pecule.errors import AdviceAPIError, AdviceParseError, AdviceTimeoutError, ConfigurationError
from pecule.services.wiring import Wiring
from pecule.settings import Settings
from tests.cards.wallets import card, harvest, pantry, recommend
from tests.support.models import ScriptedModel, claude_says

WALLET = harvest(), pantry(450)
GOOD = {"reasoning": "{winner}. {earning}, which makes it an easy call."}
BETTER = {"reasoning": "{winner}. {earning}. {runner_up}."}
YES, NO = {"approved": True, "problem": ""}, {"approved": False, "problem": "Mention the runner-up."}


class Scripted(Wiring):
    """Each phase given has its own scripted model."""

    def __init__(self, **replies):
        self.hidden = []
        self.models = {phase: ScriptedModel(*script) for phase, script in replies.items()}
        settings = Settings(**{f"cards_{phase}_provider": phase for phase in replies})
        super().__init__(settings, on_hidden_error=self.hidden.append)

    def model(self, choice=None):
        return self.models.get(choice)


def decision(answer):
    return [answer[key] for key in ("recommended_card", "rewards", "alternatives", "confidence")]


def test_no_model_is_used_whatever_ai_provider_says(claude):
    assert recommend(*WALLET)["source"] == "rules"
    assert claude.requests == []


def test_each_phase_reaches_its_own_model_through_the_sdk(claude):
    plan = {"steps": [{"tool": "wallet", "priority": 1}], "decision_factors": ["spending_cap"]}
    claude.script(claude_says(plan), claude_says(GOOD), claude_says(YES))
    os.environ.update({f"CARDS_{phase}_PROVIDER": f"anthropic:{phase}" for phase in ("PLAN", "WORDING", "REVIEW")})
    answer = recommend(*WALLET)
    assert [request.json["model"] for request in claude.requests] == ["PLAN", "WORDING", "REVIEW"]
    assert (answer["plan"]["source"], answer["source"], answer["review"]) == ("model", "model", "approved")


def test_an_unknown_provider_is_a_configuration_error():
    os.environ["CARDS_PLAN_PROVIDER"] = "oracle"
    with pytest.raises(ConfigurationError, match="oracle"):
        recommend(*WALLET)


def test_a_plan_cannot_leave_a_tool_out():
    wallet = *WALLET, card("Level", 2, terms="Costco purchases earn the base rate.")
    wiring = Scripted(plan=[{"steps": [{"tool": "forecast", "priority": 0}], "decision_factors": []}])
    planned, usual = recommend(*wallet, merchant="Costco", wiring=wiring), recommend(*wallet, merchant="Costco")
    assert [run["tool"] for run in planned["tools"]] == ["forecast", "wallet", "terms"]
    assert (decision(planned), planned["warnings"]) == (decision(usual), usual["warnings"])


@pytest.mark.parametrize(
    "reply",
    [
        "I would use the wallet.",
        {"steps": [], "decision_factors": []},
        {"steps": [{"tool": "send_money", "priority": 1}], "decision_factors": []},
        {"steps": [{"tool": "wallet", "priority": 1}], "decision_factors": ["Use Pantry Five"]},
        AdviceTimeoutError("The model did not answer in time."),
    ],
)
def test_a_failed_plan_gives_way_to_the_rules(reply):
    wiring = Scripted(plan=[reply])
    answer = recommend(*WALLET, wiring=wiring)
    assert (answer["plan"]["source"], len(wiring.hidden)) == ("rules", 1)
    assert answer["warnings"][-1].startswith("The plan was made by the rules")
    assert decision(answer) == decision(recommend(*WALLET))


@pytest.mark.parametrize(
    "text",
    [
        "Pay with Pantry Five, the best card here.",
        "{winner}, but PANTRY is the smart move.",
        "{winner}. Still, take out the Juniper card.",
        "{winner}. Even so, your Visa is the one to hand over.",
        "{winner}. However, use the other card.",
        "{winner}. In truth the second card is better.",
        "{winner}. {runner_up}, so use that one.",
        "{winner}. {runner_up}. That one is the best choice.",
        "It is not true that {winner}.",
        "Do not use {winner.short}.",
        "Avoid {winner.short} today.",
        "{winner}. You get $12 back on it.",
        "{winner}. It also has no annual fee.",
        "{winner}. It comes with free travel insurance.",
    ],
)
def test_wording_cannot_change_the_winner_or_a_figure(text):
    answer, usual = recommend(*WALLET, wiring=Scripted(wording=[{"reasoning": text}])), recommend(*WALLET)
    assert (answer["source"], answer["fallback_reason"]) == ("rules", "WordingRejectedError")
    assert (answer["reasoning"], decision(answer)) == (usual["reasoning"], decision(usual))


@pytest.mark.parametrize(
    "text",
    [
        "Good news: {winner}. {earning}, more than any other card in your wallet.",
        "{winner}. {rate}. {runner_up}, so use {winner.short} this time.",
        "Use your Amex from Larkspur Bank for groceries: it is the better choice, and no other card earns more.",
        "{winner}. You do not need to do anything else. {runner_up}.",
    ],
)
def test_ordinary_wording_is_kept_and_always_states_the_winner(text):
    answer = recommend(*WALLET, wiring=Scripted(wording=[{"reasoning": text}]))
    assert answer["source"] == "model"
    assert "purchase at Corner Market is Harvest Gold" in answer["reasoning"]
    assert "worth $5.10" in answer["reasoning"]


@pytest.mark.parametrize(
    ("winner", "rival"), [("Blue Cash", "Blue Cash Plus"), ("Blue Cash Plus", "Blue Cash"), ("Flat Two", "Flat")]
)
def test_a_name_inside_another_is_told_apart(winner, rival):
    wallet = card(winner, 3, card_id="a"), card(rival, 1, card_id="b")
    sources = [
        recommend(*wallet, wiring=Scripted(wording=[{"reasoning": f"Pay with {name} for this."}]))["source"]
        for name in (winner, rival)
    ]
    assert sources == ["model", "rules"]


def test_a_review_gets_the_wording_redone():
    wiring = Scripted(wording=[GOOD, BETTER], review=[NO, YES])
    answer = recommend(*WALLET, wiring=wiring)
    assert (answer["review"], answer["source"]) == ("redone", "model")
    assert "The next best" in answer["reasoning"]
    assert json.loads(wiring.models["wording"].prompts[1].turns[0])["review"] == NO["problem"]


@pytest.mark.parametrize("second", [NO, AdviceAPIError("It is down.")])
def test_after_an_objection_an_unapproved_text_is_not_shown(second):
    answer = recommend(*WALLET, wiring=Scripted(wording=[GOOD], review=[NO, second]))
    assert (answer["review"], answer["source"]) == ("rejected", "rules")
    assert answer["reasoning"] == recommend(*WALLET)["reasoning"]
    assert NO["problem"] not in json.dumps(answer)


def test_a_failed_review_keeps_the_checked_text():
    wiring = Scripted(wording=[GOOD], review=[{"approved": "perhaps"}])
    answer = recommend(*WALLET, wiring=wiring)
    assert (answer["review"], answer["source"], type(wiring.hidden[0])) == ("failed", "model", AdviceParseError)
    assert answer["warnings"][-1].startswith("The wording was not reviewed")
