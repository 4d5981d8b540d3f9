"""The names of months, days, seasons and units, in French and English."""


def _by_place(names: str, first: int = 1) -> dict[str, int]:
    return {name: place for place, group in enumerate(names.split(), first) for name in group.split("|")}


MONTHS = _by_place(
    "january|jan|janvier|janv february|feb|fevrier|fev|fevr march|mar|mars april|apr|avril|avr may|mai june|jun|juin "
    "july|jul|juillet|juil|juill august|aug|aout september|sep|sept|septembre october|oct|octobre "
    "november|nov|novembre december|dec|decembre"
)
WEEKDAYS = _by_place(
    "monday|lundi tuesday|mardi wednesday|mercredi thursday|jeudi friday|vendredi saturday|samedi sunday|dimanche", 0
)
RANKS = _by_place(
    "first|1st|premier|1er|1 second|2nd|deuxieme|2eme|2 third|3rd|troisieme|3eme|3 fourth|4th|quatrieme|4eme|4"
)
# The weather service's seasons, which are whole months.
SEASONS = {"printemps": 3, "spring": 3, "ete": 6, "summer": 6, "automne": 9, "autumn": 9, "fall": 9}
SEASONS |= {"hiver": 12, "winter": 12}
UNIT_DAYS = {"day": 1, "jour": 1, "j": 1, "week": 7, "semaine": 7, "fortnight": 14, "quinzaine": 15}
UNIT_MONTHS = {"month": 1, "mois": 1, "quarter": 3, "trimestre": 3, "semestre": 6, "year": 12, "an": 12, "annee": 12}
COUNTS = {"a": 1, "one": 1, "un": 1, "une": 1, "couple": 2, "few": 3, "quelques": 3, "ces": 3}
NEAR_DAYS = {"avant hier": -2, "day before yesterday": -2, "yesterday": -1, "hier": -1, "apres demain": 2}
NEAR_DAYS |= {"tomorrow": 1, "demain": 1, "today": 0, "aujourd hui": 0, "ce matin": 0, "ce midi": 0, "ce soir": 0}
NEAR_DAYS |= {"this morning": 0, "tonight": 0, "last night": -1, "hier soir": -1}
LAST = "derniere?s?|passee?s?|ecoulee?s?"
NEXT = "prochaine?s?|a venir|qui (?:vient|viennent|arrive)"
