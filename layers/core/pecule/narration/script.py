"""What a product hands over to be worded, and what a model must offer to word it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, NamedTuple, Protocol

from pecule.narration.language import Language

ANSWER_TOKENS = 1024

# Whether something is good or bad news for the reader.
Tone = Literal["good", "bad", "neutral"]


@dataclass(frozen=True, slots=True)
class Fact:
    """A figure together with its meaning. `{id}` gives `text`, and `{id.short}` gives `short`."""

    id: str
    value: Decimal | int | str | None
    # A clause without its capital or full stop; an infinitive for an action.
    text: str
    # A noun phrase that still names its subject: « 280 € de restaurants ».
    short: str | None = None
    # What the model reads in place of `text`, when `text` names someone or something private.
    redacted: str | None = None
    tone: Tone = "neutral"
    role: Literal["statement", "action", "tip"] = "statement"
    # The words that `text` begins with, and the pronoun that stands for them after a fact with the same subject.
    subject: str = ""
    pronoun: str = ""
    # For a tip: folded phrases that show a model to be giving it in its own words.
    cues: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Passage:
    """One text of the answer. Passages that share a `key` form a list in the model's reply."""

    key: str
    # What to write, said to the model.
    brief: str
    # The rule writer's finished text.
    rule_text: str
    # Facts that the passage cannot do without: code puts first those that the model left out.
    requires: tuple[str, ...] = ()
    max_words: int = 160
    # A product's own rule on the finished text. It returns what is wrong, or None.
    vet: Callable[[str], str | None] | None = None
    # In a closed script: the fact that must come before any other word.
    opens_with: str | None = None
    # Groups of tips. Of each group that the model did not choose from, code adds the first.
    tips: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class Script:
    language: Language
    # The product's part of the system prompt. The rules on references are added to it.
    instructions: str
    facts: Sequence[Fact]
    passages: Sequence[Passage]
    # More data for the model, JSON-ready.
    context: Mapping[str, Any] = field(default_factory=dict)
    # Names from the user's data, whose digits are not figures: « Box 4G », « 3M ».
    names: Sequence[str] = ()
    # French only. Outside references, a model may then only connect and encourage: see `closed.py`.
    is_closed: bool = False
    # The tone of the whole, which a judgement on the whole must agree with.
    mood: Tone = "neutral"
    # In a closed script: facts that the prompt does not list.
    withheld: frozenset[str] = frozenset()


class Prompt(NamedTuple):
    system: str
    # The user's and the model's turns, alternating, the user's first and last.
    turns: tuple[str, ...]
    # A closed JSON schema with every property required, and no bounds.
    schema: dict[str, Any]
    max_tokens: int = ANSWER_TOKENS

    @property
    def messages(self) -> list[dict[str, str]]:
        roles = ("user", "assistant")
        return [{"role": roles[index % 2], "content": turn} for index, turn in enumerate(self.turns)]


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0


class Model(Protocol):
    def complete(self, prompt: Prompt) -> Completion:
        """Answer within the request's deadline, or raise an `AdviceGenerationError`."""
