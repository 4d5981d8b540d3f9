"""What a narration gives back, and the fields that every narrated response carries."""

from dataclasses import dataclass
from typing import Any, Literal

from pecule.errors import AdviceGenerationError
from pecule.narration.script import Completion, Fact, Script
from pecule.records import FrozenModel, Number

Source = Literal["model", "mixed", "rules"]


class StatedFact(FrozenModel):
    id: str
    value: Number | str | None
    text: str


class Narrated(FrozenModel):
    source: Source = "rules"
    fallback_reason: str | None = None
    facts: list[StatedFact] = []
    warnings: list[str] = []


@dataclass(frozen=True, slots=True)
class Narration:
    script: Script
    # The model's accepted text for each passage, or None where the rule writer's stands.
    accepted: tuple[str | None, ...]
    error: AdviceGenerationError | None = None
    completions: tuple[Completion, ...] = ()
    accepted_at_first_try: int = 0
    # Those among them that lost some of the model's own words.
    trimmed_at_first_try: int = 0

    @property
    def source(self) -> Source:
        if all(self.accepted):
            return "model"
        return "mixed" if any(self.accepted) else "rules"

    def texts(self, key: str) -> list[str]:
        pairs = zip(self.script.passages, self.accepted, strict=True)
        return [text or passage.rule_text for passage, text in pairs if passage.key == key]

    def text(self, key: str) -> str:
        return self.texts(key)[0]

    def fields(self, *warnings: str) -> dict[str, Any]:
        """The values of `Narrated`, with the product's own warnings first."""
        return {
            "source": self.source,
            "fallback_reason": type(self.error).__name__ if self.error else None,
            "facts": [StatedFact(id=fact.id, value=fact.value, text=fact.text) for fact in self._stated()],
            "warnings": [*warnings, *self._fallback_notice()],
        }

    def _stated(self) -> list[Fact]:
        """Every fact, and of the tips those that were given."""
        pairs = zip(self.script.passages, self.accepted, strict=True)
        shown = " ".join(text or passage.rule_text for passage, text in pairs).lower()
        return [fact for fact in self.script.facts if fact.role != "tip" or fact.text.lower() in shown]

    def _fallback_notice(self) -> list[str]:
        if not self.error:
            return []
        language = self.script.language
        if self.source == "rules":
            return [language.wholly_rules.format(cause=self.error.message)]
        pairs = zip(self.script.passages, self.accepted, strict=True)
        keys = dict.fromkeys(passage.key for passage, text in pairs if text is None)
        return [language.partly_rules.format(fields=", ".join(keys))]
