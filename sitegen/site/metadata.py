"""What search engines and link previews are told about a lecture."""

from typing import Any
from urllib.parse import urljoin

from sitegen.site.addresses import lecture_folder, picture_path, public_url, source
from sitegen.site.model import Card, Course

DESCRIPTION_LENGTH = 300


def description(lecture: Card) -> str:
    return shortened(" · ".join(chapter.title for chapter in lecture.chapters) or lecture.title)


def shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= DESCRIPTION_LENGTH else text[: DESCRIPTION_LENGTH - 1].rstrip() + "…"


def poster_path(lecture: Card) -> str:
    """From the site's root; empty for no poster."""
    return lecture.poster and lecture_folder(lecture.slug) + picture_path(lecture.poster)


def structured_data(course: Course, lecture: Card) -> dict[str, Any] | None:
    """A schema.org VideoObject or AudioObject, with a Clip for each chapter."""
    media = source(lecture.media)
    page = public_url(course.settings.url, lecture_folder(lecture.slug))
    if not page or media.kind == "none":
        return None
    data = {
        "@context": "https://schema.org",
        "@type": "AudioObject" if media.kind == "audio" else "VideoObject",
        "name": lecture.title,
        "description": description(lecture),
        "url": page,
        "inLanguage": lecture.language,
        "duration": f"PT{round(lecture.duration)}S",
        "uploadDate": lecture.date,
        "thumbnailUrl": lecture.poster and page + picture_path(lecture.poster),
        "contentUrl": media.kind != "youtube" and urljoin(page, media.url),
        "embedUrl": page + "embed.html",
        "author": lecture.speaker and {"@type": "Person", "name": lecture.speaker},
        "hasPart": [
            {
                "@type": "Clip",
                "name": chapter.title,
                "startOffset": int(chapter.start),
                "endOffset": int(chapter.end),
                "url": f"{page}?t={int(chapter.start)}",
            }
            for chapter in lecture.chapters
        ],
    }
    return {name: value for name, value in data.items() if value}
