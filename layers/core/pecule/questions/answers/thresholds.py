"""« Ai-je dépensé plus de 300 € en courses ? »: a figure, or each group's sum, set against an amount."""

from pecule.questions.answers.groups import slices
from pecule.questions.answers.rankings import MAX_DATES_LISTED
from pecule.questions.answers.telling import Telling
from pecule.questions.query import Bound, Grouping
from pecule.questions.rows import meets


def tell_verdict(telling: Telling, threshold: Bound) -> None:
    """After the figure has been told."""
    voice, figure = telling.voice, telling.value
    if figure is None:
        return
    gap, limit = voice.money(abs(figure - threshold.amount)), voice.money(threshold.amount)
    verdict = voice.say("yes", "oui") if meets(figure, threshold) else voice.say("no", "non")
    english, french = ("more", "de plus") if figure >= threshold.amount else ("less", "de moins")
    telling.add(
        "threshold", None, f"so {verdict}: {gap} {english} than {limit}", f"donc {verdict} : {gap} {french} que {limit}"
    )
    telling.lines.insert(1, telling.lines.pop())


def tell_groups_that_pass(telling: Telling, threshold: Bound, by: Grouping) -> None:
    voice = telling.voice
    groups = slices(telling.rows, telling.query, by, telling.source, voice)
    telling.groups = passing = [one for one in groups if meets(one.amount, threshold)]
    telling.chart = "rank"
    items = [f"{one.label}{voice.say(':', ' :')} {voice.money(one.amount)}" for one in passing[:MAX_DATES_LISTED]]
    limit = telling.bound(threshold)
    telling.add(
        "threshold",
        len(passing),
        f"{telling.heading}, totals {limit} ({len(passing)} of {len(groups)})",
        f"{telling.heading}, totaux {limit} ({len(passing)} sur {len(groups)})",
        items,
    )
