"""The one path from a script to its text: ask, check, repair once, fall back field by field."""

from pecule.errors import AdviceGenerationError, WordingRejectedError
from pecule.narration.outcome import Narration
from pecule.narration.script import Model, Script


def narrate(script: Script, model: Model | None = None, *, fallback: bool = True) -> Narration:
    """Never raises a model's failure unless `fallback` is false."""
    if model is None:
        return Narration(script, (None,) * len(script.passages))
    # The check's patterns are compiled on import, which the rule writer has no use for.
    from pecule.narration.draft import Draft

    draft = Draft(script, model)
    error = None
    try:
        draft.write()
    except AdviceGenerationError as failure:
        error = failure
    narration = Narration(
        script, draft.accepted, error, tuple(draft.completions), draft.accepted_at_first_try, draft.trimmed_at_first_try
    )
    some_fields_rejected = isinstance(error, WordingRejectedError) and narration.source == "mixed"
    if error and not fallback and not some_fields_rejected:
        raise error
    return narration
