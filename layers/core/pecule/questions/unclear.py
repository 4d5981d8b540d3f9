"""Why a question is sent back instead of answered."""

from collections.abc import Sequence
from typing import Literal

from pecule.questions.answers.voice import Voice

Cause = Literal["words", "choice", "whom", "date", "scope", "alone", "nothing"]


class UnclearError(Exception):
    def __init__(self, cause: Cause, words: Sequence[str] = ()) -> None:
        super().__init__(cause)
        self.cause = cause
        self.words = list(words)

    def explain(self, voice: Voice) -> str:
        quoted = voice.listed([voice.quoted(word) for word in self.words[:4]])
        if self.cause == "words":
            return voice.say(
                f"I cannot find {quoted} in the data, nor tell what it changes, and would rather not answer another "
                "question: can you put it another way?",
                f"Je ne trouve pas {quoted} dans vos opérations et je ne sais pas ce que cela change. Plutôt que de "
                "répondre à côté : pouvez-vous le dire autrement ?",
            )
        if self.cause == "choice":
            names = voice.listed(self.words)
            return voice.say(
                f"That could mean {names}: ask again with one of them.",
                f"Cela peut désigner {names} : lequel voulez-vous ?",
            )
        if self.cause == "whom":
            return voice.say("Whom do you mean? Ask again with the name.", "De qui s’agit-il ? Précisez le nom.")
        if self.cause == "alone":
            return voice.say(
                "That follows on from a question that I have not answered: please ask it in full.",
                "Cette question fait suite à une autre, à laquelle je n’ai pas répondu : posez-la en entier.",
            )
        if self.cause == "date":
            return voice.say(
                "I cannot read the date in that question: write it like 28 February 2026.",
                "Je ne comprends pas cette date : écrivez-la comme « 28 février 2026 ».",
            )
        if self.cause == "scope":
            return voice.say(
                f"I cannot apply {quoted} to that question: can you ask it without, or in two parts?",
                f"Je ne sais pas appliquer {quoted} à cette question : pouvez-vous la poser sans, ou en deux fois ?",
            )
        return voice.say("I did not understand that question.", "Je n’ai pas compris cette question.")
