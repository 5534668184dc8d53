"""One lecture's files as the cache knows them: by content."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sitegen.config import Settings
from sitegen.course.source import Source
from sitegen.digests import digest
from sitegen.disk import stamp
from sitegen.errors import LectureError
from sitegen.export.formats import clock
from sitegen.model import Probe, Recording, Timeline
from sitegen.running.runner import StageRunner
from sitegen.speech.models import identity, model_name


@dataclass(frozen=True)
class Inputs:
    source: Source
    settings: Settings
    picture: Recording | None
    voice: Recording | None
    digests: dict[Path, str]
    model: str  # Stands for the speech settings and, when the model is a folder, for what is in it.

    @property
    def main(self) -> Recording | None:
        return self.picture or self.voice

    @property
    def language(self) -> str:
        """As the author gave it; empty when it has to be detected."""
        return self.source.notes.language or self.settings.language

    @property
    def duration(self) -> float:
        return max((r.probe.duration for r in (self.picture, self.voice) if r), default=0.0)

    def timeline(self, duration: float) -> Timeline:
        try:
            return self.source.notes.timeline(duration)
        except ValueError as error:
            raise LectureError(f"{self.source.notes_file}: {error}. Correct the front matter.") from None

    @property
    def survey_key(self) -> object:
        """All that the slow stages read."""
        source = self.source
        return (
            [recording and recording.digest for recording in (self.picture, self.voice)],
            [(path.name, self.digests[path], language) for path, language in source.captions],
            source.deck and (source.deck.name, self.digests[source.deck]),
            (source.notes.start, source.notes.end, source.notes.cut),
            self.language,
            self.model,
        )


def read_inputs(source: Source, settings: Settings, runner: StageRunner) -> Inputs:
    """Also sets the runner to watch the files from here on."""
    runner.watched = tuple((path, stamp(path)) for path in source.files if path != source.notes_file)
    digests = {path: runner.cache.digest_file(path) for path, _ in runner.watched}

    def recording(path: Path) -> Recording:
        def examine(inner: StageRunner) -> Probe:
            from sitegen.media.probe import probe

            [found] = inner.map(probe, [path])
            return found

        return Recording(path, digests[path], runner.stage("probing", digests[path], Probe, examine).load())

    picture = next((found for found in map(recording, source.pictures) if found.probe.video), None)
    voice = next((found for found in map(recording, source.voices) if found.probe.audio), None)
    if main := picture or voice:
        for path in source.pictures:
            with suppress(LectureError):  # A spare copy need not be sound.
                if abs(recording(path).probe.duration - main.probe.duration) > 5 + 0.02 * main.probe.duration:
                    runner.warn(
                        f"{path.name} is taken for the same lecture but differs in length. "
                        "If it is another lecture, rename it."
                    )
    if main and main.probe.ends_abruptly:
        runner.warn(
            f"it ends abruptly at {clock(main.probe.duration)}, so it may be cut off. "
            "If the lecture was longer, copy the file again."
        )
    speech = settings.speech
    model = digest(speech.model_copy(update={"model": identity(model_name(speech, ""))}))
    return Inputs(source, settings, picture, voice, digests, model)
