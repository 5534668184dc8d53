"""One lecture as the author gave it: which file serves for what, and its title, date and slug."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from sitegen.course.corrections.file import Correction, read_corrections
from sitegen.course.frontmatter import Notes
from sitegen.course.grouping import Group, caption_stems
from sitegen.course.names import (
    date_in,
    distinct_slug,
    public_name,
    public_path,
    readable,
    recording_name,
    slug_from,
    title_from,
)
from sitegen.course.walk import VIDEO, File
from sitegen.errors import UsageError
from sitegen.text.files import name_key


@dataclass(frozen=True)
class Source:
    """One lecture's files."""

    name: str  # The main file, relative to the course.
    slug: str
    title: str
    date: str
    section: tuple[str, ...]
    main: Path
    stem: str  # What a side file of this lecture is called, before its ending.
    pictures: tuple[Path, ...]  # The recordings, best picture first.
    voices: tuple[Path, ...]  # The same, best sound first.
    captions: tuple[tuple[Path, str], ...]  # Each with the language in its name, if any.
    deck: Path | None
    chapters: Path | None
    notes_file: Path | None
    notes: Notes
    attachments: dict[str, Path] = field(default_factory=dict)
    deck_is_guessed: bool = False  # Only its being the folder's one document makes it the deck.
    corrections_file: Path | None = None
    corrections: tuple[Correction, ...] = ()
    fault: str = ""  # Why it cannot be built, where that showed while it was being found.

    @property
    def files(self) -> list[Path]:
        every = (
            *self.pictures,
            *(path for path, _ in self.captions),
            self.deck,
            self.chapters,
            self.notes_file,
            self.corrections_file,
        )
        return [path for path in every if path]


def _by_picture(group: Group) -> list[File]:
    stems = frozenset(name_key(file.stem) for file in group.recordings)
    return sorted(
        group.recordings,
        key=lambda file: (file.rank >= len(VIDEO), recording_name(file.stem, stems).picture_rank, file.rank),
    )


def main_file(group: Group) -> File:
    return (_by_picture(group) or group.of_kind("captions"))[0]


def source_of(
    group: Group, course: Path, number: int, siblings: int, all_notes: dict[Path, Notes], warnings: list[str]
) -> tuple[tuple[str, ...], Source]:
    """The lecture, after the names that it is sorted by."""
    main, pictures = main_file(group), _by_picture(group)
    stem = main.stem if pictures else caption_stems(main)[-1][0]
    key = recording_name(stem, frozenset(name_key(file.stem) for file in pictures)).lecture
    if not group.nameless and name_key(stem) != key:
        stem = stem[: len(key)]  # Without the name of the view.
    folders = main.path.parent.relative_to(course).parts
    title, date, identity = title_from(stem), date_in(stem), key if group.nameless else stem
    order, section = (*folders, stem), folders
    # Zoom's cloud names tell a folder's meetings apart; other programs' names say nothing.
    if group.nameless and folders and (siblings == 1 or not date):
        title, section = title_from(folders[-1]), folders[:-1]
        date = date or date_in(folders[-1])
        title = title if siblings == 1 else f"{title} ({number})"
        identity = identity if number > 1 or date_in(stem) else ""
    elif group.nameless and not date:
        title = title_from(course.name) + (f" ({number})" if siblings > 1 else "")

    if public_name(stem) != stem:
        identity = public_name(identity)

    chosen: dict[str, Path] = {}
    for kind in ("deck", "chapters", "notes", "corrections"):
        for file in group.of_kind(kind):
            if chosen.setdefault(kind, file.path) == file.path:
                continue
            if kind in ("notes", "corrections"):
                raise UsageError(f"{file.path}: {chosen[kind].name} is this lecture's {kind} too. Keep one.")
            if kind == "chapters":
                warnings.append(f"{file.path}: not used, because {chosen[kind].name} is. Keep one.")
    notes = all_notes[chosen["notes"]] if "notes" in chosen else Notes()
    if notes.deck:
        chosen["deck"] = chosen["notes"].parent / notes.deck
        if not (chosen["deck"].is_file() and chosen["deck"].resolve().is_relative_to(course)):
            raise UsageError(
                f'{chosen["notes"]}: deck: there is no "{notes.deck}" in the course. Correct it.'
            )
    # Opencast keeps the sound with the presenter.
    voices = sorted(pictures, key=lambda file: not name_key(file.stem).endswith("presenter"))
    return tuple(map(name_key, order)), Source(
        name=readable(main.path.relative_to(course).as_posix()),
        slug=notes.slug or slug_from("/".join((*map(public_name, folders), identity))),
        title=notes.title or title,
        date=notes.date or date,
        section=tuple(map(title_from, section)),
        main=main.path,
        stem=main.stem if pictures else stem,
        pictures=tuple(file.path for file in pictures),
        voices=tuple(file.path for file in voices),
        captions=tuple((file.path, _declared(file, stem)) for file in group.of_kind("captions")),
        deck=chosen.get("deck"),
        chapters=chosen.get("chapters"),
        notes_file=chosen.get("notes"),
        notes=notes,
        corrections_file=chosen.get("corrections"),
        corrections=read_corrections(chosen["corrections"]) if "corrections" in chosen else (),
        deck_is_guessed=not notes.deck
        and any(
            file.path == chosen.get("deck") and name_key(file.stem) != "slides" for file in group.adopted
        ),
    )


def _declared(captions: File, stem: str) -> str:
    readings = caption_stems(captions)
    return next(
        (language for name, language in readings if name_key(name) == name_key(stem)), readings[-1][1]
    )


def with_distinct_slugs(sources: list[Source], published: Mapping[str, str]) -> list[Source]:
    """Where two names give one slug, each keeps the address it has. Failing that, the shorter name wins.

    `published` has the file behind each slug of the site as it stands.
    """

    def has(source: Source, slug: str) -> bool:
        return public_path(published.get(slug, "")) == public_path(source.name)

    owners: dict[str, Source] = {}
    for source in sorted(sources, key=lambda s: (not s.notes.slug, not has(s, s.slug), len(s.stem), s.name)):
        if not source.notes.slug and has(source, distinct_slug(source.slug, source.name)):
            continue
        other = owners.setdefault(source.slug, source)
        if other is not source and source.notes.slug:
            raise UsageError(f"{source.notes_file}: {other.name} has the slug {source.slug} too. Change one.")
    return [s if owners.get(s.slug) is s else replace(s, slug=distinct_slug(s.slug, s.name)) for s in sources]
