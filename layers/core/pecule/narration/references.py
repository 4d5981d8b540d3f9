"""Replaces `{references}` with the clauses that code wrote."""

import re
from collections.abc import Iterable

from pecule.narration.language import Language, capitalise
from pecule.narration.script import Fact

REFERENCE = re.compile(r"\{\s*([^{}\s]+)\s*\}")
_SENTENCE_START = re.compile(r"(?:^|[.!?…]\s)\s*$")
_SENTENCE_BREAK = re.compile(r"[.!?…]\s")


def clauses(facts: Iterable[Fact], *, for_model: bool = False) -> dict[str, str]:
    """Every reference that may be written, with what it stands for."""
    table = {}
    for fact in facts:
        table[fact.id] = fact.redacted if for_model and fact.redacted else fact.text
        if fact.short:
            table[f"{fact.id}.short"] = fact.short
    return table


def fill(template: str, table: dict[str, str], language: Language, facts: Iterable[Fact] = ()) -> str:
    """One pass, so that braces inside a clause (a user's label) stay text. `facts` tell which share a subject."""
    with_subject = {fact.id: fact for fact in facts if fact.subject}
    first, *rest = REFERENCE.split(language.typeset(template))
    text, join, last_subject = first, first, ""
    for reference, after in zip(rest[::2], rest[1::2], strict=True):
        clause, fact = table[reference], with_subject.get(reference)
        if fact and fact.pronoun and fact.subject == last_subject:
            clause = _without_repeating(fact, join)
        join, last_subject = after, fact.subject if fact else ""
        starts_sentence = _SENTENCE_START.search(text, max(0, len(text) - 4))
        text = text + capitalise(clause) if starts_sentence else language.attach(text, clause)
        text += after.removeprefix(".") if clause.endswith(".") else after
    return text


def _without_repeating(fact: Fact, join: str) -> str:
    predicate = fact.text.removeprefix(fact.subject).lstrip()
    if join.strip(" ,") in ("et", "mais"):
        return predicate
    # A sentence in between may have brought in another subject.
    if len(_SENTENCE_BREAK.findall(join)) > 1:
        return fact.text
    return f"{fact.pronoun} {predicate}"


def restore(text: str, table: dict[str, str]) -> str:
    """Turn a fact that was copied word for word back into its reference."""
    for reference, clause in sorted(table.items(), key=lambda item: -len(item[1])):
        words = (re.escape(word).replace("’", "'").replace("'", "['’]") for word in clause.split())
        # The guards keep « 280 € de restaurants » from being found inside « 1 280 € de restaurants ».
        pattern = r"(?<![\w{.−-])(?<!\d[\s,])" + r"\s*".join(words) + r"(?![\w}]|[\s,.]\d)"
        if any(character.isdigit() for character in clause):
            text = re.sub(pattern, f"{{{reference}}}", text, flags=re.IGNORECASE)
    return text
