"""A question that leans on the last one, and what it takes from it."""

import re

from pecule.questions.composing.tags import ASKING_TAGS, FLOW_TAGS, MEASURE_TAGS
from pecule.questions.query import Flow, RowQuery
from pecule.questions.scope import Scope, scope_of
from pecule.questions.sentence import Sentence
from pecule.questions.unclear import UnclearError

_GOES_ON = re.compile(r"(?:et|and|(?:what|how) about|pareil|idem|same|meme)\b")
_NARROWS = re.compile(r"(?:just|only|juste|seulement|uniquement|rien que) (?:\S+ )?[A-Z]")
# A pronoun stands for what was paid for.
_THE_SAME = re.compile(
    r"\b(?:(?:ca|cela) (?:(?:m|me|nous|a|aura) )*(?:cout|revien)\w+|(?:it|that) (?:all )?costs?|j y|on y)\b"
)
# A verb alone keeps the other party, where « et mes revenus ? » leaves it.
_THE_OTHER_WAY = re.compile(
    r"(?:et|and) (?:combien |how much )?(?:recu|touche|rembourse|depense|received|refunded|spent)(?: combien)?"
)


def goes_on(sentence: Sentence) -> bool:
    return bool(_GOES_ON.match(sentence.text))


def follows_up(sentence: Sentence) -> bool:
    """« Et en mars ? », « par mois ? », "what about them?"."""
    tags = sentence.tags
    if tags & {"again", "them"} or (sentence.pieces and "and" in sentence.pieces[0].tags):
        return True
    if scope_of(sentence).only:
        return bool(_NARROWS.match(sentence.text))
    if _THE_SAME.search(sentence.text):
        return True
    return not tags & FLOW_TAGS and not ("rows" in tags and tags & MEASURE_TAGS)


def check_it_can_be_answered(sentence: Sentence, scope: Scope, earlier: RowQuery | None) -> None:
    """Raises `UnclearError` for a follow-up that follows nothing, or that would only repeat the last answer."""
    if earlier:
        if all(piece.tags == {"harmless"} or piece.word == "," for piece in sentence.pieces):
            raise UnclearError("nothing")
        return
    if scope.only or scope.without:
        return
    is_bare = not sentence.tags & {"rows", *FLOW_TAGS, *ASKING_TAGS}
    if _THE_SAME.search(sentence.text) or (is_bare and goes_on(sentence)):
        raise UnclearError("alone")


def _is_about_parties(query: RowQuery) -> bool:
    return any(one.on in ("payee", "words") for group in query.only for one in group)


def inherit(sentence: Sentence, scope: Scope, flow: Flow | None, earlier: RowQuery) -> Flow | None:
    tags = sentence.tags
    is_whole_question = "total" in tags and flow is not None and not ("them" in tags or _THE_SAME.search(sentence.text))
    changes_subject = scope.has_subject and "them" not in tags
    changes_side = flow is not None and flow != earlier.flow and "them" not in tags
    if _THE_OTHER_WAY.fullmatch(sentence.text) and _is_about_parties(earlier):
        is_whole_question = changes_side = False
    if not (is_whole_question or changes_subject or changes_side):
        scope.only = [*map(list, earlier.only), *scope.only]
        scope.without = list(dict.fromkeys([*earlier.without, *scope.without]))
        scope.bounds = scope.bounds or list(earlier.bounds)
        flow = flow or earlier.flow
    elif changes_subject and tags & {"versus", "compare"} and len(earlier.only) == len(scope.only) == 1:
        scope.only = [list(dict.fromkeys([*earlier.only[0], *scope.only[0]]))]
    if not scope.periods and not tags & {"all_time", "last", "first"}:
        scope.periods = list(earlier.periods)
        scope.without_periods = scope.without_periods or list(earlier.without_periods)
    return flow
