"""A balance over a period: its lowest and highest points, and the days below zero."""

import datetime as dt
from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise

from pecule.periods import Period
from pecule.questions.answers.telling import Remark
from pecule.questions.answers.voice import Voice


def extremes(name: str, balances: Mapping[dt.date, Decimal], voice: Voice, *, is_highest: bool) -> Remark:
    """`balances` are those of each evening, in order."""
    during = voice.during(Period(min(balances), max(balances)))
    if is_highest:
        day = max(balances, key=balances.__getitem__)
        english, french = "the highest balance was", "le solde le plus haut a été de"
    else:
        day = min(balances, key=balances.__getitem__)
        english, french = "the lowest balance was", "le solde le plus bas a été de"
    money, date = voice.money(balances[day]), voice.day(day)
    english, french = f"{english} {money}, on {date}", f"{french} {money}, le {date}"
    if not is_highest:
        overdrawn = _below_zero(balances, voice)
        english, french = f"{english}; {overdrawn}", f"{french} ; {overdrawn}"
    return Remark("extreme", balances[day], voice.say(f"{name}, {during}: {english}", f"{name}, {during} : {french}"))


def _below_zero(balances: Mapping[dt.date, Decimal], voice: Voice) -> str:
    days = [day for day, amount in balances.items() if amount < 0]
    if not days:
        return voice.say("no day ended overdrawn", "aucune journée ne s’est finie à découvert")
    times = 1 + sum((later - earlier).days > 1 for earlier, later in pairwise(days))
    count, last = voice.counted(len(days), "day", "jour"), voice.day(days[-1])
    if times == 1:
        return voice.say(
            f"overdrawn for {count}, last on {last}", f"à découvert {count}, pour la dernière fois le {last}"
        )
    spells = voice.counted(times, "spell", "fois")
    return voice.say(
        f"overdrawn for {count}, in {spells}, last on {last}",
        f"à découvert {count}, en {spells}, la dernière le {last}",
    )
