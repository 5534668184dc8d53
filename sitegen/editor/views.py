"""A lecture as its page in the editor reads it."""

import zlib
from collections.abc import Sequence
from typing import Any

import msgspec

from sitegen.course.corrections.anchors import text_of
from sitegen.course.corrections.slides import body_of
from sitegen.course.names import readable
from sitegen.digests import digest
from sitegen.editor.course import OpenCourse
from sitegen.editor.lecture import OpenLecture
from sitegen.editor.operations.problems import misfits
from sitegen.editor.refusals import NotYetError
from sitegen.editor.snapshot import Place
from sitegen.errors import SitegenError
from sitegen.model import Media, Sentence
from sitegen.site import addresses

Json = dict[str, Any]
_LISTS = ("sentences", "speakers", "chapters", "slides", "removals", "private", "problems")


def problem(message: str) -> Json:
    return {"id": digest(message)[:12], "message": message, "time": None, "line": "", "actions": []}


def warnings_of(course: OpenCourse, lecture: OpenLecture) -> list[str]:
    """The last build's, less those about corrections, which are worked out afresh."""
    opening = readable(f"{lecture.source.main}: ")
    own = (text.removeprefix(opening) for text in course.snapshot.warnings if text.startswith(opening))
    return [text[0].upper() + text[1:] for text in own if not text.startswith("the correction ")]


def heading(course: OpenCourse, lecture: OpenLecture) -> Json:
    """What needs none of the lecture's files."""
    source, entry = lecture.source, lecture.snapshot_entry
    error = course.snapshot.failures.get(source.name, "")
    return {
        "slug": source.slug,
        "title": source.title,
        "language": entry.language if entry else course.described.language,
        "duration": entry.duration if entry else 0.0,
        "state": "ready" if entry else "failed" if error else "preparing",
        "error": error,
        "checked": source.notes.checked,
        "automatic": bool(entry and entry.automatic),
        "own_chapters": False,
    }


def trouble(error: SitegenError) -> Json:
    return (
        {"state": "preparing"}
        if isinstance(error, NotYetError)
        else {"state": "failed", "error": readable(str(error))}
    )


def media(course: OpenCourse, lecture: OpenLecture) -> Json:
    playback = lecture.snapshot_entry and lecture.snapshot_entry.playback
    if playback:
        state = "ready" if playback.path(course.site.folder).exists() else "converting"
        played = Media(f"media/{lecture.source.slug}", playback.has_picture, playback.width, playback.height)
    else:
        state, played = "ready" if lecture.source.notes.url else "none", Media(lecture.source.notes.url, True)
    source = addresses.source(played if played.url else None)
    found = {"url": source.url, "kind": source.kind, "youtube": source.youtube, "type": source.type}
    return found | {
        "state": state,
        "has_picture": played.has_picture,
        "width": played.width,
        "height": played.height,
    }


def lecture_view(course: OpenCourse, slug: str) -> Json:
    lecture = course.lecture(slug)
    slugs = [None, *course.sources, None]
    view: Json = heading(course, lecture) | {name: [] for name in _LISTS}
    view |= {
        "previous": slugs[slugs.index(slug) - 1],
        "next": slugs[slugs.index(slug) + 1],
        "preview": f"preview/{addresses.lecture_folder(slug)}",
        "media": media(course, lecture),
        "chapter_levels": None,
    }
    try:
        return view | _contents(course, lecture) if lecture.is_ready else view
    except SitegenError as error:
        return view | trouble(error)


def _contents(course: OpenCourse, lecture: OpenLecture) -> Json:
    sentences, slides = lecture.transcript.numbered, lecture.slides
    doubts = lecture.material.open_doubts(lecture.transcript, lecture.notes.removals)
    failure = course.snapshot.failures.get(lecture.source.name, "")
    return {
        "checked": lecture.notes.checked,
        "sentences": [_sentence(lecture, n, each, doubts.get(n, [])) for n, each in sentences.items()],
        "speakers": list(filter(None, dict.fromkeys(each.speaker for each in sentences.values()))),
        "chapters": lecture.chapters,
        "own_chapters": bool(lecture.own_chapters),
        "chapter_levels": [len(level) for level in lecture.entry.levels] or None,
        "slides": [
            {
                "start": slide.start,
                "end": slide.end,
                "title": slide.title,
                "text": "\n".join(body_of(slide)),
                "image": addresses.picture_path(slide.image),
                "dropped": slides.is_dropped(at),
                "corrected": slide != slides.seen[at],
            }
            for at, slide in enumerate(slides.all)
        ],
        "removals": sorted(
            (
                {"kind": kind, "start": a, "end": b}
                for kind, spans in lecture.removed.items()
                for a, b in spans
            ),
            key=lambda removal: removal["start"],
        ),
        "private": lecture.private(course.accepted),
        "problems": [
            problem(each.message)
            | {"id": each.id, "time": each.correction.start, "line": each.correction.line}
            | {"actions": ["keep", "discard"] if each.refitted else ["discard"]}
            for each in misfits(lecture)
        ]
        + [problem(text) for text in (failure, *warnings_of(course, lecture)) if text],
    }


def _sentence(lecture: OpenLecture, number: int, sentence: Sentence, doubts: Sequence[Place]) -> msgspec.Raw:
    """Encoded again only when it has changed, since every edit is answered with them all."""
    placed = tuple(lecture.transcript.by_sentence.get(number, ()))
    state = (placed, tuple(doubts), sentence.speaker, sentence.opens_paragraph)
    known = lecture.material.encoded_sentences
    if (last := known.get(number)) and last[0] == state:
        return last[1]
    heard, corrected = lecture.material.script.words, []
    position, count = {}, 0  # Where each heard word now is.
    for piece in lecture.transcript.pieces(number):
        was = text_of(heard[piece.first : piece.last])
        if piece.placed and was != text_of(piece.words):
            corrected.append((count, count + len(piece.words), was))
        position[piece.first] = count
        count += len(piece.words)
    view: Json = {
        "start": sentence.start,
        "end": sentence.end,
        "speaker": sentence.speaker,
        "paragraph": sentence.opens_paragraph,
        "words": [(word.start, word.end, word.text) for word in sentence.words],
        "corrected": corrected,
        "doubts": [
            {"first": position[doubt.first], "last": position[doubt.last - 1] + 1}
            | {"start": heard[doubt.first].start, "end": heard[doubt.last - 1].end}
            | {"score": doubt.score, "readings": doubt.readings}
            for doubt in doubts
        ],
    }
    view["key"] = f"{number}-{zlib.crc32(msgspec.json.encode(view)):x}"
    known[number] = state, (encoded := msgspec.Raw(msgspec.json.encode(view)))
    return encoded
