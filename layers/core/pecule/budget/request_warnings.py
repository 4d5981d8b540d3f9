"""What the reader should know about the data behind the advice."""

from collections.abc import Iterator

from pecule.budget.request import AdviceRequest
from pecule.budget.score import BUCKET_NAMES
from pecule.budget.window import Window
from pecule.budget.wording.phrases import euros, month_name, quoted
from pecule.money import ZERO
from pecule.narration.language import FRENCH, capitalise

NAMED_AT_MOST = 5
ROUNDING_SLACK = 1


def request_warnings(request: AdviceRequest, window: Window) -> list[str]:
    months = [*sorted(request.history, key=lambda month: month.when), request.current_month]
    return [
        *request.notes,
        *(f"{month.key} : {note}" for month in months for note in month.notes),
        *_on_calendar(request, window),
        *_on_categories(window),
    ]


def _on_calendar(request: AdviceRequest, window: Window) -> Iterator[str]:
    current, first = window.current, window.earlier[0]
    if not current.complete:
        yield f"{capitalise(month_name(current))} est incomplet : le score est provisoire, sans tendance ni coupe."
    left_out = sorted((month for month in request.history if not month.complete), key=lambda month: month.when)
    if names := [month_name(month) for month in left_out if month.when > first.when][-NAMED_AT_MOST:]:
        yield f"Mois incomplets, laissés hors des comparaisons : {FRENCH.enumerate(names)}."
    if current.when.since(first.when) > len(window.earlier):
        analysed = FRENCH.enumerate([month_name(month) for month in (*window.earlier, current)])
        yield (
            f"Il manque des mois : l’analyse porte sur {analysed}, et les tendances comparent "
            f"{month_name(current)} ({current.key}) à {month_name(window.previous)} ({window.previous.key})."
        )


def _on_categories(window: Window) -> Iterator[str]:
    money_map = window.current.money_map
    if unknown := [quoted(line.name) for line in window.lines if line.bucket is None]:
        names = ", ".join(unknown[:NAMED_AT_MOST])
        if len(unknown) > NAMED_AT_MOST:
            names += ", entre autres"
        yield f"Catégories non reconnues comme nécessité ou envie, donc jamais désignées pour une coupe : {names}."
    for bucket in ("core", "choice"):
        detailed = sum((line.current for line in window.lines if line.bucket == bucket), ZERO)
        refunds = sum(amount for amount in window.current.category_breakdown.values() if amount < 0)
        if detailed and detailed + refunds > money_map.amount(bucket) + ROUNDING_SLACK:
            yield (
                f"Les catégories rangées en {BUCKET_NAMES[bucket]} font {euros(detailed)}, plus que le total "
                f"indiqué ({euros(money_map.amount(bucket))}). Le score suit le total ; vérifiez leur classement."
            )
