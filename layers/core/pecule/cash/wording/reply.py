"""What code has to say, and the script through which it is worded."""

from collections.abc import Sequence
from dataclasses import dataclass

from pecule.narration.language import ENGLISH, sentence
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

    def script(self, question: str, names: Sequence[str]) -> Script:
        facts = list(self.facts)
        passages = [_passage("answer", "Answer the question with every fact but the action.", facts)]
        if self.action:
            facts.append(Fact("action", None, self.action))
            passages.append(_passage("action", "One sentence that recommends {action}.", facts[-1:], "Next step: "))
        said = " ".join(fact.text for fact in facts)
        return Script(
            ENGLISH,
            read_prompt("pecule.cash.wording", "narration.md"),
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
