"""Questions typed one after another."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

_GOODBYES = {"quit", "exit", "q", "bye", "quitter", "fin", "au revoir"}


def questions_typed(prompt: str) -> Iterator[str]:
    """Until a goodbye or the end of the input. Ctrl-C drops the line only."""
    # Loading it gives `input` its arrow keys and history. Windows has its own.
    with suppress(ImportError):
        import_module("readline")
    while True:
        try:
            question = input(f"\n{prompt}> " if sys.stdin.isatty() else "").strip()
        except EOFError:
            return
        except KeyboardInterrupt:
            continue
        if question.lower() in _GOODBYES:
            return
        if question:
            yield question
