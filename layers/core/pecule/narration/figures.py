"""Finds a figure of the model's own, in digits or in words, and lets ordinary prose through."""

import re
from typing import NamedTuple


class _Lexicon(NamedTuple):
    # A figure wherever it stands, unless an idiom that contains it was set aside first.
    figure: re.Pattern[str]
    # Wording that looks like a figure and is none.
    idiom: re.Pattern[str]
    # Dates, durations and small counts: they may hold numbers that would otherwise be refused.
    harmless: re.Pattern[str]
    # Any number that is left after that.
    number: re.Pattern[str]


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_SIGNS = r"[%‰€$£¥₹¢]"

_FR_SMALL = r"(?:zéro|deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|douze)"
_FR_LARGE = (
    r"(?:treize|quatorze|quinze|seize|vingts?|trente|quarante|cinquante|soixante|septante|huitante|nonante"
    r"|cents?|mille|millions?|milliards?|milliers?|dix[- ](?:sept|huit|neuf)"
    r"|(?:diz|douz|quinz|vingt|trent|quarant|cinquant|soixant|cent)aines?)"
)
_FR_WORD = rf"(?:une?|{_FR_SMALL}|{_FR_LARGE})"
_FR_NUMBER = rf"(?:\d+|{_FR_WORD})"
_FR_SEVERAL = rf"(?:\d+|{_FR_SMALL}|{_FR_LARGE})"
_FR_UNIT = r"(?:euros?|eur|dollars?|centimes?|balles|francs?|k|pour[- ]?cents?|pct)"
_FR_MONTH = r"(?:janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre)"
_FR_RANK = r"(?:(?:derni|premi)(?:er|ère)s? |prochaine?s? )?"
_FR_TIME = r"(?:minutes?|min|heures?|h|jours?|semaines?|mois|trimestres?|ans?|années?)"
_FR_THINGS = (
    r"(?:fois|actions?|gestes?|postes?|catégories?|leviers?|pistes?|étapes?|conseils?|recommandations?|priorités?"
    r"|habitudes?|repas|sorties?|soirs?|soirées?|dîners?|déjeuners?|restaurants?|devis|offres?|abonnements?"
    r"|achats?|enveloppes?|objectifs?|cibles?|repères?|axes?|efforts?|ajustements?|sujets?|domaines?|dépenses?"
    r"|points? (?:à|d'attention|de vigilance|clés?|faibles?|forts?|méritent))"
)
_FR_SCORE = r"(?:score|note)"

_FRENCH = _Lexicon(
    idiom=_any_of(
        r"\btiers[- ]payant|\b(?:à|par) (?:un|des) tiers\b(?! d)|\bau tiers\b(?! d)|\bquarts? d'heure",
        r"\b(?:première|seconde|deuxième) moitié|\bmoitié d(?:u mois|e l'année|e la semaine|u chemin)",
        r"\ben double\b|\bdoubles? (?:emploi|prélèvements?|débits?|paiements?|facturations?|avantage|effet)",
        r"\bd'une part|\bpoints? (?:à|d'attention|de vigilance|de départ|d'appui|clés?|faibles?|forts?)\b",
        r"\b(?:pas|sans|aucun) un (?:seul )?(?:euro|centime)\b|\bun euro (?:non |de moins |économisé|épargné)",
    ),
    figure=_any_of(
        _SIGNS,
        rf"(?<!\w){_FR_NUMBER} ?(?:d'|petits? |seuls? )?{_FR_UNIT}\b",
        r"\b(?:doubl|tripl|quadrupl|quintupl|décupl)(?:es?|ée?s?|er|ez|ent|ant|ement|era\w*|ai\w+)\b",
        r"\b(?:moitiés?|tiers|quarts?|demi-(?:salaire|loyer)s?)\b",
        rf"\b(?:une?|{_FR_SMALL}) (?:cinqu|six|sept|huit|neuv|dix|vingt|cent)ièmes? d",
        rf"\b(?:multipli|divis)\w+ (?:\S+ ){{0,5}}par {_FR_NUMBER}\b",
        rf"\b{_FR_SEVERAL} fois (?:plus|moins|trop|supérieur|inférieur|celu|celle|ceux|votre|vos|l[ea']|ce )",
        rf"\b{_FR_NUMBER} (?:\w+ )?sur {_FR_SEVERAL}\b(?! {_FR_RANK}{_FR_TIME}\b)(?<!sur deux)",
        rf"\b{_FR_SCORE}\b[^.!?;,]{{0,40}}?\b(?:de|à|est|vaut|atteint|:) {_FR_SEVERAL}\b(?! {_FR_RANK}"
        rf"(?:{_FR_TIME}|{_FR_THINGS})\b)",
        rf"\b{_FR_SCORE} (?:est )?(?:de|à) un(?:[.,;]|$)|\b{_FR_SCORE} (?:est )?nul",
        rf"\b{_FR_SEVERAL} (?:petits )?points?\b",
        r"\b(?:gagn|perd|obt[ei]|marqu|progress|recul|baiss|mont)\w+ (?:d')?un (?:seul )?point\b",
        rf"\b(?:de|à) {_FR_SMALL} à {_FR_SMALL}(?:[.,;]|$)",
    ),
    harmless=_any_of(
        rf"\b(?:(?:1er|[0-3]?\d) )?{_FR_MONTH}(?: 20\d\d| 2100)?\b(?![,.]\d)",
        r"\b(?:en|année|début|fin|courant|depuis|d'ici|pour) 20[2-4]\d\b(?![,.]\d| par\b)",
        r"\ble (?:1er|[0-3]?\d) (?:du|de chaque) mois",
        rf"(?<![\d,.])(?<!\d )\b(?:\d{{1,2}}(?: (?:à|ou) \d{{1,2}})?|{_FR_LARGE}(?:[- ]{_FR_WORD})*(?: de)?) ?"
        rf"{_FR_RANK}{_FR_TIME}\b",
        rf"(?<![\d,.])\b(?:\d (?:à|ou) )?\d {_FR_RANK}(?:petite?s |grande?s |principa\w+ )?{_FR_THINGS}",
        r"\b[1-3](?:er|re|ère|e|ème)\b|\b13(?:e|ème) mois|\b(?:action|étape|priorité) (?:no ?)?[1-3]\b",
    ),
    number=re.compile(rf"\S*\d\S*|\b{_FR_LARGE}\b"),
)

_EN_SMALL = r"(?:zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_EN_LARGE = (
    r"(?:(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|(?:hundred|thousand|million|billion|trillion|lakh|crore|dozen)s?)"
)
_EN_NUMBER = rf"(?:\d+|one|{_EN_SMALL}|{_EN_LARGE})"
_EN_UNIT = (
    r"(?:dollars?|bucks?|cents?|euros?|pounds?|rupees?|usd|eur|inr|gbp|grand|k|x|per ?cent|percentage|points?"
    r"|miles|stars?)"
)
_EN_MONTH = r"(?:january|february|march|april|may|june|july|august|september|october|november|december)"

_ENGLISH = _Lexicon(
    idiom=_any_of(
        r"\bdouble[- ](?:check\w*|charge\w*|count\w*|payment)|\b(?:first|second|latter) half",
        r"\bone point (?:to|worth|of caution)|\bat one point|\ba third[- ]party",
    ),
    figure=_any_of(
        _SIGNS,
        rf"(?<!\w){_EN_NUMBER}[- ]?(?:of )?{_EN_UNIT}\b",
        r"\ba (?:dollar|cent|penny|rupee|euro|grand)\b",
        r"\b(?:(?:doubl|tripl|trebl|quadrupl|halv)(?:e[sd]?|ing)|half|thrice|\w+(?<!un)fold)\b",
        rf"\btwice (?:as|the|its|your|what|that)|\b{_EN_NUMBER} times (?:as|the|its|your|what|more|less|\w+er)\b",
        rf"\b(?:a|one|{_EN_SMALL})[- ](?:thirds?|quarters?|fifths?|tenths?) "
        r"(?:of|more|less|higher|lower|above|below)",
        rf"\bby (?:\w+ ){{0,2}}(?:a|one|{_EN_SMALL})[- ](?:third|quarter|fifth|tenth)",
        rf"\b{_EN_NUMBER} out of {_EN_NUMBER}\b|\bscore (?:of|is|at) {_EN_NUMBER}\b",
        rf"\b{_EN_NUMBER} (?:days?|weeks?|months?) (?:late|overdue|early|past)",
    ),
    harmless=_any_of(
        r"\b(?:52|fifty-two)[- ]weeks?\b|\b(?:12|twelve)[- ]months?\b|\b1-year\b|\b30-day\b",
        r"\b(?:next|last|past|coming) (?:\d{1,2}|thirty|sixty|ninety) (?:days|weeks|months)\b",
        rf"\b(?:{_EN_MONTH}|in|of|q[1-4]) 20[0-4]\d\b(?![,.]\d)|\bq[1-4]\b",
    ),
    number=re.compile(rf"\S*\d\S*|\b{_EN_LARGE}\b"),
)

_LEXICONS = {"fr": _FRENCH, "en": _ENGLISH}


def find_figure(prose: str, language_code: str) -> str | None:
    """The first figure in lower-case prose from which references and names were taken out."""
    lexicon = _LEXICONS[language_code]
    prose = lexicon.idiom.sub("_", prose)
    found = lexicon.figure.search(prose) or lexicon.number.search(lexicon.harmless.sub("_", prose))
    return found[0] if found else None
