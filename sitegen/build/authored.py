"""The author's captions and chapters for a lecture: beside the recording, or inside it."""

from sitegen.build.values import Inputs
from sitegen.course.chapter_file import parse_chapters
from sitegen.course.draft_marks import noted_gaps
from sitegen.errors import LectureError
from sitegen.export.formats import clock
from sitegen.model import CaptionTrack, Chapter
from sitegen.running.runner import StageRunner
from sitegen.spans import length, without
from sitegen.text.files import read_text
from sitegen.text.language import detect_language, language_code

_OVERRUN_SECONDS = 10
_MOST_MISSING = 0.4
_GAP_SECONDS = 1.0


def _code(tag: str) -> str:
    try:
        return language_code(tag)
    except ValueError:
        return ""


def author_tracks(inputs: Inputs, runner: StageRunner) -> tuple[CaptionTrack, ...]:
    """One track a language, most trusted first."""
    from sitegen.media.subtitles import read_subtitles
    from sitegen.text.captions import declared_language, is_automatic, parse_captions

    texts = [(file.path, language, read_text(file.path)) for file, language in inputs.captions]
    beside = len(texts)
    if main := inputs.main:
        texts += [(main.path, _code(s.language), read_subtitles(main, s)) for s in main.probe.subtitles]
    tracks: dict[str, CaptionTrack] = {}
    for position, (path, language, text) in enumerate(texts):
        language = language or _code(declared_language(text)) or inputs.language
        cues = parse_captions(text, str(path), language=language)
        if not cues:
            if position < beside:
                runner.warn(
                    f"{path.name} holds no captions, so it is not used. Export it again or remove it."
                )
            continue
        language = language or detect_language(" ".join(cue.text for cue in cues[:400])) or "en"
        if language in tracks:
            if position < beside:
                runner.warn(f"{path.name} is not used: another file has captions in its language. Keep one.")
            continue
        tracks[language] = CaptionTrack(language, cues, is_automatic(text, path.name))
        for start, end in without(noted_gaps(text), inputs.removals.unheard):
            if end - start > _GAP_SECONDS:
                runner.warn(
                    f"{path.name} was drafted while {clock(start)}-{clock(end)} was removed, so it has no "
                    "captions there. Add them, and delete its note of that gap."
                )
        end, duration = max(cue.end for cue in cues), inputs.duration
        missing = length(without([(end, duration)], inputs.removals.unheard))
        if duration and (end > duration + _OVERRUN_SECONDS or missing > max(_MOST_MISSING * duration, 60)):
            runner.warn(
                f"the captions in {path.name} end at {end:.0f} s but the recording at {duration:.0f} s, "
                "so they seem to be from another cut. Replace them, or remove them to have the speech "
                "recognised."
            )
    return tuple(tracks.values())


def original_duration(inputs: Inputs, tracks: tuple[CaptionTrack, ...]) -> float:
    if not inputs.main and not tracks:
        raise LectureError(f"{inputs.source.main}: holds no captions. Export it again or remove it.")
    return inputs.duration or max(cue.end for track in tracks for cue in track.cues)


def author_chapters(inputs: Inputs, duration: float, runner: StageRunner) -> tuple[Chapter, ...]:
    """On the original timeline; empty when they are left to us."""
    if path := inputs.source.chapters:
        if typed := parse_chapters(read_text(path), str(path), duration):
            return typed
        runner.warn(f'{path.name} holds no chapters, so it is not used. Write lines like "12:30 Sift down".')
    return inputs.main.probe.chapters if inputs.main else ()
