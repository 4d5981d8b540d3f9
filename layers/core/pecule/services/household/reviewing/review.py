"""The questions that would settle a household's doubtful rows, and its answers."""

from collections.abc import Sequence

from pecule.errors import AdviceGenerationError, InvalidInputError, NotFoundError
from pecule.ledger.categories import CASH, UNKNOWN, Category
from pecule.ledger.categorising.groups import LikeRows
from pecule.ledger.categorising.rules import category_named
from pecule.ledger.corrections import Correction
from pecule.ledger.review.choices import choice_text, choices_for, yes_text
from pecule.ledger.review.phrasing import question_text
from pecule.ledger.review.questions import answer_to, open_questions, question_id
from pecule.ledger.review.shareable import shareable_names
from pecule.records import FrozenModel
from pecule.services.household.keeping.corrections import add_corrections
from pecule.services.household.keeping.ledger import RECENT_MONTHS, open_ledger
from pecule.services.household.keeping.months import stored_months
from pecule.services.household.records import settings_of
from pecule.services.household.reviewing.records import (
    QUESTIONS_LISTED,
    Answered,
    MonthScore,
    Review,
    ReviewChoice,
    ReviewQuestion,
)
from pecule.services.household.reviewing.scores import month_scores, unsettled_months
from pecule.services.household.reviewing.suggestions import BATCH, suggested_categories
from pecule.services.wiring import Wiring
from pecule.storage.household import Household

WHAT_IS_SENT = (
    "Seuls les noms des commerces et des sociétés à identifier sont envoyés au modèle. Ni montant, ni date, "
    "ni numéro de compte, ni virement, ni nom qui ressemble à celui d'une personne."
)
MAX_NAMES_SENT = 4 * BATCH
MAX_SUGGESTIONS_KEPT = 2000
_DOCUMENT = "suggestions"


class _Suggestions(FrozenModel):
    # By merchant's name, oldest first. None says that the model was asked, and did not know.
    categories: dict[str, str | None] = {}


class _OpenReview:
    """The household's open questions, as they stand now."""

    def __init__(self, wiring: Wiring, name: str) -> None:
        ledger = open_ledger(wiring, name)
        self.entries = ledger.recent()
        if not self.entries:
            raise NotFoundError("Aucune opération n'est enregistrée pour ce foyer\xa0: importez d'abord un relevé.")
        self._currency = ledger.currency
        scores = month_scores(self.entries)
        self.groups = open_questions(self.entries, unsettled_months(scores))
        complete = {month.when for month in stored_months(wiring, name, limit=RECENT_MONTHS) if month.complete}
        self.score: MonthScore | None = next((score for score in reversed(scores) if score.month in complete), None)
        kept = Household(wiring.store(), name).read("document", _DOCUMENT, _Suggestions)
        self.suggestions = kept.categories if kept else {}

    def from_model(self, group: LikeRows) -> Category | None:
        if group.party.kind != "business" or group.party.money_in:
            return None
        name = self.suggestions.get(group.party.key)
        return category_named(name) if name else None

    def shown(self, limit: int = QUESTIONS_LISTED, warnings: Sequence[str] = ()) -> Review:
        return Review(
            questions=[self._question(group) for group in self.groups[:limit]],
            open=len(self.groups),
            score=self.score,
            model_suggestions=sum(self.from_model(group) is not None for group in self.groups),
            warnings=list(warnings),
        )

    def _question(self, group: LikeRows) -> ReviewQuestion:
        from_model = self.from_model(group)
        suggested = from_model
        if suggested is None and group.last.category is not UNKNOWN:
            suggested = group.last.category
        choices = choices_for(group, suggested)
        money_in = group.party.money_in
        texts = {choice: choice_text(choice, money_in=money_in) for choice in choices}
        if suggested not in (None, CASH):
            texts[choices[0]] = yes_text(choices[0], money_in=money_in)
        return ReviewQuestion(
            id=question_id(group),
            text=question_text(group, suggested, self._currency),
            payee=group.last.payee_name,
            transactions=[entry.id for entry in group.entries],
            amount=group.total,
            money_in=money_in,
            suggested=choices[0].name,
            suggested_by="model" if from_model else "rules",
            choices=[ReviewChoice(category=choice.name, text=text) for choice, text in texts.items()],
        )


def review(wiring: Wiring, name: str, limit: int = QUESTIONS_LISTED) -> Review:
    return _OpenReview(wiring, name).shown(limit)


def answer(wiring: Wiring, name: str, question: str, category: str, limit: int = QUESTIONS_LISTED) -> Answered:
    """`category` is as on the right of a rule. On money in, a spending category means a refund."""
    opened = _OpenReview(wiring, name)
    for group in opened.groups:
        if question_id(group) == question:
            return _store(wiring, name, [answer_to(group, category)], opened.score, limit)
    raise NotFoundError("Cette question n'est pas ou plus posée\xa0: elle a peut-être déjà sa réponse.")


def can_suggest(wiring: Wiring, name: str) -> bool:
    """Whether a model is set that the household allows."""
    provider = wiring.settings.ai_provider
    if provider in ("rules", "ollama"):
        return provider == "ollama"
    allowed = settings_of(Household(wiring.store(), name)).hosted_model
    return wiring.settings.hosted_model_default if allowed is None else allowed


def suggest(wiring: Wiring, name: str, limit: int = QUESTIONS_LISTED) -> Review:
    """Asks the model about merchants that it was never asked about. Its answers count only once accepted."""
    model = wiring.model() if can_suggest(wiring, name) else None
    if model is None:
        raise InvalidInputError("Aucun modèle n'est configuré, ou ce foyer a refusé les modèles hébergés.")
    opened = _OpenReview(wiring, name)
    names = [payee for payee in shareable_names(opened.groups, opened.entries) if payee not in opened.suggestions]
    warnings = []
    if len(names) > MAX_NAMES_SENT:
        warnings.append("Il reste des commerces à soumettre au modèle\xa0: redemandez des suggestions.")
    for start in range(0, min(len(names), MAX_NAMES_SENT), BATCH):
        try:
            suggested = suggested_categories(names[start : start + BATCH], model)
        except AdviceGenerationError as error:
            wiring.on_hidden_error(error)
            warnings = ["Le modèle n'a pas répondu pour tous les commerces\xa0: vous pouvez réessayer plus tard."]
            break
        opened.suggestions = _keep(Household(wiring.store(), name), suggested).categories
    return opened.shown(limit, warnings)


def accept_suggestions(wiring: Wiring, name: str, limit: int = QUESTIONS_LISTED) -> Answered:
    """Answers every question that has a model's suggestion with it."""
    opened = _OpenReview(wiring, name)
    corrections = []
    for group in opened.groups:
        if category := opened.from_model(group):
            corrections.append(answer_to(group, category.name))
    if not corrections:
        return Answered(corrections=[], rows=0, before=opened.score, review=opened.shown(limit))
    return _store(wiring, name, corrections, opened.score, limit)


def _store(wiring: Wiring, name: str, corrections: list[Correction], before: MonthScore | None, limit: int) -> Answered:
    stored = add_corrections(wiring, name, corrections)
    return Answered(
        corrections=[correction.id for correction in stored],
        rows=sum(len(correction.rows) for correction in stored),
        before=before,
        review=review(wiring, name, limit),
    )


def _keep(household: Household, suggested: dict[str, str | None]) -> _Suggestions:
    def edit(kept: _Suggestions | None) -> _Suggestions:
        categories = (kept.categories if kept else {}) | suggested
        return _Suggestions(categories=dict(list(categories.items())[-MAX_SUGGESTIONS_KEPT:]))

    return household.change("document", _DOCUMENT, _Suggestions, edit)
