"""What a question on a purchase may say besides its price. Unknown words can name the thing, and nothing else."""

import re
from collections.abc import Collection
from itertools import pairwise

from pecule.questions.reading import unknown_words
from pecule.questions.sentence import Sentence
from pecule.questions.unclear import UnclearError

_MAX_WORDS_FOR_THE_THING = 4
_BUYING = (
    r"achet\w+|depense|prends?|paie|paye|invest\w+|embauch\w+|recrut\w+|buy|bought|spen[dt]|purchase|pay|get|hired?"
)
# An "if" that only brings in the question or the purchase sets no condition.
_CONDITION = re.compile(
    rf"\b(?:(?:si|if)(?! (?:(?:j|je|on|nous|i|we) )?"
    rf"(?:{_BUYING}|peux|peut|pouvons|can|could|ca passe|ai les|a les|take on)\b)"
    r"|sans(?! (?:risque|probleme|souci|etre|finir|passer|me mettre))|without(?! (?:going|running|risk|trouble))"
    r"|unless|sauf|meme en|supposant|assuming|sachant|malgre|despite|instead|au lieu|en plus d[eu]|on top"
    r"|aurais pu|aurait pu|have afforded|emprunt\w+|borrow\w*|vendant|selling|remise|discount|percent)\b"
)
# « Une télé de 55 pouces » is one thing, and « deux billets » are two.
_SIZES = ("pouces", "places", "portes", "etoiles", "nuits", "inches", "nights", "euros")


def refuse_conditions(sentence: Sentence, allowed: Collection[str]) -> None:
    """Raises `UnclearError` for what would make the verdict that of another purchase."""
    if condition := _CONDITION.search(sentence.text):
        raise UnclearError("scope", [condition[0]])
    for piece, following in pairwise(sentence.pieces):
        noun = following.said.lower()
        is_several = piece.word == "COUNT" and (piece.number or 0) > 1 and noun.endswith(("s", "x"))
        if is_several and noun not in _SIZES and sentence.marked("SUM") and "total" not in sentence.words:
            raise UnclearError("scope", [f"{piece.said} {following.said}"])
    unknown = unknown_words(sentence, allowed)
    if len(" ".join(unknown).split()) > _MAX_WORDS_FOR_THE_THING:
        raise UnclearError("words", unknown)
