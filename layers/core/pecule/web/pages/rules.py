"""« Classement », in the settings: the household's rules and its past corrections."""

from collections.abc import Mapping

from starlette.responses import Response

from pecule.ledger.categories import CATEGORIES
from pecule.ledger.categorising.rules import MAX_NAME_LENGTH
from pecule.services.household.keeping.corrections import list_corrections, own_categories
from pecule.services.household.keeping.rules import add_rule, list_rules, remove_rule, set_rules
from pecule.text import fold
from pecule.web.choices import category_choices
from pecule.web.forms import REFUSALS, Fields, explained
from pecule.web.visit import PageRoutes, Visit, go_to

pages = PageRoutes()

HERE = "/reglages/classement"
CORRECTIONS_SHOWN = 100


@pages.get(HERE)
def show(visit: Visit, errors: Mapping[str, str] | None = None) -> Response:
    corrections = list_corrections(visit.wiring, visit.household).corrections
    text = visit.sent("regles") if "regles" in visit.form else visit.ledger.rules_text
    return visit.page(
        "rules.html",
        errors,
        rules=list_rules(visit.wiring, visit.household).rules,
        lines=text.splitlines(),
        categories=category_choices(visit.ledger),
        corrections=corrections if visit.asked("tout") else corrections[:CORRECTIONS_SHOWN],
        count=len(corrections),
    )


@pages.post(HERE)
def take_text(visit: Visit) -> Response:
    try:
        set_rules(visit.wiring, visit.household, visit.sent("regles"))
    except REFUSALS as error:
        return show(visit, {"regles": explained(error).replace("Le fichier de règles", "Ce texte")})
    return go_to(HERE, fait="regles")


@pages.post("/reglages/regles")
def add(visit: Visit) -> Response:
    fields = Fields(visit)
    # A line that starts with this sign is a comment.
    words = (fields.text("mots", MAX_NAME_LENGTH) or "").lstrip("# ")
    if not fold(words):
        fields.errors.setdefault("mots", "Écrivez au moins un mot du libellé.")
    fields.require("categorie", "Choisissez une catégorie.")
    written = _as_rules_write_them(visit)
    category = fields.choice("categorie", written)
    if fields.errors or not category:
        return show(visit, fields.errors)
    try:
        add_rule(visit.wiring, visit.household, f"{words} = {written[category]}")
    except REFUSALS as error:
        return show(visit, {"mots": explained(error)})
    return go_to(HERE, fait="regles")


@pages.post("/reglages/regles/retirer")
def remove(visit: Visit) -> Response:
    remove_rule(visit.wiring, visit.household, visit.sent("regle"))
    return go_to(HERE, fait="regle-retiree")


def _as_rules_write_them(visit: Visit) -> dict[str, str]:
    """By name. A category of the household's own is written with its bucket."""
    written = {category.name: category.name for category in CATEGORIES}
    for own in own_categories(visit.ledger.read(lambda stored: stored.said)):
        written[own.name] = f"{own.name} ({own.bucket})"
    return written
