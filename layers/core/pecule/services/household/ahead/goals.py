"""A household's savings goals, kept with its settings."""

from pecule.budget.profile import MAX_GOALS, SavingsGoal
from pecule.errors import LimitExceededError, NotFoundError
from pecule.services.household.records import change_settings, settings_of
from pecule.services.wiring import Wiring
from pecule.storage.formats import HouseholdSettings
from pecule.storage.household import Household


def set_goal(wiring: Wiring, name: str, goal: SavingsGoal) -> HouseholdSettings:
    return change_settings(wiring, name, with_goal(settings_of(Household(wiring.store(), name)), goal))


def remove_goal(wiring: Wiring, name: str, goal_name: str) -> HouseholdSettings:
    return change_settings(wiring, name, without_goal(settings_of(Household(wiring.store(), name)), goal_name))


def with_goal(settings: HouseholdSettings, goal: SavingsGoal) -> HouseholdSettings:
    """The change that adds a goal, or replaces the one of that name."""
    others = [other for other in settings.goals if not other.is_named(goal.name)]
    if len(others) >= MAX_GOALS:
        raise LimitExceededError(f"Vous avez déjà {MAX_GOALS} projets : retirez-en un avant d’en ajouter.")
    return HouseholdSettings(goals=[*others, goal])


def without_goal(settings: HouseholdSettings, goal_name: str) -> HouseholdSettings:
    others = [other for other in settings.goals if not other.is_named(goal_name)]
    if len(others) == len(settings.goals):
        raise NotFoundError(f"Aucun projet ne s’appelle « {goal_name} ».")
    return HouseholdSettings(goals=others)
