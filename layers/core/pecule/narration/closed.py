"""In a closed script, every claim is a reference. This keeps of a model's prose only what connects and encourages.

What is plainly a claim or a reversal is refused, so that the model can repair it. What is merely not known to be safe
is left out, and the references stand alone.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pecule.narration.connecting_words import phrasebook, read_prose
from pecule.narration.language import sentence
from pecule.narration.references import REFERENCE
from pecule.narration.script import Fact, Passage, Script, Tone
from pecule.text import fold

_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+")
# What may come just before a whole clause, and just after any reference that is not an action.
_OPENS_A_CLAUSE = re.compile(
    r"(?:^|[,;:—–]|\b(?:et|mais|puis|enfin|ensuite)"
    r"|\b(?:not|reten|sach|savoir|voi|voy|remarqu|montr|rappel|soulign|observ|tandis|alors|gard|ajout|précis|signal)"
    r"[\w-]*(?: [\w’]+){0,3} qu[e'’])\s*$",
    re.IGNORECASE,
)
_CLOSES_A_CLAUSE = re.compile(r"\s*(?:$|[,;:.!…—–]|(?:et|mais|puis|tandis|alors)\b)")
_BUT = re.compile(r"\b(?:mais|cependant|pourtant|revanche|toutefois|néanmoins|tandis)\b", re.IGNORECASE)
_BARE_JOIN = re.compile(r"(?<=\})\s*(?:[,;:]|,? et)\s*(?=\{)")
_ANNOUNCES = re.compile(r"\b(?:voici|autre|nouvelle)", re.IGNORECASE)


class RefusedProseError(Exception):
    """Its message tells the model what to repair."""


class FramedSentence(NamedTuple):
    text: str
    facts: list[Fact]
    # The model's words before each fact, and after the last.
    joins: list[str]


class ClosedText(NamedTuple):
    template: str
    # How many sentences lost the model's own words.
    trimmed: int


def with_vetted_tips(template: str, script: Script) -> str:
    """A sentence in which the model words one of our tips itself becomes that tip."""
    sentences = []
    for text in _SENTENCE_END.split(template):
        words = f" {fold(text)} "
        meant = [fact for fact in script.facts if any(f" {cue} " in words for cue in fact.cues)]
        if meant and not REFERENCE.search(text):
            sentences.append(f"{{{meant[0].id}}}.")
        else:
            sentences.append(text)
    return " ".join(sentences)


def close(template: str, passage: Passage, script: Script) -> ClosedText:
    facts = {fact.id: fact for fact in script.facts}
    sentences = []
    for text in _SENTENCE_END.split(template):
        sentences += _parted_if_unsafe(_read(text, facts), facts, script.mood)
    kept: list[str] = []
    said = _tips_of_other_steps(passage, script)
    trimmed = 0
    if passage.opens_with and not (sentences[0].facts and sentences[0].facts[0].id == passage.opens_with):
        kept.append(f"{{{passage.opens_with}}}.")
        said.add(passage.opens_with)
    for position, current in enumerate(sentences):
        cited = [fact.id for fact in current.facts]
        new = [name for name in dict.fromkeys(cited) if name not in said]
        said.update(new)
        is_safe = _frames_safely(current, script.mood) if cited else _stands_safely(sentences, position, script)
        if is_safe and new == cited:
            kept.append(sentence(current.text))
            continue
        kept.extend(f"{{{name}}}." for name in new)
        if any(character.isalpha() for join in current.joins for character in join):
            trimmed += 1
    if not kept:
        raise RefusedProseError("nothing here can be shown: use the references")
    return ClosedText(" ".join(kept), trimmed)


def _read(text: str, facts: dict[str, Fact]) -> FramedSentence:
    parts = REFERENCE.split(text)
    for name in parts[1::2]:
        if name not in facts:
            raise RefusedProseError(f"{{{name}}} is a bare figure: use its whole reference")
    return FramedSentence(text, [facts[name] for name in parts[1::2]], parts[::2])


def _tips_of_other_steps(passage: Passage, script: Script) -> set[str]:
    """« Gardez cette épargne… » is sound beside its own action only."""
    if not passage.tips:
        return set()
    names: set[str] = set()
    for other in script.passages:
        if other is not passage:
            names.update(*other.tips)
    return names


def _parted_if_unsafe(current: FramedSentence, facts: dict[str, Fact], mood: Tone) -> list[FramedSentence]:
    """A lead that suits the first fact and not the second keeps the first: each part is then judged alone."""
    if len(current.facts) < 2 or _frames_safely(current, mood):
        return [current]
    return [_read(part, facts) for part in _BARE_JOIN.split(current.text)]


def _frames_safely(current: FramedSentence, mood: Tone) -> bool:
    """Whether the words around a sentence's references leave each its meaning."""
    proses = [read_prose(join) for join in current.joins]
    kinds = frozenset().union(*(prose.kinds for prose in proses))
    statements = [fact for fact in current.facts if fact.role == "statement"]
    if "negation" in proses[0].kinds and not re.search("[:;,]", current.joins[0]):
        raise RefusedProseError("a reference cannot be negated")
    is_safe = _tones_agree(current, mood)
    if (
        kinds & {"negation", "time", "cause"}
        or "?" in current.text
        or not all(prose.asserts_nothing for prose in proses)
    ):
        return False
    if statements and ("soon" in kinds or not all(prose.may_frame_a_fact for prose in proses)):
        return False
    if "bad" in kinds and all(fact.role == "tip" for fact in current.facts):
        return False
    return is_safe and _is_grammatical(current)


def _tones_agree(current: FramedSentence, mood: Tone) -> bool:
    """A judgement bears on every fact of the sentence that no « mais » parts it from; with none, on the month."""
    judgements: list[frozenset[str]] = [frozenset()]
    tones: list[list[Tone]] = [[]]
    for position, join in enumerate(current.joins):
        first, *after_a_but = map(read_prose, _BUT.split(join))
        judgements[-1] |= first.kinds
        judgements.extend(prose.kinds for prose in after_a_but)
        tones.extend([] for _ in after_a_but)
        fact = current.facts[position] if position < len(current.facts) else None
        if fact and fact.role == "statement":
            if not tones[-1] and _reverses(judgements[-1], fact.tone):
                raise RefusedProseError(f"{{{fact.id}}} is {fact.tone} news, and the words before it say the opposite")
            tones[-1].append(fact.tone)
    for kinds, judged in zip(judgements, tones, strict=True):
        if "whole" in kinds or (not judged and (any(tones) or mood == "bad")):
            judged.append(mood)
        if not all(_suits(kinds, tone) for tone in judged):
            return False
    return True


def _reverses(kinds: frozenset[str], tone: Tone) -> bool:
    says_good, says_bad = "good" in kinds, "bad" in kinds
    return says_good != says_bad and tone == ("bad" if says_good else "good")


def _suits(kinds: frozenset[str], tone: Tone) -> bool:
    unsuited = {"good": {"bad", "watchful"}, "bad": {"good", "easy"}, "neutral": {"good", "bad"}}
    return kinds.isdisjoint(unsuited[tone])


def _is_grammatical(current: FramedSentence) -> bool:
    """A clause is not the object of a verb, and nothing is added to its end."""
    for position, fact in enumerate(current.facts):
        before, after = current.joins[position], current.joins[position + 1]
        if position and not before.strip():
            return False
        if fact.role != "action" and not (_OPENS_A_CLAUSE.search(before) and _CLOSES_A_CLAUSE.match(after)):
            return False
    return True


def _stands_safely(sentences: Sequence[FramedSentence], position: int, script: Script) -> bool:
    """Whether a sentence without a reference only encourages, in a tone that the facts bear out."""
    text = sentences[position].text
    prose = read_prose(text)
    if prose.claim:
        raise RefusedProseError(f'a claim or a tip of your own ("{prose.claim}"): only a reference may say that')
    # Any other sentence would be a comment on the reference before it: « Faites-le chaque semaine. »
    if not (prose.asserts_nothing and prose.encourages) or prose.kinds & {"negation", "cause", "time"}:
        return False
    if "easy" in prose.kinds and script.mood == "bad":
        return False
    if _ends_on_advice(sentences[:position]) and not _is_a_cheer(text, script.mood):
        return False
    before, after = _tones(sentences[:position]), _tones(sentences[position + 1 :])
    if text in phrasebook(script.mood)["alone"] and before[-1:] != ["bad"]:
        return True
    if "whole" in prose.kinds or not (before or after):
        return _suits(prose.kinds, script.mood)
    if after and (not before or _ANNOUNCES.search(text)) and not _suits(prose.kinds, after[0]):
        return False
    return not before or _suits(prose.kinds, before[-1])


def _ends_on_advice(sentences: Sequence[FramedSentence]) -> bool:
    cited = [fact for other in sentences for fact in other.facts]
    return bool(cited) and cited[-1].role != "statement"


def _is_a_cheer(text: str, mood: Tone) -> bool:
    return text in phrasebook(mood)["alone"] or read_prose(text).may_follow_advice


def _tones(sentences: Sequence[FramedSentence]) -> list[Tone]:
    return [fact.tone for other in sentences for fact in other.facts if fact.role == "statement"]
