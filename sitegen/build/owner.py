"""Which course an output folder belongs to, so that building one course never removes another's site."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from sitegen.config import Settings
from sitegen.course.discover import Contents
from sitegen.course.names import public_path
from sitegen.course.settings import SETTINGS_FILE
from sitegen.course.source import Source
from sitegen.digests import digest
from sitegen.errors import UsageError
from sitegen.running.workspace import CACHE
from sitegen.site.folder import MANIFEST

_OPENING_BYTES = 16_384


@dataclass(frozen=True)
class Owner:
    """Stored in users' output folders, as digests, since the folder may be uploaded whole."""

    places: tuple[str, ...]  # The course's path, and its folder's identity on the disk, which a move keeps.
    lectures: tuple[str, ...]  # These outlast a move to another disk.


@dataclass(frozen=True)
class _Manifest:
    course: Owner | None = None


@dataclass(frozen=True)
class _Listed:
    slug: str
    source: str


@dataclass(frozen=True)
class EarlierSite:
    """What its `course.json` says."""

    title: str = ""
    lectures: list[_Listed] = field(default_factory=list)

    @property
    def sources(self) -> dict[str, str]:
        return {lecture.slug: lecture.source for lecture in self.lectures}


def read_earlier_site(output: Path) -> EarlierSite:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((output / "course.json").read_bytes(), type=EarlierSite)
    return EarlierSite()


def recorded_owner(output: Path) -> Owner | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((output / MANIFEST).read_bytes(), type=_Manifest).course
    return None


def claim(
    output: Path, earlier: EarlierSite, course: Path, settings: Settings, contents: Contents
) -> Owner | None:
    """What to record there; nothing for a folder inside the course. Raises UsageError if it is another's."""
    if output.is_relative_to(course) or output == (course / "site").resolve():
        return None
    sources, status = contents.sources + contents.withheld, course.stat()
    owner = Owner(
        places=(digest(ascii(course)), digest(status.st_dev, status.st_ino or ascii(course))),
        lectures=tuple(sorted(_mark(source, settings.title) for source in sources)),
    )
    if recorded := recorded_owner(output):
        is_own = bool({*owner.places} & {*recorded.places}) or _share(recorded.lectures, owner.lectures) > 0.5
    else:
        listed = tuple(map(public_path, earlier.sources.values()))
        share = _share(listed, tuple(public_path(source.name) for source in sources))
        same_title = earlier.title == (settings.title or contents.title(course))
        # A title that comes from the folder's name changes when the folder is renamed.
        is_own = share > 0 if same_title else share > 0.5 and not settings.title
        is_own = is_own and not _is_a_courses_own(output, listed)
    if earlier.lectures and not is_own:
        raise UsageError(
            f'{output}: holds the site of another course, "{earlier.title}", which would be lost. '
            "Choose another folder with -o, or remove this one first."
        )
    return owner


def _mark(source: Source, title: str) -> str:
    with suppress(OSError), source.main.open("rb") as file:
        return digest(title, source.name, source.main.stat().st_size, file.read(_OPENING_BYTES))
    return digest(title, source.name)


def _share(theirs: tuple[str, ...], ours: tuple[str, ...]) -> float:
    return sum(each in ours for each in theirs) / max(1, len(theirs))


def _is_a_courses_own(output: Path, listed: tuple[str, ...]) -> bool:
    """Whether the lectures that it was built from still lie beside it."""
    is_course = (output.parent / SETTINGS_FILE).exists() or (output.parent / CACHE).exists()
    return is_course and any((output.parent / name).exists() for name in listed)
