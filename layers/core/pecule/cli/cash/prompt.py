"""Questions at the command line: one, or a conversation."""

from pecule.cash.desk import Desk
from pecule.cash.questions.query import CashAnswer
from pecule.cash.request import MAX_TEXT_LENGTH
from pecule.cli.cash.view import print_reminder
from pecule.cli.conversation import questions_typed
from pecule.cli.terminal import out, print_paragraph, print_warnings, wiring
from pecule.services.cash.questions import answer_question


def print_answer(answer: CashAnswer) -> None:
    if answer.reminder:
        print_reminder(answer.reminder)
    print_paragraph(answer.answer)


def converse(desk: Desk) -> None:
    style = desk.style
    moved = style.counted(len(desk.transactions), "transaction", "opération")
    billed, day = style.counted(len(desk.bills), "invoice", "facture"), style.day(desk.as_of)
    greeting = style.say(
        f"{moved} and {billed}, as of {day}. Ask a question, or type help, history or quit.",
        f"{moved} et {billed}, au {day}. Posez une question, ou tapez aide, historique ou quitter.",
    )
    out.print(greeting, style="dim")
    asked: list[str] = []
    warned: list[str] = []
    context = None
    for question in questions_typed("cash"):
        if question.lower() in ("history", "historique"):
            history = "\n".join(f"{number}. {text}" for number, text in enumerate(asked, 1))
            out.print(history or style.say("Nothing was asked yet.", "Aucune question pour l'instant."))
        elif len(question) > MAX_TEXT_LENGTH:
            most = MAX_TEXT_LENGTH
            out.print(style.say(f"A question has {most:,} characters at most.", f"{most} caractères au plus."))
        else:
            asked.append(question)
            # Each question has its own time for the model.
            answer = answer_question(desk, question, wiring(), context)
            context = answer.context
            print_answer(answer)
            print_warnings([warning for warning in answer.warnings if warning not in warned])
            warned += answer.warnings
