"""What removals leave at their edges: of slides, and of captions, which time no words.

Usage: python -m benchmarks.removals captions COURSE, which recognises its speech unless the cache has it;
or python -m benchmarks.removals slides VIDEO SLIDES.json, with each slide's true start.
"""

import json
import random
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from sitegen.build.attempts import Attempts
from sitegen.build.preparing import prepare
from sitegen.build.steps import brief_all, survey
from sitegen.cli.console import observing
from sitegen.course.discover import discover
from sitegen.course.settings import load_settings
from sitegen.course.trim import is_spoken_in
from sitegen.media.probe import probe
from sitegen.model import Cue, Recording, Sentence, Word
from sitegen.running.workspace import open_workspace
from sitegen.slides.slivers import Edge, measure_sliver
from sitegen.spans import without
from sitegen.text.crossing import doubtful_spans
from sitegen.text.cues import draft_cues, make_cues
from sitegen.text.sentences import sentences_from_words, words_of_cues

CUTS = 100  # For each lecture.
LONG_CUE_SECONDS = 15


def recognised(course: Path) -> list[tuple[Sentence, ...]]:
    settings = load_settings(course, None)
    contents = discover(course, settings).required(course)
    with observing() as observer, open_workspace(course, settings.speech, observer, None) as workspace:
        attempts = Attempts(contents.sources, workspace)
        surveyed = attempts.each(survey, prepare(contents, settings, attempts, observer))
        briefs = [each.brief for each in brief_all(surveyed, settings, contents.glossary, attempts)]
        return [sentences_from_words(brief.recognised.load(), "en") for brief in briefs if brief.recognised]


def long_cues(sentences: Sequence[Sentence], _: str) -> Iterator[Cue]:
    """As a meeting's transcript has them: many seconds each, pauses and all."""
    words = [word for sentence in sentences for word in sentence.words]
    while words:
        count = max(1, sum(word.end - words[0].start <= LONG_CUE_SECONDS for word in words))
        own, words = words[:count], words[count:]
        yield Cue(own[0].start, own[-1].end, "".join(word.text for word in own))


def paired(sentences: Sequence[Sentence], cues: Sequence[Cue]) -> list[tuple[Word, Word]]:
    """Each word as it was recognised, and as it is read back from the captions."""
    true = [word for sentence in sentences for word in sentence.words]
    read = [word for _, words in words_of_cues(cues) for word in words]
    places = np.cumsum([0, *(len("".join(word.text.split())) for word in read)])
    starts = np.cumsum([0, *(len("".join(word.text.split())) for word in true)])[:-1]
    return [
        (word, read[at]) for word, at in zip(true, np.searchsorted(places, starts, "right") - 1, strict=True)
    ]


def slides(video: Path, reference: Path) -> None:
    """A removal ends in the second before each change of slide, and another starts in the second after."""
    recording, errors, began = Recording(video, "", probe(video)), [], time.process_time()
    for change in (slide["start"] for slide in json.loads(reference.read_bytes())[1:]):
        for edge in (Edge(recording, int(change), True), Edge(recording, int(change) + 1, False)):
            errors.append(abs(measure_sliver(edge) - abs(change - edge.time)))
    print(
        f"{sum(error < 0.041 for error in errors)} of {len(errors)} remainders are covered to the frame, "
        f"in {(time.process_time() - began) / len(errors):.2f} s of CPU each."
    )


def captions(course: Path) -> None:
    lectures = recognised(course.resolve())
    for make in (draft_cues, make_cues, long_cues):
        errors, leaked, naive, lost = [], 0, 0, 0
        chance = random.Random(0)
        for sentences in lectures:
            cues, duration = tuple(make(sentences, "en")), sentences[-1].end
            pairs = paired(sentences, cues)
            errors += [abs(true.start - read.start) for true, read in pairs]
            for _ in range(CUTS):
                start = chance.randrange(int(duration) - 30)
                cut = (start, start + chance.randrange(3, 30))
                spans = without([(0, duration + 1)], [cut, *doubtful_spans(cues, [cut], "en", False)])
                for true, read in pairs:
                    if abs(true.start - start) > 60:
                        continue
                    inside = cut[0] < (true.start + true.end) / 2 < cut[1]
                    published = any(is_spoken_in(read, span) for span in spans)
                    leaked += inside and published
                    lost += not (inside or published)
                    naive += inside and not cut[0] < (read.start + read.end) / 2 < cut[1]
        cuts = CUTS * len(lectures)
        print(
            f"{make.__name__}: a word's start is off by {np.median(errors):.2f} s (median), "
            f"{np.quantile(errors, 0.95):.2f} s (95%). {cuts} cuts publish {leaked} words from inside "
            f"({naive} by spreading alone), and lose {lost / cuts:.1f} each from outside."
        )


if __name__ == "__main__":
    (slides if sys.argv[1] == "slides" else captions)(*map(Path, sys.argv[2:]))
