"""Joining a lecture's analysis to its media."""

from dataclasses import replace
from urllib.parse import quote

from sitegen.build.assembly import Finished, Stored
from sitegen.build.lectures import Work
from sitegen.build.media import MediaStore
from sitegen.config import Settings
from sitegen.model import Chapter, Media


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
    return Finished(source, work.lecture, chapters, media, deck, files)


def upload_name(slug: str, name: str) -> str:
    # One flat folder, because some hosts (GitHub's releases among them) have no others.
    return f"{slug}-{name}"


def hosted_elsewhere(finished: Finished, base: str) -> tuple[Finished, Stored]:
    """The lecture with its media at `base`, and the files to upload there."""
    media = finished.media
    if not (base and media and media.url in finished.files):
        return finished, {}
    name = upload_name(finished.source.slug, media.url)
    files = dict(finished.files)
    uploads = {name: files.pop(media.url)}
    return replace(
        finished, media=replace(media, url=f"{base.rstrip('/')}/{quote(name)}"), files=files
    ), uploads
