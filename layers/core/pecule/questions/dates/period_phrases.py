"""The phrases that name one period, each with what reads it."""

from collections.abc import Callable

from pecule.questions.amounts import CURRENCY
from pecule.questions.dates import calendar_words
from pecule.questions.dates.calendar_words import LAST, NEXT
from pecule.questions.dates.when import Calendar
from pecule.questions.sentence import Piece

_MONTH = f"(?P<month>{'|'.join(calendar_words.MONTHS)})"
_WEEKDAY = "|".join(calendar_words.WEEKDAYS)
_RANK = "|".join(calendar_words.RANKS)
_SEASON = "|".join(calendar_words.SEASONS)
_NEAR_DAY = "|".join(sorted(calendar_words.NEAR_DAYS, key=len, reverse=True))
_YEAR = rf"(?P<year>(?:19|20)\d\d)(?! (?:{CURRENCY})\b)"
_OF_YEAR = (
    rf"(?: (?:de |of |en |in )?(?:{_YEAR}|(?P<last_year>l an(?:nee)? (?:{LAST})|last year)|"
    r"(?P<this_year>cette annee|this year|(?<=of )the year|(?<=de )l annee)))?"
)
_SIDE = rf"(?: (?P<after>{LAST}|{NEXT}))?"
_DAY = r"(?P<day>[0-3]?\d|premier)(?:st|nd|rd|th|er)?"
_DAYS = rf"(?:the |le )?{_DAY}(?: (?:to |and |au |et )?(?:le |the )?(?P<last>[0-3]?\d)(?:st|nd|rd|th)?)?"
_COUNT = rf"(?P<count>\d{{1,3}}|{'|'.join(calendar_words.COUNTS)})(?: of)?"
_UNIT = f"(?P<unit>{'|'.join((*calendar_words.UNIT_DAYS, *calendar_words.UNIT_MONTHS))})s?"
_NOT_A_SUM = rf"(?! (?:{CURRENCY}|k)\b)"
_WHOLE = "full|whole|complete|calendar|complets|completes|entiers|pleins"
_SINCE_OR_UNTIL = "|".join(f"(?<={word} )" for word in ("depuis", "since", "avant", "before", "by", "until", "ici"))

# The first reader that fits some words takes them.
READERS: list[tuple[str, Callable[[Calendar, dict[str, str]], Piece | None]]] = [
    (r"(?P<year>\d{4})-(?P<month>\d\d)(?:-(?P<day>\d\d))?", Calendar.dated),
    (r"(?P<month>\d\d?)/(?P<year>\d{4})", Calendar.dated),
    (r"(?P<first>\d\d?)(?:/|[.-](?=\d+[.-]))(?P<second>\d\d?)(?:[/.-](?P<year>\d{4}|\d\d))?", Calendar.slashed),
    (rf"(?:(?:{_WEEKDAY}) )?(?<!top ){_DAYS} (?:of )?{_MONTH}{_SIDE}{_OF_YEAR}", Calendar.dated),
    (rf"{_MONTH} (?!le ){_DAYS}{_NOT_A_SUM}(?: ,)?{_OF_YEAR}", Calendar.dated),
    # `May` is a verb before a pronoun or another verb.
    (
        rf"(?:(?:ce )?mois d[e]? |month of )?(?:(?P<side>last|next) |this )?"
        rf"(?!may (?:i|we|not|be|have|run|go|pay|need)\b){_MONTH}{_SIDE}{_OF_YEAR}",
        Calendar.dated,
    ),
    (rf"(?P<size>[qtsh])(?P<rank>[1-4]){_OF_YEAR}", Calendar.part_of_year),
    (
        rf"(?<!last )(?<!past )(?<!next )(?P<rank>{_RANK})(?: e)? "
        r"(?P<size>quarter|trimestre|semestre|half(?! of (?!the year|20)))"
        rf"{_OF_YEAR}",
        Calendar.part_of_year,
    ),
    (
        rf"(?:(?P<side>last|past|next) |(?:this|cet|ce|l|d|en|in|the) |(?!ete|fall))(?P<season>{_SEASON})"
        rf"{_SIDE}{_OF_YEAR}",
        Calendar.season,
    ),
    (
        rf"(?:mois de )?(?:la|cette) rentree(?! d argent)(?: scolaire| des classes)?{_SIDE}{_OF_YEAR}",
        Calendar.back_to_school,
    ),
    (rf"(?:{_SINCE_OR_UNTIL})(?P<limit>noel|christmas|xmas){_SIDE}{_OF_YEAR}", Calendar.christmas),
    (rf"(?:(?P<side>last) |this )?(?:noel|christmas|xmas){_SIDE}{_OF_YEAR}", Calendar.christmas),
    (rf"(?:l annee|(?:the )?year|(?P<lead>en|in)) {_YEAR}", Calendar.year),
    (rf"(?<!than )(?<!plus de )(?<!euros ){_YEAR}", Calendar.year),
    (
        rf"(?:(?:end|rest) of (?:the |this )?|(?:fin|reste) (?:du |de ce |de l |de |d ))(?P<unit>month|mois|year|annee)"
        rf"(?! (?:{LAST}|{NEXT}))|month end|eom",
        Calendar.rest_of,
    ),
    (r"(?P<letter>[yqm])(?:td|(?:ear|uarter|onth) to date)", Calendar.to_date),
    (rf"{_COUNT} {_UNIT} (?:ago|back)", Calendar.ago),
    (rf"(?:il )?y a {_COUNT} {_UNIT}", Calendar.ago),
    (rf"(?:the )?{_UNIT} before last", Calendar.before_last),
    (rf"avant derniere? {_UNIT}", Calendar.before_last),
    (
        rf"(?P<side>last|past|next|coming|within|dans|d ici) (?:a )?{_COUNT} (?:(?P<whole>{_WHOLE}) )?{_UNIT}",
        Calendar.rolling,
    ),
    (rf"(?:{_COUNT} )(?P<side>{LAST}|{NEXT}) {_UNIT}(?: (?P<whole>{_WHOLE}))?", Calendar.rolling),
    (rf"{_COUNT} {_UNIT} (?P<side>{LAST}|{NEXT})", Calendar.rolling),
    (rf"(?:(?P<since>depuis)|sur|en|in|over|pendant|for) {_COUNT} {_UNIT}(?: glissante?s?)?", Calendar.rolling),
    (rf"(?P<count>\d{{1,3}}) {_UNIT}(?: glissants?)?", Calendar.rolling),
    (r"(?:(?P<side>last|past|next|dernier)|this|ce) (?:week end|weekend)" + _SIDE, Calendar.weekend),
    (rf"(?:week end|weekend) (?P<after>{LAST}|{NEXT})", Calendar.weekend),
    (
        rf"(?P<side>past|(?<=the )(?:last|next|coming)(?! (?:full|quarter))|derniere(?= annee)) {_UNIT}",
        Calendar.rolling,
    ),
    (rf"(?:ce |cette )?{_UNIT} (?P<after>{LAST}|{NEXT})(?! fois)", Calendar.relative),
    (
        rf"(?P<side>this|last|next|coming|current|ce|cette|cet|dernier|derniere|prochain|prochaine) (?:(?:{_WHOLE}) )?"
        rf"(?!jours|semaines|days|weeks|months){_UNIT}(?: ci| complet)?",
        Calendar.relative,
    ),
    (
        r"(?:toute? l[ae]?|(?:the )?(?:whole|entire)|all) (?P<unit>annee|mois|semaine|year|month|week)"
        r"(?! (?:du |of |de |d ))",
        Calendar.relative,
    ),
    (rf"{_UNIT} (?:en cours|courante?|actuel|actuelle)", Calendar.relative),
    (
        r"(?<!jour )(?<!day )"
        r"(?:du|sur le|dans le|(?:de|sur|dans) (?:l|la)|(?<=debut )de?|(?:of|for|over|during) the|ma|mon|my) "
        r"(?P<unit>mois|annee|semaine|trimestre|month|year|week|quarter)"
        r"(?! (?:du |of |d avant|d apres|prec|suiv|before|after|par|where|ou |le plus|le moins))",
        Calendar.relative,
    ),
    (rf"(?P<name>{_NEAR_DAY})s?", Calendar.near_day),
    (rf"(?P<name>{_WEEKDAY}) (?P<after>{LAST}|{NEXT})", Calendar.weekday),
    # « Le samedi » is every Saturday.
    (
        rf"(?:(?P<side>last|next) |this |ce |(?<!le )(?<!les )(?<!every )(?<!chaque ))(?P<name>{_WEEKDAY})",
        Calendar.weekday,
    ),
    (
        r"(?:the (?=\d+[a-z])|le |(?<=jusqu )au )(?P<day>[0-3]?\d)(?:st|nd|rd|th|er)?" + _NOT_A_SUM,
        Calendar.day_of_month,
    ),
]
