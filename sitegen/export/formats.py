"""Chapters in the forms that other players take."""

import json
import re
from collections.abc import Callable, Sequence
from html import escape
from itertools import pairwise

from sitegen.errors import LectureError
from sitegen.export.webvtt import chapters_vtt
from sitegen.media.embed import ffmetadata
from sitegen.model import Chapter

YOUTUBE_FEWEST = 3
YOUTUBE_SHORTEST = 10
_SHORTEST_MEAN = 10  # Seconds. Captions average less.
_TEXT_FORMS = (
    r";FFMETADATA1\n",
    r"WEBVTT\s*\Z",
    r"(\d+(:\d\d)+ .*\n)+\Z",
    r'\{\s*"(version": "1.2.0",\s*"chapters|enabled": true,\s*"points|chapters": \{\s*"chapterList)"',
)

# YouTube refuses a description with angle brackets, so they become their full-width forms.
_FULL_WIDTH_BRACKETS = str.maketrans("<>", "＜＞")


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def youtube(chapters: Sequence[Chapter]) -> str:
    lines = _description_lines(chapters, YOUTUBE_SHORTEST)
    if len(lines) < YOUTUBE_FEWEST:
        raise LectureError(
            f"YouTube needs {YOUTUBE_FEWEST} chapters of {YOUTUBE_SHORTEST} seconds or more, and this "
            f"lecture has {len(lines)}. Write more in its .chapters.txt file, or choose another format."
        )
    return "".join(lines).translate(_FULL_WIDTH_BRACKETS)


def peertube(chapters: Sequence[Chapter]) -> str:
    return "".join(_description_lines(chapters, 1))


def podcast_json(chapters: Sequence[Chapter]) -> str:
    entries = [
        {"startTime": round(c.start, 3), "endTime": round(c.end, 3), "title": c.title} for c in chapters
    ]
    return _json({"version": "1.2.0", "chapters": entries})


def plyr(chapters: Sequence[Chapter]) -> str:
    # Plyr shows a label as HTML, and only while the pointer's time, rounded, equals the marker's.
    points = [{"time": int(c.start), "label": escape(c.title)} for c in chapters]
    return _json({"enabled": True, "points": points})


def paella(chapters: Sequence[Chapter]) -> str:
    entries = [
        {"id": f"chapter{number}", "title": c.title, "time": round(c.start, 3)}
        for number, c in enumerate(chapters, 1)
    ]
    return _json({"chapters": {"chapterList": entries}})


def is_export(text: str) -> bool:
    """Whether the text has the form of one of FORMATS, and so is not the author's captions or notes."""
    if cues := re.findall(r"\n\d+\n([\d:.]+) --> ([\d:.]+)\n.+\n", text):
        # Unlike captions, chapters follow each other with no gap, and are long.
        joined = all(end == start for (_, end), (start, _) in pairwise(cues))
        hours, minutes, seconds = map(float, f"0:{cues[-1][1]}".split(":")[-3:])
        long = hours * 3600 + minutes * 60 + seconds >= _SHORTEST_MEAN * (len(cues) - 1)
        return text.startswith("WEBVTT\n\n1\n") and len(cues) == text.count("-->") and joined and long
    return any(re.match(form, text) for form in _TEXT_FORMS)


def _description_lines(chapters: Sequence[Chapter], shortest: int) -> list[str]:
    """Lines from 0:00, in whole seconds. A chapter that is too short gives its time to the next."""
    lines = []
    start = 0
    for chapter in chapters:
        if int(chapter.end) - start >= shortest:
            lines.append(f"{clock(start)} {' '.join(chapter.title.split())}\n")
            start = int(chapter.end)
    return lines


def _json(value: object) -> str:
    # With "<" escaped, the text can be pasted into a <script> element.
    return json.dumps(value, ensure_ascii=False, indent=2).replace("<", "\\u003c") + "\n"


FORMATS: dict[str, Callable[[Sequence[Chapter]], str]] = {
    "vtt": chapters_vtt,
    "youtube": youtube,
    "peertube": peertube,
    "ffmetadata": ffmetadata,
    "podcast": podcast_json,
    "plyr": plyr,
    "paella": paella,
}
