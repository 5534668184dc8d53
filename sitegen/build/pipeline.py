"""Building a course's site: prepare, survey, brief, analyse, finish, review, publish."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from sitegen.build.attempts import Attempts
from sitegen.build.finishing import finish
from sitegen.build.media import plan_media
from sitegen.build.preparing import begin, prepare
from sitegen.build.previewing import survey_with_previews
from sitegen.build.publishing import Site, publish, read_site
from sitegen.build.reporting import BuildObserver, Options, Published, Report
from sitegen.build.reviewing import review
from sitegen.build.steps import analyse_all, brief_all, survey
from sitegen.build.values import Surveyed
from sitegen.running.workspace import open_workspace


def build(folder: Path, options: Options, observer: BuildObserver) -> Report:
    site = read_site(folder, options)
    with open_workspace(
        site.folder, site.settings.speech, observer, options.jobs, options.cluster, options.dry_run
    ) as workspace:
        contents, attempts = begin(site.contents, workspace)
        site = replace(site, contents=contents)
        inputs = prepare(site.contents, site.settings, attempts, observer)
        published = None
        if not options.dry_run:
            if options.preview:
                survey_with_previews(
                    inputs, attempts, partial(_complete, site, options, attempts, last=False)
                )
            surveyed = attempts.each(survey, inputs)
            published = _complete(site, options, attempts, surveyed, last=True)
            attempts.record_use()
    return Report(
        site.output, attempts.built, attempts.failures, site.contents.warnings + attempts.warnings, published
    )


def _complete(
    site: Site, options: Options, attempts: Attempts, surveyed: Sequence[Surveyed], last: bool
) -> Published | None:
    """Everything after the survey: the steps in which lectures depend on each other."""
    media = plan_media(surveyed, site.settings, options.github_pages)
    briefed = brief_all(surveyed, site.settings, site.contents.glossary, attempts)
    analysed = analyse_all(briefed, media, attempts, workers_idle=last)
    finished = attempts.each(partial(finish, site.settings, media), analysed)
    flagged = attempts.each(review, analysed) if options.github_pages else []
    published = publish(site, finished, attempts)
    return published and replace(published, flagged=tuple(chain(*flagged)))
