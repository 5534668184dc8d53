"""From a recording to its slides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sitegen.media.frames import open_video
from sitegen.model import Recording, Runner, Slide, Span, costly
from sitegen.programs import TESSERACT
from sitegen.slides import pictures
from sitegen.slides.decks.match import Matcher
from sitegen.slides.decks.page import Deck
from sitegen.slides.finding import cells
from sitegen.slides.finding.scenes import Scene, caption_band, find_scenes, is_blank
from sitegen.slides.finding.stills import Still, divide, find_stills, stills_in
from sitegen.slides.finding.unique import Sighting, join_builds, mark_returns, only_slides
from sitegen.slides.lines import Line
from sitegen.slides.reading.headings import arrange
from sitegen.slides.reading.read import read_picture
from sitegen.slides.showings import to_slides
from sitegen.spans import within

SCAN_SHARE = 0.3  # Of the time, for the progress bar.


@dataclass(frozen=True, slots=True)
class Shot:
    """A moment to take from the video and read."""

    recording: Recording
    time: float
    ignored: bytes  # The cells whose text is not the slide's.
    language: str
    tesseract: str  # Its version.


@dataclass(frozen=True, slots=True)
class Reading:
    picture: bytes
    lines: tuple[Line, ...]


def find_slides(
    recording: Recording, deck: Deck | None, language: str, kept: tuple[Span, ...], runner: Runner
) -> tuple[Slide, ...]:
    if recording.probe.video is None:
        return ()
    scenes, captions = scan(recording, kept, runner)
    sightings = only_slides(list(_read(recording, scenes, captions, language, runner)), language)
    if deck and sightings:
        cuts = {end for _, end in kept if end < recording.probe.duration}
        sightings = _with_pages(sightings, deck, cuts, language, runner)
    return to_slides(mark_returns(join_builds(sightings, kept, language), language))


def scan(recording: Recording, kept: Sequence[Span], runner: Runner) -> tuple[list[Scene], cells.Grid]:
    """The scenes that show something, and where burnt-in captions are. No text is read."""
    # Of the whole recording, so that a new removal decodes nothing again.
    parts = divide(recording)
    stills: list[Still] = []
    for done, found in enumerate(runner.map(find_stills, parts), 1):
        stills += found
        runner.progress(SCAN_SHARE * done / len(parts))
    captions = caption_band(stills)
    spans = within((0.0, recording.probe.duration), kept)
    scenes = [
        scene
        for span in spans
        for scene in find_scenes(stills_in(stills, span, recording.probe.duration), span[1], captions)
    ]
    return [scene for scene in scenes if not is_blank(scene.still)], captions


@costly(revision=1)
def read_shot(shot: Shot) -> Reading:
    with open_video(shot.recording) as video:
        picture = video.picture(shot.time)
    if picture is None:
        return Reading(b"", ())
    lines = read_picture(picture, shot.language, shot.recording.path, cells.unpack(shot.ignored))
    return Reading(pictures.encode(pictures.without_bars(picture)), lines)


def _read(
    recording: Recording, scenes: Sequence[Scene], captions: cells.Grid, language: str, runner: Runner
) -> Iterator[Sighting]:
    version = TESSERACT.version()
    shots = (
        Shot(
            recording,
            scene.still.source,
            cells.pack(cells.unpack(scene.still.live) | captions),
            language,
            version,
        )
        for scene in scenes
    )
    images, texts = [], []
    for reading in runner.map(read_shot, shots):
        images.append(runner.save_picture(reading.picture, pictures.SUFFIX) if reading.picture else "")
        texts.append(reading.lines)
        runner.progress(SCAN_SHARE + (1 - SCAN_SHARE) * len(images) / len(scenes))
    for scene, sheet, image, lines in zip(scenes, arrange(texts), images, texts, strict=True):
        if image:
            yield Sighting(scene.start, scene.end, sheet, image, still=scene.still, all_lines=lines)


def _with_pages(
    sightings: Sequence[Sighting], deck: Deck, cuts: set[float], language: str, runner: Runner
) -> list[Sighting]:
    pages = Matcher(deck, runner.picture).pages_of([(seen.sheet.text, seen.image) for seen in sightings])
    # A few lookalikes, such as the title page or "Questions?", do not make it the right deck.
    if sum(page is not None for page in pages) < min(0.15 * len(sightings), 0.5 * len(deck.pages)):
        runner.warn(
            "the deck is not the one in the video, so it is left out. Check that it is this lecture's."
        )
        return list(sightings)
    matched = []
    for seen, page in zip(sightings, pages, strict=True):
        unseen = page.sheet.vocabulary(language) - seen.sheet.vocabulary(language) if page else None
        # A page whose build-up a cut interrupts holds text that the published video never shows.
        if page is None or (seen.end in cuts and unseen):
            matched.append(seen)
        else:
            matched.append(replace(seen, sheet=page.sheet, image=page.image or seen.image, page=page))
    return matched
