"""How an answer writes amounts, dates and lists, in the language of its question."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from pecule.money import format_number, format_percent
from pecule.periods import Month, Period, english_day, french_date
from pecule.questions.query import Tongue

MAX_NAMED = 6


@dataclass(frozen=True, slots=True)
class Voice:
    language: Tongue
    money: Callable[[Decimal], str]
    # What a category or a trait is called in this language, when that is not its name.
    titles: Mapping[str, str] = field(default_factory=dict)

    def say(self, english: str, french: str) -> str:
        return french if self.language == "fr" else english

    def title(self, name: str) -> str:
        return self.titles.get(name, name)

    def day(self, date: dt.date) -> str:
        return self.say(english_day(date), french_date(date))

    def month(self, month: Month) -> str:
        return self.say(str(month.period), month.in_french)

    def during(self, period: Period) -> str:
        if period == Month.of(period.start).period:
            return self.say(period.during, f"en {Month.of(period.start).in_french}")
        return self.say(period.during, period.in_french)

    def number(self, value: Decimal | int) -> str:
        return format_number(value, self.language)

    def percent(self, percentage: Decimal) -> str:
        return format_percent(percentage, self.language)

    def counted(self, count: int, english: str, french: str) -> str:
        is_plural = count > 1 or (count == 0 and self.language == "en")
        noun = self.say(english, french)
        if is_plural and not noun.endswith("s"):
            noun += "s"
        return f"{self.number(count)} {noun}"

    def quoted(self, text: str) -> str:
        return self.say(f'"{text}"', f"«\xa0{text}\xa0»")

    def listed(self, items: Sequence[str]) -> str:
        shown = list(items)
        if len(shown) > MAX_NAMED + 1:
            rest = len(shown) - MAX_NAMED
            shown[MAX_NAMED:] = [self.say(f"{rest} more", f"{rest} autres")]
        if len(shown) < 2:
            return "".join(shown)
        return f"{', '.join(shown[:-1])} {self.say('and', 'et')} {shown[-1]}"
