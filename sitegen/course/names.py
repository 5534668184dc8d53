"""What the names of files and folders say: which belong together, and a title, a date and a slug."""

import datetime
import re
import unicodedata
from dataclasses import dataclass
from pathlib import PurePosixPath

from sitegen.digests import digest
from sitegen.text.files import name_key

_ZOOM_CLOUD = re.compile(
    r"GMT(\d{4})(\d\d)(\d\d)-(\d{6})_?(.*?)(?:_(as|avo|gvo|gallery))?(?:_\d+x\d+)?", re.I
)
_ZOOM_LOCAL = re.compile(r"(?:zoom_|audio_only_?)(\d*)|(?:video|audio)(\d{3,})")
_ZOOM_FOLDER = re.compile(r"(\d{4}-\d\d-\d\d) \d\d\.\d\d\.\d\d ?(.*)")
EMAIL = r"[\w.+%'-]+@[^\W\d_][\w-]*(?:\.[\w-]+)*\.[^\W\d_]{2,}"
_MEETING_NUMBER = r"(?<!\d)(?:\d{9,11}|\d{3}[ -]\d{3,4}[ -]\d{3,4})(?!\d)"
# Each keeps its first group.
_PRIVATE = (
    rf"()[ (<]*{EMAIL}(?:['’]s)?[)>]?",
    rf"(\d\d\.\d\d\.\d\d(?: .*?)?)[ _-]+{_MEETING_NUMBER}",  # Zoom's folder: the time, the topic, the ID.
    rf"(zoom|webex|webinar|meeting|(?<![a-z])(?=id))[ _#-]*(?:id[ _:#-]*)?{_MEETING_NUMBER}",
    r"(video|audio|(?<![^\W_]))[ _-]*[89]\d\d[ -]?\d{4}[ -]?\d{4}(?![^\W_])",  # Zoom's, wherever it stands.
    # Google Meet's code, before the date and time.
    r"()(?<![\w-])[a-z]{3}-[a-z]{4}-[a-z]{3}(?=[ _-]+\(?\d{4}[-_]\d\d[-_]\d\d\D+\d\d?\D\d\d)",
)
_COPY = r"(?:copy of |kopie von )?{}(?:[ _-]*\(\d+\)|[ _.(-].*(?:cop[yi]|kopie|conflict).*)?"
_VIEW = re.compile(r"(?:(.*?)[ _.-]+)?\(?(presenter|presentation|(?:gallery|speaker|screen)[ _-]?view)\)?")
_DATE = re.compile(r"(?<!\d)(\d{4})[-_.](\d\d)[-_.](\d\d)(?!\d)")
_NAMELESS = {"video", "audio", "recording", "lecture"}
# Zoom's "as" is the shared screen alone; "avo" and "gvo" are the speaker and the gallery without it.
_VIEWS_BY_PICTURE = ("presentation", "screenview", "as", "", "gallery", "speakerview", "avo", "presenter")
_MAX_SLUG = 80


def public_name(name: str) -> str:
    """A file's stem or a folder's name without the meeting ID or e-mail address that a recorder put in it."""
    public = name
    for pattern in _PRIVATE:
        public = re.sub(pattern, r"\1", public, flags=re.I)
    return name if public == name else public.replace("()", "").strip(" _-") or "Lecture"


def public_path(name: str) -> str:
    path = PurePosixPath(name)
    return "/".join(map(public_name, (*path.parts[:-1], path.stem))) + path.suffix


def is_copy_name(stem: str, original: str) -> bool:
    """Whether a file manager or a sync program would give a copy of `original` this name."""
    copy, original = name_key(stem), name_key(original)
    return copy != original and bool(re.fullmatch(_COPY.format(re.escape(original)), copy))


@dataclass(frozen=True)
class RecordingName:
    lecture: str  # The same for all the files of one lecture in a folder.
    view: str = ""
    nameless: bool = False  # Named by the recording program, so its folder says more.

    @property
    def picture_rank(self) -> int:
        return (
            _VIEWS_BY_PICTURE.index(self.view) if self.view in _VIEWS_BY_PICTURE else len(_VIEWS_BY_PICTURE)
        )


def recording_name(stem: str, neighbours: frozenset[str] = frozenset()) -> RecordingName:
    """`neighbours` are the `name_key`s of the folder's recordings."""
    name = name_key(stem)
    if zoom := _ZOOM_CLOUD.fullmatch(name):
        return RecordingName("gmt{}{}{}-{}".format(*zoom.groups()), zoom[6] or "", nameless=True)
    if zoom := _ZOOM_LOCAL.fullmatch(name):
        return RecordingName(f"zoom {zoom[1] or zoom[2] or 0}", nameless=True)
    if view := _VIEW.fullmatch(name):
        others = filter(None, map(_VIEW.fullmatch, neighbours - {name}))
        # "Group presentation" is a title unless there is another view of "Group".
        if not view[1] or any(other[1] == view[1] for other in others):
            return RecordingName(view[1] or "presentation", re.sub("[ _-]", "", view[2]), not view[1])
    return RecordingName(name, nameless=name in _NAMELESS)


def date_in(name: str) -> str:
    found = _ZOOM_CLOUD.fullmatch(name) or _DATE.search(name)
    try:
        return datetime.date(*map(int, found.groups()[:3])).isoformat() if found else ""
    except ValueError:
        return ""


def readable(name: str) -> str:
    """A name as text: one Unicode form, and no bytes that are not characters."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def title_from(name: str) -> str:
    name = public_name(readable(name))
    if zoom := _ZOOM_CLOUD.fullmatch(name):
        topic = "" if zoom[5].lower().startswith("recording") else re.sub("[-_]+", " ", zoom[5]).strip()
        return topic or f"Lecture {date_in(name)}"
    if zoom := _ZOOM_FOLDER.fullmatch(name):
        return zoom[2] or f"Lecture {zoom[1]}"
    spaced = name.replace("_", " ")
    if " " not in spaced and spaced.islower() and not _DATE.search(name):
        spaced = spaced.replace("-", " ")
    # A leading date or number is there to order the files.
    title = re.sub(r"^(\d{4}[-. ]\d\d[-. ]\d\d|\d{1,3})[ .)–-]+(?=[^\W\d])", "", " ".join(spaced.split()))
    return title[:1].upper() + title[1:] if title.islower() else title or name


def slug_from(name: str) -> str:
    """A lecture's address. `slugify` would give "C" and "C++" one address, and guess how kanji are read."""
    letters = unicodedata.normalize("NFKD", name_key(readable(name)))
    letters = "".join(letter for letter in letters if not unicodedata.combining(letter))
    slug = "-".join(re.findall("[a-z0-9]+", letters.replace("+", "p")))
    if not slug or len(slug) > _MAX_SLUG or re.search(r"[^\W\x00-\x7f]", letters):
        return distinct_slug(slug[:_MAX_SLUG].strip("-") or "lecture", name)
    return slug


def distinct_slug(slug: str, name: str) -> str:
    return f"{slug}-{digest(name_key(readable(name)))[:6]}"
