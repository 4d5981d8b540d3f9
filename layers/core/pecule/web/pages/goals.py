"""« Objectifs »."""

from collections.abc import Mapping

from starlette.responses import Response

from pecule.budget.profile import LONGEST_GOAL_NAME, MAX_GOALS, SavingsGoal
from pecule.budget.response import AdviceResponse
from pecule.money import ZERO
from pecule.services.household.ahead.goals import remove_goal, set_goal
from pecule.services.household.history import complete_months
from pecule.services.household.preferences import read_settings
from pecule.web.forms import Fields
from pecule.web.pages.report import ready_advice
from pecule.web.visit import PageRoutes, Visit, go_to

pages = PageRoutes()


@pages.get("/objectifs")
def show(visit: Visit) -> Response:
    return _page(visit)


@pages.post("/objectifs")
def save(visit: Visit) -> Response:
    fields = Fields(visit)
    name, amount = fields.text("nom", LONGEST_GOAL_NAME), fields.amount("montant")
    date, saved = fields.deadline("date"), fields.amount("deja")
    goals = read_settings(visit.wiring, visit.household).goals
    edited = next((goal for goal in goals if goal.name == visit.sent("modifier")), None)
    others = [goal for goal in goals if goal is not edited]
    if not name:
        fields.errors.setdefault("nom", "Donnez un nom à cet objectif.")
    elif any(goal.is_named(name) for goal in others):
        fields.errors["nom"] = "Un autre objectif porte déjà ce nom."
    elif not edited and len(goals) >= MAX_GOALS:
        fields.errors["nom"] = f"Vous avez déjà {MAX_GOALS} objectifs : supprimez-en un."
    if not amount:
        fields.errors.setdefault("montant", "Indiquez un montant supérieur à zéro.")
    if not date or (date <= visit.today and not (edited and edited.date == date)):
        fields.errors.setdefault("date", "Indiquez une date à venir.")
    if fields.errors or not (name and amount and date):
        return _page(visit, fields.errors)
    if edited and not edited.is_named(name):
        remove_goal(visit.wiring, visit.household, edited.name)
    set_goal(visit.wiring, visit.household, SavingsGoal(name=name, amount=amount, date=date, saved=saved or ZERO))
    return go_to("/objectifs", fait="objectif")


@pages.post("/objectifs/supprimer")
def remove(visit: Visit) -> Response:
    remove_goal(visit.wiring, visit.household, visit.sent("objectif"))
    return go_to("/objectifs", fait="objectif-supprime")


def _page(visit: Visit, errors: Mapping[str, str] | None = None) -> Response:
    goals = sorted(read_settings(visit.wiring, visit.household).goals, key=lambda goal: goal.date)
    advice = _latest_advice(visit)
    to_edit = visit.asked("modifier") or visit.sent("modifier")
    return visit.page(
        "goals.html",
        errors,
        goals=goals,
        edited=next((goal for goal in goals if goal.name == to_edit), None),
        progress_by_name={progress.name: progress for progress in advice.goals} if advice else {},
        has_advice=advice is not None,
        reserve=advice.reserve if advice else None,
    )


def _latest_advice(visit: Visit) -> AdviceResponse | None:
    latest = complete_months(visit.wiring, visit.household, 1)
    ready = ready_advice(visit, latest[0].when) if latest else None
    return ready.advice if ready else None
