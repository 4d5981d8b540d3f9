"""Facts on the month as a whole: its score, its income and its three buckets."""

from collections.abc import Iterator

from pecule.budget.doubt import score_range
from pecule.budget.plan.circumstances import Circumstances
from pecule.budget.score import SCORE_LABELS_FR, TARGETS, TOP_SCORE, BudgetBucket
from pecule.budget.window import Window
from pecule.budget.wording.phrases import euros, month_name, of, out_of_three, percent, round_euros, spending_on
from pecule.ledger.categories import TAXES
from pecule.money import ZERO, rounded
from pecule.narration.script import Fact, Tone

_SCORE = "votre score"


def month_facts(case: Circumstances) -> Iterator[Fact]:
    month = case.window.current
    yield _score(case)
    if month.complete and month.total_income and not case.earnings.is_irregular:
        yield _score_change(case.window)
    yield from _income(case)
    # A share of one month's irregular income, or of part of a month's, means little.
    if month.total_income and month.complete and not case.earnings.is_irregular:
        yield _spending_share(case, "core", "vos nécessités représentent")
        yield _spending_share(case, "choice", "vos envies pèsent")
    if month.total_income and month.complete:
        yield _what_is_left(case)
    if month.complete:
        yield from _distortions(case)


def _score(case: Circumstances) -> Fact:
    month = case.window.current
    lowest, highest = score_range(month)
    name = "score" if month.complete else "score provisoire"
    text = f"votre {name} {of(month_name(month))} est de {out_of_three(month.score)}"
    tone: Tone = "neutral"
    if lowest != highest:
        text += f" (entre {lowest} et {highest}, selon les opérations à confirmer)"
    elif month.total_income and month.complete and not case.earnings.is_irregular:
        if not (case.in_difficulty and month.score >= 2):
            text += f" ({SCORE_LABELS_FR[month.score]})"
        if month.score < 2:
            tone = "bad"
        elif month.score == TOP_SCORE and not case.in_difficulty:
            tone = "good"
    return Fact("score", month.score, text, tone=tone, subject=_SCORE)


def _score_change(window: Window) -> Fact:
    month, previous, first = window.current, window.previous, window.earlier[0]
    earlier, change = month_name(previous, month), month.score - previous.score
    tone: Tone = "neutral"
    if change:
        way = "progresse" if change > 0 else "recule"
        course = f"{way} par rapport à {earlier}, où il était de {out_of_three(previous.score)}"
        tone = "good" if change > 0 else "bad"
    elif first.score == month.score:
        course = f"est stable depuis {month_name(first, month)}"
    else:
        course = f"est le même qu’en {earlier}, après {out_of_three(first.score)} en {month_name(first, month)}"
    return Fact("score_change", change, f"{_SCORE} {course}", tone=tone, subject=_SCORE, pronoun="il")


def _income(case: Circumstances) -> Iterator[Fact]:
    month, earnings = case.window.current, case.earnings
    income, spent = rounded(month.total_income), month.total_core + month.total_choice
    if not month.complete:
        text = f"le mois, encore incomplet, compte {euros(income)} de revenus et {euros(spent)} de dépenses"
        yield Fact("income", income, text)
    elif not month.total_income:
        tail = f", pour {euros(spent)} de dépenses" if spent > 0 else ", et aucune dépense"
        yield Fact("no_income", income, f"aucun revenu n’apparaît ce mois-ci{tail}", tone="bad")
    elif earnings.has_fallen:
        fall = rounded(earnings.usual - income)
        figures = f"{round_euros(income)} contre {round_euros(earnings.usual)} d’habitude"
        yield Fact("income_fall", fall, f"vos revenus ont baissé de {round_euros(fall)} ({figures})", tone="bad")
    else:
        yield Fact("income", income, f"vos revenus du mois s’élèvent à {euros(income)}")
    if earnings.is_irregular:
        mean = f"{round_euros(earnings.usual)} par mois sur {len(case.window.year)} mois"
        text = f"vos revenus, irréguliers, se jugent sur leur moyenne, soit {mean}"
        yield Fact("mean_income", rounded(earnings.usual), text)


def _spending_share(case: Circumstances, bucket: BudgetBucket, subject: str) -> Fact:
    money_map = case.window.current.money_map
    percentage, target = money_map.percentage(bucket), percent(TARGETS[bucket])
    text = f"{subject} {percent(percentage)} de vos revenus"
    if not money_map.meets(bucket):
        over = f"soit {euros(money_map.gap(bucket))} au-dessus du repère de {target}"
        return Fact(bucket, percentage, f"{text}, {over}", tone="bad")
    standing = "tout juste au repère" if percentage == TARGETS[bucket] else f"sous le repère de {target}"
    # In difficulty, few wants are more often hardship than good news.
    return Fact(bucket, percentage, f"{text}, {standing}", tone="neutral" if case.in_difficulty else "good")


def _what_is_left(case: Circumstances) -> Fact:
    window = case.window
    money_map = window.current.money_map
    left, percentage = rounded(money_map.compound), money_map.percentage("compound")
    if left < 0:
        text = f"vos dépenses dépassent vos revenus de {euros(-left)}"
        if window.deficit_is_repeated:
            text += f", après un déficit en {month_name(window.previous, window.current)}"
        return Fact("deficit", -left, text, tone="bad")
    if not left:
        return Fact("compound", percentage, "il ne vous reste rien pour l’épargne", tone="bad")
    if case.in_difficulty:
        return Fact("compound", percentage, f"vos revenus du mois couvrent vos dépenses, avec {euros(left)} de reste")
    if case.earnings.is_irregular:
        text = f"ce mois laisse {euros(left)}, à garder pour les mois creux et les échéances à venir"
        return Fact("compound", percentage, text, tone="good")
    text = f"il vous reste {euros(left)} pour l’épargne, soit {percent(percentage)} de vos revenus"
    target = percent(TARGETS["compound"])
    if money_map.meets("compound"):
        return Fact("compound", percentage, f"{text}, ce qui atteint l’objectif de {target}", tone="good")
    return Fact("compound", percentage, f"{text}, en dessous de l’objectif de {target}")


def _distortions(case: Circumstances) -> Iterator[Fact]:
    month, one_offs = case.window.current, case.one_offs
    if case.earnings.is_irregular:
        # Contributions come in lumps by nature.
        one_offs = [one_off for one_off in one_offs if one_off.line.category is not TAXES]
    if one_offs:
        total = rounded(sum((one_off.amount for one_off in one_offs), ZERO))
        where = "surtout dans" if len(one_offs) > 1 else "dans"
        text = f"le mois compte {euros(total)} de paiements inhabituels, {where} {spending_on(one_offs[0].line.name)}"
        if case.ordinary.score > month.score and not (
            case.earnings.is_irregular or case.in_difficulty or month.smoothed
        ):
            text += f", sans quoi votre score serait de {out_of_three(case.ordinary.score)}"
        yield Fact("one_off", total, text)
    if month.smoothed and not case.earnings.is_irregular:
        score = month.smoothed.money_map.score
        verb = "reste" if score == month.score else "serait"
        has_extra_pay = month.smoothed.total_income < month.total_income
        spread = "le revenu exceptionnel de ce mois" if has_extra_pay else "ce qui ne tombe qu’une fois par an"
        text = f"en étalant sur l’année {spread}, votre score {verb} de {out_of_three(score)}"
        yield Fact("smoothed_score", score, text)
