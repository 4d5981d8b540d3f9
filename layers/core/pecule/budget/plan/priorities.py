"""What comes first in each situation."""

from collections.abc import Iterator
from decimal import Decimal

from pecule.budget.doubt import score_is_in_doubt
from pecule.budget.months import Finding
from pecule.budget.plan.circumstances import Circumstances
from pecule.budget.plan.levers import round_up
from pecule.budget.plan.savings import Savings
from pecule.budget.plan.steps import Reason, Step, to_do
from pecule.budget.situation import MONTHS_TO_RECOVER
from pecule.budget.window import Line, Window
from pecule.ledger.categories import BANK_FEES, TAXES, TOBACCO_AND_BETS
from pecule.money import ZERO

# An overdraft ahead, or money to claim back, cannot wait.
URGENT_FINDINGS = ("overdraft_risk", "double_charge", "fee_over_cap")
SAVING_FINDINGS = ("overlapping_subscriptions", "bank_fees", "price_rise")
# Shares of the usual income.
NOTABLE_BETTING = Decimal("0.02")
LARGE_DOUBT = Decimal("0.15")


def pressing(case: Circumstances) -> Iterator[Step]:
    """The steps that come before any cut, most pressing first."""
    window, strain = case.window, case.strain
    savings = window.bucket_line("compound")
    if window.current.complete and not case.ordinary.income:
        yield to_do(Reason.NO_INCOME, savings)
    if strain.fees:
        line = window.line_of(BANK_FEES) or Line(BANK_FEES.name, "core", strain.fees, (), None, category=BANK_FEES)
        yield Step(Reason.FEES, line, ZERO)
    elif strain.overdraft:
        yield to_do(Reason.OVERDRAFT, savings)
    yield from _credit_and_help(case)
    if case.earnings.has_fallen:
        yield to_do(Reason.INCOME_FELL, savings)
    urgent = window.findings(*URGENT_FINDINGS)
    if strain.overdraft:
        urgent = [finding for finding in urgent if finding.kind != "overdraft_risk"]
    if urgent:
        yield _act_on(max(urgent, key=lambda finding: abs(finding.amount)), window)
    betting = _betting(case)
    # While it is going down, other wants come first.
    if betting and betting.current >= betting.usual:
        yield Step(Reason.BETTING, betting, ZERO)


def _credit_and_help(case: Circumstances) -> Iterator[Step]:
    strain = case.strain
    if strain.revolving and needs_help(case) and (strain.fees or strain.overdraft):
        # As two steps they would fill every plan, and none would ever come to wants.
        yield to_do(Reason.REVOLVING_WITH_HELP, strain.revolving.line)
        return
    if strain.revolving:
        yield to_do(Reason.REVOLVING, strain.revolving.line)
    if needs_help(case):
        yield to_do(Reason.GET_HELP, case.window.bucket_line("core"))


def _betting(case: Circumstances) -> Line | None:
    line = case.window.line_of(TOBACCO_AND_BETS)
    if case.in_difficulty and line and line.current >= case.earnings.usual * NOTABLE_BETTING:
        return line
    return None


def needs_help(case: Circumstances) -> bool:
    strain = case.strain
    if not case.in_difficulty:
        return False
    if strain.lasting_deficit or strain.revolving or strain.collected or strain.fees or strain.overdraft:
        return True
    # One month's deficit needs none if undoing its rises, or what a few other months leave, makes up for it.
    cushion = case.window.bucket_line("choice").rise + max(ZERO, case.earnings.dependable_surplus) * MONTHS_TO_RECOVER
    return case.ordinary.compound + cushion < 0 and not _can_ride_out(case)


def _can_ride_out(case: Circumstances) -> bool:
    """Whether the accounts would pay for several more months like this one."""
    balances = case.window.current.balances
    held = (balances.current or ZERO) + (balances.savings or ZERO) if balances else ZERO
    return case.ordinary.income > 0 and held >= -case.ordinary.compound * MONTHS_TO_RECOVER


def building(case: Circumstances, savings: Savings) -> Iterator[Step]:
    """What a household that is not in difficulty builds, in order."""
    window, line = case.window, case.window.bucket_line("compound")
    if case.in_difficulty:
        return
    if steady := savings.steady:
        if steady.live_on:
            yield to_do(Reason.LIVE_ON, line)
        if steady.tax_provision or case.profile.status == "self-employed":
            taxes = window.line_of(TAXES) or Line(TAXES.name, "core", ZERO, (), None, category=TAXES)
            yield Step(Reason.TAX_PROVISION, taxes, steady.tax_provision)
        yield to_do(Reason.EMERGENCY_FUND, line)
        return
    if not window.current.complete:
        return
    if savings.transfer:
        yield Step(Reason.SAVE, line, savings.transfer)
    if savings.provision and savings.bills:
        yield Step(Reason.YEARLY, line, savings.provision)
    elif savings.provision:
        one_off = case.one_offs[0]
        yield Step(Reason.ONE_OFF, one_off.line, one_off.line.usual, provision=savings.provision)
    if any(pace.left for pace in savings.goals):
        yield to_do(Reason.GOAL, line)


def worthwhile(case: Circumstances) -> Iterator[Step]:
    """Better than holding a level, when a step is left."""
    window, month = case.window, case.window.current
    if betting := _betting(case):
        yield Step(Reason.BETTING, betting, ZERO)
    if month.doubt and score_is_in_doubt(month) and month.doubt.amount >= case.earnings.usual * LARGE_DOUBT:
        yield to_do(Reason.SETTLE_DOUBT, window.bucket_line("choice"))
    if findings := window.findings(*SAVING_FINDINGS):
        yield _act_on(max(findings, key=lambda finding: finding.monthly_saving), window)
    if case.earnings.is_modest and case.ordinary.income and not needs_help(case):
        yield to_do(Reason.BENEFITS, window.bucket_line("compound"))
    if not window.lines:
        yield to_do(Reason.DETAIL, window.bucket_line("core"))
    if case.in_difficulty and case.ordinary.income and not case.ordinary.meets("core"):
        yield to_do(Reason.FIXED_COSTS, window.bucket_line("core"))


def always_sound(case: Circumstances, savings: Savings) -> Iterator[Step]:
    """Enough steps to complete any plan."""
    window = case.window
    if not case.ordinary.meets("core"):
        yield to_do(Reason.FIXED_COSTS, window.bucket_line("core"))
    if not case.in_difficulty and not (savings.fund and savings.fund.is_full):
        yield to_do(Reason.EMERGENCY_FUND, window.bucket_line("compound"))
    yield to_do(Reason.FIXED_COSTS, window.bucket_line("core"))
    yield to_do(Reason.CHECK_IN, window.bucket_line("choice"))
    yield to_do(Reason.BENEFITS if case.in_difficulty else Reason.GOAL, window.bucket_line("compound"))


def _act_on(finding: Finding, window: Window) -> Step:
    line = window.line_named(finding.category)
    if line is None:
        return Step(Reason.FINDING, window.bucket_line("compound"), ZERO, finding)
    if line.category is BANK_FEES:
        return Step(Reason.FINDING, line, ZERO, finding)
    saved = abs(finding.amount) if finding.kind == "double_charge" else finding.monthly_saving
    return Step(Reason.FINDING, line, round_up(max(ZERO, line.current - saved)), finding)
