"""The monthly report as an e-mail, in text and in the table-based HTML that mail clients display."""

from collections.abc import Sequence
from dataclasses import dataclass

from pecule.budget.advice import Assessment
from pecule.budget.request import AdviceRequest
from pecule.budget.response import AdviceResponse
from pecule.budget.wording.phrases import euros, percent
from pecule.delivery import labels
from pecule.delivery.own_words import in_own_words
from pecule.delivery.page import render
from pecule.narration.narrate import narrate
from pecule.narration.script import Script

_WORDED_BY_A_MODEL = ("analysis", "problem_areas", "recommendations", "encouragement", "source")


@dataclass(frozen=True, slots=True)
class Mail:
    subject: str
    text: str
    html: str
    # Posting to it stops the reports. Without one, the reader is asked to reply.
    stop_link: str | None = None


def mailable(advice: AdviceResponse, request: AdviceRequest) -> AdviceResponse:
    """The advice without its caller's words. A model's wording stays only if the model was shown none of them."""
    assessment = Assessment.of(in_own_words(request), is_whole_history=True)
    script = assessment.script
    plain = assessment.response(narrate(script))
    if advice.source == "rules" or _content(script) != _content(Assessment.of(request, is_whole_history=True).script):
        return plain
    return plain.model_copy(update={name: getattr(advice, name) for name in _WORDED_BY_A_MODEL})


def compose(
    advice: AdviceResponse,
    *,
    is_update: bool,
    notices: Sequence[str] = (),
    app_link: str | None = None,
    stop_link: str | None = None,
) -> Mail:
    # No figure in the subject: it shows on a locked phone.
    subject = labels.title(advice)
    if is_update:
        subject = f"Mise à jour – {subject}"
    values = {"advice": advice, "is_update": is_update, "subject": subject, "notices": notices}
    values |= {"app_link": app_link, "stop_link": stop_link, "labels": labels, "euros": euros, "percent": percent}
    return Mail(subject, render("mail.txt", **values), render("mail.html", **values), stop_link)


def compose_confirmation(confirm_link: str, stop_link: str) -> Mail:
    """It says nothing of the household, since the address may be a stranger's."""
    subject = "Confirmez votre adresse pour recevoir vos bilans"
    values = {"subject": subject, "confirm_link": confirm_link, "stop_link": stop_link}
    return Mail(subject, render("mail_confirm.txt", **values), render("mail_confirm.html", **values), stop_link)


def _content(script: Script) -> object:
    passages = [(passage.brief, passage.rule_text) for passage in script.passages]
    return script.facts, script.context, script.names, passages
