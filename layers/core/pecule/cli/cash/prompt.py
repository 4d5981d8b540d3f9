"""Questions at the command line: one, or a conversation."""

import sys
from contextlib import suppress
from importlib import import_module

from pecule.cash.desk import Desk
from pecule.cash.questions.query import CashAnswer
from pecule.cash.request import MAX_TEXT_LENGTH
from pecule.cash.wording.style import counted
from pecule.cli.cash.view import print_reminder
from pecule.cli.terminal import out, print_paragraph, print_warnings, wiring
from pecule.periods import english_day
from pecule.services.cash.desk import answer_question

_GOODBYES = {"quit", "exit", "q", "bye"}


def print_answer(answer: CashAnswer) -> None:
    if answer.reminder:
        print_reminder(answer.reminder)
    print_paragraph(answer.answer)


def converse(desk: Desk) -> None:
    # Loading it gives `input` its arrow keys and history. Windows has its own.
    with suppress(ImportError):
        import_module("readline")
    books = f"{counted(len(desk.transactions), 'transaction')} and {counted(len(desk.bills), 'invoice')}"
    out.print(f"{books}, as of {english_day(desk.as_of)}. Ask a question, or type help, history or quit.", style="dim")
    asked: list[str] = []
    warned: list[str] = []
    while (question := _next_question()).lower() not in _GOODBYES:
        if question.lower() == "history":
            out.print(
                "\n".join(f"{number}. {text}" for number, text in enumerate(asked, 1)) or "Nothing was asked yet."
            )
        elif len(question) > MAX_TEXT_LENGTH:
            out.print(f"A question has {MAX_TEXT_LENGTH:,} characters at most.")
        elif question:
            asked.append(question)
            # Each question has its own time for the model.
            answer = answer_question(desk, question, wiring())
            print_answer(answer)
            print_warnings([warning for warning in answer.warnings if warning not in warned])
            warned += answer.warnings


def _next_question() -> str:
    try:
        return input("\ncash> " if sys.stdin.isatty() else "").strip()
    except EOFError:
        return "quit"
    except KeyboardInterrupt:
        return ""
