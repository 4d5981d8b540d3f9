"""A model's text for one script, through its first try and its one repair."""

from pecule.errors import AdviceParseError, WordingRejectedError
from pecule.narration.check import Verdict, check
from pecule.narration.prompt import build_prompt, by_key, read_reply, repair_prompt
from pecule.narration.script import Completion, Model, Prompt, Script


class Draft:
    def __init__(self, script: Script, model: Model) -> None:
        self._script = script
        self._model = model
        self._groups = by_key(script.passages)
        self._verdicts = {key: [Verdict(problem="unwritten")] * len(group) for key, group in self._groups.items()}
        self._shape_error: AdviceParseError | None = None
        self.completions: list[Completion] = []
        self.accepted_at_first_try = 0
        self.trimmed_at_first_try = 0

    @property
    def accepted(self) -> tuple[str | None, ...]:
        remaining = {key: iter(verdicts) for key, verdicts in self._verdicts.items()}
        in_order = (next(remaining[passage.key]) for passage in self._script.passages)
        return tuple(None if verdict.problem else verdict.text for verdict in in_order)

    def write(self) -> None:
        """Raise unless every field ends up accepted. What was accepted stays either way."""
        prompt = build_prompt(self._script)
        reply = self._ask(prompt)
        self.accepted_at_first_try = sum(text is not None for text in self.accepted)
        self.trimmed_at_first_try = sum(bool(one.trimmed) for group in self._verdicts.values() for one in group)
        if self._problems():
            reply = self._ask(repair_prompt(prompt, reply, self._problems(), self._script))
        if problems := self._problems():
            message = f"The model's text failed the check twice: {', '.join(problems)}."
            raise self._shape_error or WordingRejectedError(message, reply)

    def _ask(self, prompt: Prompt) -> str:
        completion = self._model.complete(prompt)
        self.completions.append(completion)
        self._shape_error = None
        try:
            fields = read_reply(completion.text, self._groups)
        except AdviceParseError as error:
            self._refuse(list(self._groups), error)
        else:
            for key in self._groups:
                self._take(key, fields.get(key), completion.text)
        return completion.text

    def _take(self, key: str, value: object, reply: str) -> None:
        group = self._groups[key]
        items = value if len(group) > 1 else [value]
        if value is None or not isinstance(items, list) or len(items) != len(group):
            expected = f"a list of exactly {len(group)} texts" if len(group) > 1 else "a text"
            self._refuse([key], AdviceParseError(f"In the model's reply, {key} must be {expected}.", reply))
            return
        self._verdicts[key] = [
            check(item, passage, self._script) if verdict.problem else verdict
            for item, passage, verdict in zip(items, group, self._verdicts[key], strict=True)
        ]

    def _refuse(self, keys: list[str], error: AdviceParseError) -> None:
        for key in keys:
            for index, verdict in enumerate(self._verdicts[key]):
                if verdict.problem:
                    self._verdicts[key][index] = Verdict(problem=error.message)
                    self._shape_error = error

    def _problems(self) -> dict[str, str]:
        return {
            f"{key}[{index}]" if len(verdicts) > 1 else key: verdict.problem
            for key, verdicts in self._verdicts.items()
            for index, verdict in enumerate(verdicts)
            if verdict.problem
        }
