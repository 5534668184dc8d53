"""A lecture's last good page, for when it fails. The record is in the output, so it outlives the cache."""

import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from sitegen.build.assembly import Finished, Stored
from sitegen.build.finishing import upload_name
from sitegen.build.lectures import Work
from sitegen.config import Settings
from sitegen.digests import digest, encode
from sitegen.model import Chapter, Lecture, Media
from sitegen.running.runner import StageRunner
from sitegen.site.addresses import picture_path
from sitegen.site.folder import uploads_folder


@dataclass(frozen=True)
class _Record:
    """Nothing in it is more than the page shows."""

    slug: str
    lecture: Lecture
    chapters: tuple[Chapter, ...]
    media: Media | None
    deck: str
    files: Stored


def _record_path(work: Work, settings: Settings) -> str:
    """Changes with everything that hides something, so that a kept page never shows what is now hidden."""
    source, notes = work.source, work.source.notes
    hidden = (notes.start, notes.end, notes.cut, notes.url, notes.speaker, source.deck is None)
    shown = (settings.download_deck, settings.speakers, settings.replace, settings.index)
    return f".sitegen-kept/{digest(source.name, hidden, shown, settings.publish.media_url)}"


def record(work: Work, finished: Finished, settings: Settings, runner: StageRunner) -> Stored:
    """The file for the output folder."""
    path, slug = _record_path(work, settings), work.source.slug
    rest = (finished.chapters, finished.media, finished.deck, finished.files)

    def write(inner: StageRunner) -> Stored:
        return inner.save_files({path: zlib.compress(encode(_Record(slug, finished.lecture.load(), *rest)))})

    return runner.stage("keeping the page", (path, slug, finished.lecture.digest, rest), Stored, write).load()


def last_good(work: Work, settings: Settings, output: Path, runner: StageRunner) -> Finished | None:
    # An earlier version may have written it in another shape.
    with suppress(OSError, KeyError, zlib.error, msgspec.DecodeError):
        data = (output / _record_path(work, settings)).read_bytes()
        kept = msgspec.msgpack.decode(zlib.decompress(data), type=_Record)
        pictures = {kept.lecture.poster, *(slide.image for slide in kept.lecture.slides)} - {""}
        for path, name in (kept.files | {picture_path(name): name for name in pictures}).items():
            places = (
                output / "lectures" / kept.slug / path,
                uploads_folder(output) / upload_name(kept.slug, path),
            )
            runner.cache.restore_file(name, places)
            runner.trace.files.add(name)
        lecture = runner.stage("keeping the lecture", data, Lecture, lambda _: kept.lecture)
        return Finished(work.source, lecture, kept.chapters, kept.media, kept.deck, kept.files)
    return None
