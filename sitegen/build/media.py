"""Each lecture's published media: planned, encoded once, then given its chapters."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from sitegen.build.lectures import Work
from sitegen.config import Settings
from sitegen.digests import digest
from sitegen.media.embed import embed_chapters
from sitegen.media.encode import REVISION, Job, Rate, media_name, publish_media
from sitegen.model import Chapter, Media
from sitegen.publish.budget import Planned, plan
from sitegen.running.cache import Cache
from sitegen.running.runner import StageRunner, Trace

_PAGE_BYTES_AN_HOUR = 1_500_000


@dataclass(frozen=True)
class MediaFile:
    media: Media
    name: str  # In the cache.


def media_job(work: Work) -> Job | None:
    """None when the lecture has no media of ours to publish."""
    inputs, survey = work.inputs, work.survey
    if work.source.notes.url or not (inputs.picture or survey.sound):
        return None
    return Job(inputs.picture, inputs.voice if survey.sound else None, survey.sound, survey.timeline)


def _encode(task: tuple[Job, Path]) -> Media:
    return publish_media(*task)


class MediaStore:
    """Keeps one copy of each lecture's media: new chapters go into the last copy, which is then dropped."""

    def __init__(self) -> None:
        self.rates: dict[str, Rate | None] = {}
        self._superseded: set[str] = set()

    def fit_github_pages(self, works: Sequence[Work], settings: Settings) -> None:
        planned = [Planned(w.source.name, job, w.survey.shows_slides) for w in works if (job := media_job(w))]
        other_bytes = 0
        for work in works:
            extras = [
                *work.source.attachments.values(),
                *([work.source.deck] if settings.download_deck else []),
            ]
            other_bytes += work.survey.picture_bytes + sum(path.stat().st_size for path in extras if path)
            other_bytes += round(work.survey.timeline.duration / 3600 * _PAGE_BYTES_AN_HOUR)
        rates = plan(planned, other_bytes, settings.publish)
        self.rates = {lecture.name: rate for lecture, rate in zip(planned, rates, strict=True)}

    def _job(self, work: Work) -> tuple[Job, str] | None:
        if not (job := media_job(work)):
            return None
        job = replace(job, rate=self.rates.get(work.source.name))
        sources = [recording and recording.digest for recording in (job.picture, job.voice)]
        return job, digest("media", REVISION, sources, job.sound, job.timeline, job.rate)

    def encoded(self, work: Work) -> MediaFile | None:
        """The media with whichever chapters it last had."""
        if not (found := self._job(work)):
            return None
        job, key = found
        runner = replace(work.runner, trace=Trace())  # So that this copy does not count as needed.
        with suppress(KeyError):
            return runner.recall(runner.cache.load(key, str), MediaFile).load()

        def encode(inner: StageRunner) -> MediaFile:
            target = inner.scratch / media_name(job)
            (media,) = inner.map(_encode, [(job, target)])
            return _keep(media, target, inner)

        return runner.stage("preparing the media", key, MediaFile, encode, REVISION).load()

    def with_chapters(self, work: Work, chapters: Sequence[Chapter]) -> MediaFile | None:
        if not (found := self._job(work)):
            return None
        job, key = found

        def embed(inner: StageRunner) -> MediaFile:
            earlier = self.encoded(work)
            assert earlier
            target = inner.scratch / media_name(job)
            embed_chapters(inner.cache.file(earlier.name), chapters, target)
            self._superseded.add(earlier.name)
            return _keep(earlier.media, target, inner)

        marks = [(chapter.start, chapter.end, chapter.title) for chapter in chapters]
        saved = work.runner.stage("embedding chapters", (key, marks), MediaFile, embed, REVISION)
        work.runner.cache.save(key, saved.key)
        work.runner.trace.keys.add(key)
        return saved.load()

    def drop_superseded(self, cache: Cache, needed: set[str]) -> None:
        for name in self._superseded - needed:
            cache.file(name).unlink(missing_ok=True)


def _keep(media: Media, path: Path, runner: StageRunner) -> MediaFile:
    size = path.stat().st_size
    name = runner.cache.adopt_file(path)
    runner.trace.files.add(name)
    return MediaFile(replace(media, size=size), name)
