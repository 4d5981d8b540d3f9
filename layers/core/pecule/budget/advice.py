"""From a request to everything that code decides, and from its narration to the response."""

from typing import NamedTuple, Self

from pecule.budget.areas import Area, find_areas, trend
from pecule.budget.plan.build import Plan, make_plan
from pecule.budget.plan.follow_up import follow_up
from pecule.budget.request import AdviceRequest
from pecule.budget.request_warnings import request_warnings
from pecule.budget.response import AdviceResponse, BucketShare, FollowUp, ProblemArea
from pecule.budget.score import BUCKET_NAMES, TARGETS, BudgetBucket
from pecule.budget.window import Window
from pecule.budget.wording import sections
from pecule.budget.wording.script import write_script
from pecule.money import rounded
from pecule.narration.outcome import Narration
from pecule.narration.script import Script


class Assessment(NamedTuple):
    window: Window
    areas: list[Area]
    plan: Plan
    follow_ups: list[FollowUp]
    warnings: list[str]

    @classmethod
    def of(cls, request: AdviceRequest, *, is_whole_history: bool = False) -> Self:
        plan = make_plan(request, is_whole_history=is_whole_history)
        window = plan.case.window
        follow_ups = follow_up(request.previous_actions, window.current, plan.case.one_offs)
        return cls(window, find_areas(window, plan), plan, follow_ups, request_warnings(request, window))

    @property
    def script(self) -> Script:
        return write_script(self.areas, self.plan, self.follow_ups)

    def response(self, narration: Narration) -> AdviceResponse:
        month, plan = self.window.current, self.plan
        return AdviceResponse(
            analysis=narration.text("analysis"),
            problem_areas=list(map(_problem_area, self.areas, narration.texts("problem_areas"))),
            recommendations=narration.texts("recommendations"),
            encouragement=narration.text("encouragement"),
            month=month.key,
            compared_with=self.window.previous.key,
            income=rounded(month.total_income),
            buckets=[self._share(bucket) for bucket in TARGETS],
            score=month.score,
            score_label=month.score_label,
            smoothed_score=month.smoothed.money_map.score if month.smoothed else None,
            actions=[step.action for step in plan.steps],
            projected_score=plan.projected.score,
            projected_ordinary_score=plan.ordinary_projected.score if plan.month_is_unusual else None,
            follow_up=self.follow_ups,
            findings=month.findings,
            situation=plan.case.strain.situation,
            doubt=sections.score_doubt(month),
            usual=sections.usual_month(plan),
            steady_budget=sections.steady_budget(plan),
            reserve=sections.reserve(plan),
            yearly=sections.yearly_calendar(plan),
            goals=sections.goal_progress(plan),
            **narration.fields(*self.warnings),
        )

    def _share(self, bucket: BudgetBucket) -> BucketShare:
        money_map = self.window.current.money_map
        return BucketShare(
            bucket=bucket,
            name=BUCKET_NAMES[bucket],
            amount=rounded(money_map.amount(bucket)),
            percentage=money_map.percentage(bucket),
            target=TARGETS[bucket],
            met=money_map.meets(bucket),
            trend=trend(self.window.bucket_line(bucket)),
        )


def _problem_area(area: Area, comment: str) -> ProblemArea:
    return ProblemArea(
        category=area.line.name,
        amount=rounded(area.line.current),
        trend=trend(area.line),
        status="problem" if area.is_problem else "watch",
        at_stake=rounded(area.at_stake),
        comment=comment,
    )
