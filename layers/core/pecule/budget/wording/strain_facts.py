"""Facts on what weighs on a household: an overdraft, fees, credit, a debt collector and instalments."""

from collections.abc import Iterator

from pecule.budget.plan.circumstances import Circumstances
from pecule.budget.situation import Overdraft
from pecule.budget.wording.phrases import euros, round_euros
from pecule.money import ZERO, rounded
from pecule.narration.script import Fact
from pecule.periods import Month


def strain_facts(case: Circumstances) -> Iterator[Fact]:
    strain, window = case.strain, case.window
    if strain.overdraft:
        yield Fact("overdraft", rounded(strain.overdraft.depth), _overdraft(strain.overdraft, case), tone="bad")
    elif risks := window.findings("overdraft_risk"):
        depth = max(abs(risk.amount) for risk in risks)
        yield Fact("overdraft", rounded(depth), f"un découvert d’environ {round_euros(depth)} menace", tone="bad")
    if strain.fees:
        yield Fact("fees", rounded(strain.fees), f"votre banque a prélevé {euros(strain.fees)} de frais", tone="bad")
    if strain.revolving:
        repaid = rounded(strain.revolving.repaid)
        text = "un crédit renouvelable semble en cours"
        if repaid:
            text = f"vous avez remboursé {euros(repaid)} sur ce qui ressemble à un crédit renouvelable"
        yield Fact("revolving", repaid, text, tone="bad")
    if strain.collected:
        text = f"une dette semble en cours de recouvrement, pour {euros(strain.collected)} ce mois-ci"
        yield Fact("collection", rounded(strain.collected), text, tone="bad")
    if strain.lasting_deficit and case.earnings.mean_surplus <= -1:
        short = -case.earnings.mean_surplus
        text = f"sur {len(window.year)} mois, il vous manque en moyenne {round_euros(short)} par mois"
        yield Fact("mean_deficit", rounded(short), text, tone="bad")
    yield from _instalments(case)


def _overdraft(overdraft: Overdraft, case: Circumstances) -> str:
    depth = euros(overdraft.depth)
    if not overdraft.at_month_end:
        text = f"votre compte est passé à découvert ce mois-ci, jusqu’à {depth}"
    elif case.window.current.complete:
        text = f"votre compte finit le mois à découvert de {depth}"
    else:
        text = f"votre compte est à découvert de {depth}"
    if overdraft.deepest >= overdraft.depth * 2:
        text += f", après un creux de {round_euros(overdraft.deepest)}"
    allowed = case.profile.overdraft
    if overdraft.is_allowed is False and allowed:
        text += f", et a dépassé les {euros(allowed)} autorisés"
    return text


def _instalments(case: Circumstances) -> Iterator[Fact]:
    """A finding's amount is what is left to pay: zero when the statement does not tell."""
    running = case.window.findings("instalments")
    left = rounded(sum((finding.amount for finding in running), ZERO))
    monthly = sum((finding.per_month or ZERO for finding in running), ZERO)
    ends = [finding.ends for finding in running if finding.ends]
    subject = "vos paiements en plusieurs fois"
    if left > 0 and len(ends) == len(running):
        text = f"il reste {euros(left)} à régler sur {subject}, jusqu’en {Month.parse(max(ends)).in_french}"
    elif left > 0 and all(finding.amount for finding in running):
        text = f"il reste environ {round_euros(left)} à régler sur {subject}"
    elif monthly:
        text = f"{subject} encore en cours ont pris {euros(monthly)} ce mois-ci"
    else:
        return
    yield Fact("instalments", left or None, text)
