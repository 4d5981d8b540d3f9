"""A household's day is France's, wherever the machine is."""

import datetime as dt
from zoneinfo import ZoneInfo


def in_france(moment: dt.datetime) -> dt.datetime:
    return moment.astimezone(ZoneInfo("Europe/Paris"))


def french_today(now: dt.datetime | None = None) -> dt.date:
    return in_france(now or dt.datetime.now(dt.UTC)).date()
