"""What code has to say, and the script through which it is worded."""

from collections.abc import Sequence
from dataclasses import dataclass

from pecule.narration.language import ENGLISH, FRENCH, Language, sentence
from pecule.narration.outcome import Narration
from pecule.narration.prompt import read_prompt
from pecule.narration.script import Fact, Passage, Script

# What a model may add to the rule writer's length.
SPARE_WORDS = 60


@dataclass(frozen=True, slots=True)
class Reply:
    facts: Sequence[Fact]
    # An infinitive. It closes the answer.
    action: str | None = None

    def script(self, question: str, names: Sequence[str], language: Language = ENGLISH) -> Script:
        facts = list(self.facts)
        passages = [_passage("answer", "Answer the question with every fact but the action.", facts)]
        if self.action:
            facts.append(Fact("action", None, self.action))
            lead = "À faire\xa0: " if language is FRENCH else "Next step: "
            passages.append(_passage("action", "One sentence that recommends {action}.", facts[-1:], lead))
        said = " ".join(fact.text for fact in facts)
        instructions = read_prompt("pecule.cash.wording", "narration.md")
        if language is FRENCH:
            instructions += "\nWrite in French, and say « vous »."
        return Script(
            language,
            instructions,
            facts,
            passages,
            context={"question": question},
            names=[name for name in names if name in said],
        )


def worded(narration: Narration) -> str:
    return " ".join(narration.text(passage.key) for passage in narration.script.passages)


def _passage(key: str, brief: str, facts: Sequence[Fact], lead: str = "") -> Passage:
    text = " ".join(sentence(lead + fact.text) for fact in facts)
    # Each fact is part of the answer or a caveat on it, so none may be left out.
    return Passage(key, brief, text, tuple(fact.id for fact in facts), len(text.split()) + SPARE_WORDS)
