"""Joining a lecture's analysis to its media, and remembering the result in case a later build fails."""

from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import quote

import msgspec

from sitegen.build.assembly import Finished, Stored
from sitegen.build.cache import digest
from sitegen.build.lectures import Work
from sitegen.build.media import MediaStore
from sitegen.config import Settings
from sitegen.model import Chapter, Lecture, Media


@dataclass(frozen=True)
class _LastGood:
    lecture: str
    chapters: tuple[Chapter, ...]
    media: Media | None
    deck: str
    files: Stored


def _last_good_key(work: Work, settings: Settings) -> str:
    """Changes with everything that hides something, so that a kept page never shows what is now hidden."""
    source, notes = work.source, work.source.notes
    hidden = (notes.start, notes.end, notes.cut, notes.url, notes.speaker, source.deck is None)
    shown = (
        settings.download_deck,
        settings.speakers,
        settings.replace,
        settings.index,
        settings.publish.media_url,
    )
    key = digest("last good", source.name, hidden, shown)
    work.runner.trace.keys.add(key)
    return key


def _titled_chapters(work: Work) -> tuple[Chapter, ...]:
    saved = work.lecture
    listed = work.runner.stage(
        "listing chapters", saved.digest, tuple[Chapter, ...], lambda _: saved.load().chapters
    )
    if work.authored:
        return tuple(
            replace(a, keyphrases=c.keyphrases) for a, c in zip(work.authored, listed.load(), strict=True)
        )
    return tuple(replace(chapter, title=chapter.title or work.source.title) for chapter in listed.load())


def finish(work: Work, settings: Settings, store: MediaStore) -> Finished:
    source, runner, chapters = work.source, work.runner, _titled_chapters(work)
    media, files = None, {}
    if source.notes.url:
        media = Media(source.notes.url, has_picture=bool(work.inputs.picture or not work.inputs.voice))
    elif published := store.with_chapters(work, chapters):
        media, files = published.media, {published.media.url: published.name}
    deck = ""
    if (path := source.deck) and settings.download_deck:
        deck = f"slides{path.suffix.lower()}"
        key = (deck, work.inputs.digests[path])
        files |= runner.stage("copying the deck", key, Stored, lambda r: r.save_files({deck: path})).load()
    runner.cache.save(
        _last_good_key(work, settings), _LastGood(work.lecture.key, chapters, media, deck, files)
    )
    return Finished(source, work.lecture, chapters, media, deck, files)


def last_good(work: Work, settings: Settings) -> Finished | None:
    runner = work.runner
    with suppress(KeyError, msgspec.DecodeError):
        kept: _LastGood = runner.cache.load(_last_good_key(work, settings), _LastGood)
        if all(map(runner.cache.has_file, kept.files.values())):
            lecture = runner.recall(kept.lecture, Lecture)
            lecture.load()  # An earlier version may have saved it in another shape.
            runner.trace.files.update(kept.files.values())
            return Finished(
                work.source,
                lecture,
                kept.chapters,
                kept.media,
                kept.deck,
                kept.files,
            )
    return None


def hosted_elsewhere(finished: Finished, base: str) -> tuple[Finished, Stored]:
    """The lecture with its media at `base`, and the files to upload there."""
    media = finished.media
    if not (base and media and media.url in finished.files):
        return finished, {}
    # One flat folder, because some hosts (GitHub's releases among them) have no others.
    name = f"{finished.source.slug}-{media.url}"
    files = dict(finished.files)
    uploads = {name: files.pop(media.url)}
    return replace(
        finished, media=replace(media, url=f"{base.rstrip('/')}/{quote(name)}"), files=files
    ), uploads
