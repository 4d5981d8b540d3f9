"""The review on a terminal, where one key answers a question, and as a plain list elsewhere."""

import shlex

import typer

from pecule.cli.terminal import out, print_paragraph, print_warnings, wiring
from pecule.errors import InvalidInputError, NotFoundError
from pecule.ledger.categories import CATEGORIES, UNKNOWN
from pecule.services.household.keeping.corrections import remove_correction
from pecule.services.household.reviewing import review as service
from pecule.services.household.reviewing.records import (
    MAX_QUESTIONS_LISTED,
    Answered,
    MonthScore,
    Review,
    ReviewQuestion,
)

NOTHING_TO_ASK = "Aucune question\xa0: rien de douteux ne pèse dans vos opérations."
# On a French keyboard, the digits' keys give these unless Shift is held.
_AZERTY_DIGITS = str.maketrans("&é\"'(-§", "1234566")


class Dialogue:
    def __init__(self, household: str, review: Review) -> None:
        self._household = household
        self._review = review
        self._skipped: set[str] = set()
        self._answers: list[Answered] = []

    def run(self) -> None:
        print_warnings(self._review.warnings)
        _print_score(self._review.score)
        if not self._review.questions:
            out.print(NOTHING_TO_ASK)
            return
        self._offer_suggestions()
        while question := self._next_question():
            self._print(question)
            if not self._take_answer(question):
                break
        out.print()
        out.print(f"Réponses enregistrées\xa0: {len(self._answers)}. Questions restantes\xa0: {self._review.open}.")
        _print_score(self._review.score)

    def _next_question(self) -> ReviewQuestion | None:
        return next((question for question in self._review.questions if question.id not in self._skipped), None)

    def _offer_suggestions(self) -> None:
        if not self._review.model_suggestions:
            return
        everything = service.review(wiring(), self._household, MAX_QUESTIONS_LISTED)
        out.print("\nSuggestions du modèle", style="bold")
        for question in everything.questions:
            if question.suggested_by == "model":
                out.print(f"  {question.payee} → {question.suggested}")
        out.print("[o] tout accepter   [autre touche] les voir une à une", style="dim")
        if _key() == "o":
            self._record(service.accept_suggestions(wiring(), self._household, MAX_QUESTIONS_LISTED))

    def _print(self, question: ReviewQuestion) -> None:
        out.print()
        print_paragraph(question.text, style="bold")
        for number, choice in enumerate(question.choices, 1):
            out.print(f"  [{number}] {choice.text}")
        keys = ["[Entrée] la 1", "[a] autre", "[p] passer", "[q] quitter"]
        if self._answers:
            keys.insert(-1, "[z] annuler la précédente")
        out.print(f"  {'  '.join(keys)}", style="dim")

    def _take_answer(self, question: ReviewQuestion) -> bool:
        """False to stop. A key that means nothing is ignored."""
        categories = {str(number): choice.category for number, choice in enumerate(question.choices, 1)}
        categories |= dict.fromkeys(("\r", "\n"), question.suggested)
        while (key := _key()) != "q":
            if key in categories:
                self._answer(question, categories[key])
            elif key == "a":
                self._answer_in_words(question)
            elif key in ("p", " "):
                self._skipped.add(question.id)
            elif key == "z" and self._answers:
                self._undo()
            else:
                continue
            return True
        return False

    def _answer_in_words(self, question: ReviewQuestion) -> None:
        print_paragraph(", ".join(category.name for category in CATEGORIES if category is not UNKNOWN), style="dim")
        if category := typer.prompt("Catégorie", default="", show_default=False, prompt_suffix="\xa0: ").strip():
            self._answer(question, category)

    def _answer(self, question: ReviewQuestion, category: str) -> None:
        try:
            self._record(service.answer(wiring(), self._household, question.id, category, MAX_QUESTIONS_LISTED))
        except InvalidInputError as error:
            print_warnings([str(error)])
        except NotFoundError as error:
            print_warnings([str(error)])
            self._skipped.add(question.id)

    def _record(self, answered: Answered) -> None:
        self._answers.append(answered)
        self._review = answered.review
        out.print(f"  ✓ {outcome(answered)}", style="green")

    def _undo(self) -> None:
        remove_correction(wiring(), self._household, *self._answers.pop().corrections)
        self._review = service.review(wiring(), self._household, MAX_QUESTIONS_LISTED)
        out.print("  Réponse annulée.", style="yellow")


def print_questions(household: str, review: Review) -> None:
    print_warnings(review.warnings)
    _print_score(review.score)
    if not review.questions:
        out.print(NOTHING_TO_ASK)
    for number, question in enumerate(review.questions, 1):
        source = " (suggestion du modèle)" if question.suggested_by == "model" else ""
        print_paragraph(question.text + source, f"{number}.")
        command = ["pecule", "correct", question.transactions[-1], question.suggested, "--household", household]
        out.print(f"   {shlex.join(command)}", style="dim", soft_wrap=True)
    if unlisted := review.open - len(review.questions):
        out.print(f"Autres questions, de moindre poids\xa0: {unlisted}.")
    if review.model_suggestions:
        command = ["pecule", "review", "--household", household, "--accept-suggestions"]
        out.print(f"Suggestions du modèle\xa0: {review.model_suggestions}. Pour les accepter toutes\xa0:")
        out.print(f"   {shlex.join(command)}", style="dim", soft_wrap=True)


def outcome(answered: Answered) -> str:
    text = f"{answered.rows} opérations classées." if answered.rows > 1 else f"{answered.rows} opération classée."
    before, after = answered.before, answered.review.score
    if before is None or after is None:
        return text
    if before.score != after.score:
        return f"{text} En {after.month.in_french}, votre score passe de {before.score} à {after.score}."
    if before.lowest < before.highest and after.lowest == after.highest:
        return f"{text} En {after.month.in_french}, votre score de {after.score} sur 3 est confirmé."
    return text


def _print_score(score: MonthScore | None) -> None:
    if score is None:
        return
    text = f"Score en {score.month.in_french}\xa0: {score.score} sur 3"
    if score.lowest < score.highest:
        text += f", mais entre {score.lowest} et {score.highest} selon vos réponses"
    out.print(f"{text}.")


def _key() -> str:
    """Ctrl-C and Ctrl-D stop like `q`: every answer is already stored."""
    try:
        return typer.getchar().lower().translate(_AZERTY_DIGITS) or "q"
    except (KeyboardInterrupt, EOFError):
        return "q"
