"""A balance over a period: its lowest and highest points, and the days below zero."""

import datetime as dt
from collections.abc import Mapping
from decimal import Decimal

from pecule.periods import Period
from pecule.questions.answers.telling import Remark
from pecule.questions.answers.voice import Voice


def extremes(name: str, balances: Mapping[dt.date, Decimal], voice: Voice, *, is_highest: bool) -> Remark:
    """`balances` are those of each evening, in order."""
    during = voice.during(Period(min(balances), max(balances)))
    day = (max if is_highest else min)(balances, key=balances.__getitem__)
    money, date = voice.money(balances[day]), voice.day(day)
    if is_highest:
        english, french = (
            f"the highest balance was {money}, on {date}",
            f"le solde le plus haut a été de {money}, le {date}",
        )
    else:
        english, french = (
            f"the lowest balance was {money}, on {date}",
            f"le solde le plus bas a été de {money}, le {date}",
        )
        english += f"; {_below_zero(balances, voice)}"
        french += f" ; {_below_zero(balances, voice)}"
    return Remark("extreme", balances[day], voice.say(f"{name}, {during}: {english}", f"{name}, {during} : {french}"))


def _below_zero(balances: Mapping[dt.date, Decimal], voice: Voice) -> str:
    days = [day for day, amount in balances.items() if amount < 0]
    if not days:
        return voice.say("no day ended overdrawn", "aucune journée ne s’est finie à découvert")
    times = sum(day - dt.timedelta(1) not in days for day in days)
    count, last = voice.counted(len(days), "day", "jour"), voice.day(days[-1])
    spells = voice.counted(times, "spell", "fois")
    return voice.say(
        f"overdrawn for {count}, in {spells}, last on {last}",
        f"à découvert {count}, en {spells}, la dernière le {last}",
    )
