"""For `serve`: publishing each new lecture as soon as it is surveyed, while the others still wait."""

import threading
from collections.abc import Callable, Sequence

from sitegen.build.attempts import Attempts
from sitegen.build.preparing import unsurveyed
from sitegen.build.steps import survey
from sitegen.build.values import Inputs, Surveyed
from sitegen.running.runner import StageRunner


def survey_with_previews(
    lectures: list[Inputs], attempts: Attempts, complete: Callable[[Sequence[Surveyed]], object]
) -> None:
    due = unsurveyed(lectures, attempts)
    ready: list[Surveyed] = []
    publishing = threading.Lock()

    def survey_and_show(inputs: Inputs, runner: StageRunner) -> None:
        surveyed = survey(inputs, runner)
        with publishing:
            ready.append(surveyed)
            if len(ready) < len(due):  # The last one is published with the whole course.
                complete(ready)
                attempts.workspace.observer.note(f"Ready to view: {inputs.source.title}")

    attempts.each(survey_and_show, due)
