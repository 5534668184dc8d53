"""Word errors and term recall on the real course: by method, over alpha, and with never-spoken terms.

Recognition and scores are cached in benchmarks/work/speech, so only the first run is slow.
"""

import argparse
import os
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from json import loads
from pathlib import Path

from benchmarks import whisper_peer
from benchmarks.decoys import decoys
from benchmarks.word_errors import Score, rare_words, score, second_half
from sitegen.config import SpeechSettings
from sitegen.digests import digest_bytes
from sitegen.media.probe import probe
from sitegen.model import Recording, Runner, Slide, Sound, costly
from sitegen.running.runner import open_runner
from sitegen.slides.find import find_slides
from sitegen.speech.engine import Engine, engine_for
from sitegen.speech.prompts import prompt, prompt_phrases
from sitegen.speech.recognise import adapt, recognise
from sitegen.speech.recognition import Recognition
from sitegen.speech.sound import choose_sound
from sitegen.speech.soundalikes import find_sites
from sitegen.speech.spelling import joined
from sitegen.speech.terms import gather_terms, slide_terms
from sitegen.speech.whisper.rehear import question
from sitegen.text.words import fold, tokens
from training.corpus import add_data_option

WORK = Path(__file__).parent / "work" / "speech"
ALPHAS = (1, 2, 5, 10, 15, 20)


@dataclass
class Lecture:
    path: Path
    data: Path
    engine: Engine
    runner: Runner

    @property
    def number(self) -> str:
        return self.path.name[:2]

    @cached_property
    def recording(self) -> Recording:
        return Recording(self.path, digest_bytes(self.path.read_bytes()), probe(self.path))

    @cached_property
    def sound(self) -> Sound:
        return choose_sound(self.recording, self.runner)

    @cached_property
    def slides(self) -> Sequence[Slide]:
        duration = self.recording.probe.duration
        return find_slides(self.recording, None, "en", ((0.0, duration),), self.runner)

    @cached_property
    def reference(self) -> str:
        script = self.data / "references" / f"{self.number}.script.txt"
        return script.read_text(encoding="utf-8") if script.exists() else ""

    @cached_property
    def keywords(self) -> set[str]:
        """The rare words on its slides: from the checked text where there is one."""
        checked = self.data / "references" / f"{self.number}.slides.json"
        if checked.exists():
            return rare_words(" ".join(slide["text"] for slide in loads(checked.read_bytes())))
        return rare_words(" ".join(slide.text for slide in self.slides))

    @cached_property
    def plain(self) -> Recognition:
        return recognise(self.recording, self.sound, "en", (), self.engine, self.runner)

    @cached_property
    def prompted(self) -> Recognition:
        return recognise(self.recording, self.sound, "en", self.slides, self.engine, self.runner)

    def adapted(
        self, heard: Recognition, others: Sequence[str], alpha: float, glossary: Sequence[str] = ()
    ) -> str:
        terms = gather_terms(glossary, "", self.slides, others, "en")
        return joined(adapt(self.recording, self.sound, heard, terms, self.engine, alpha, self.runner))

    def by_peer(self, with_hotwords: bool) -> str:
        """faster-whisper takes one list for the whole recording: it gets the weightiest phrases."""
        whole = (0.0, self.recording.probe.duration)
        hotwords = prompt(prompt_phrases(self.slides, "en"), whole, "en") if with_hotwords else None
        name = self.engine.model_name("en")
        task = (self.recording, self.runner.jobs, name, hotwords)
        [text] = self.runner.map(_peer, [task])
        return text

    def heard_again(self, before: Sequence[str], glossary: Sequence[str], added: Sequence[str]) -> float:
        """The seconds that are scored anew when glossary lines or another lecture's terms are added."""

        def questions(glossary: Sequence[str], others: Sequence[str]) -> set:
            terms = gather_terms(glossary, "", self.slides, others, "en")
            return {question(self.prompted.words, site, "en") for site in find_sites(self.prompted, terms)}

        new = questions(glossary, [*before, *added]) - questions((), before)
        return sum(each.span[1] - each.span[0] for each in new)


@costly(revision=1)
def _peer(task: tuple[Recording, int, str, str | None]) -> str:
    recording, *rest = task
    return whisper_peer.transcribe(recording.path, *rest)


def others(course: Sequence[Lecture], *left_out: Lecture) -> list[str]:
    return [term for each in course if each not in left_out for term in slide_terms(each.slides, "en")]


def row(name: str, lectures: Sequence[Lecture], transcript: Callable[[Lecture], str]) -> None:
    texts = [transcript(lecture) for lecture in lectures]
    scores = [score(each.reference, text, each.keywords) for each, text in zip(lectures, texts, strict=True)]
    half = score(*second_half(lectures[0].reference, texts[0]), lectures[0].keywords)
    cells = [
        f"{each.recall:.3f} | {each.precision:.3f} | {each.error_rate:.2%}" for each in (scores[0], half)
    ]
    cells += [f"{each.error_rate:.2%}" for each in scores[1:]]
    print(f"| {name} | {' | '.join(cells)} | {sum(scores, Score()).other_error_rate:.2%} |", flush=True)


def false_insertions(course: Sequence[Lecture], data: Path, alpha: float) -> None:
    glossary = decoys(data, [each.reference or joined(each.prompted.words) for each in course])
    inserted: Counter[str] = Counter()
    for lecture in course:
        run = partial(lecture.adapted, lecture.prompted, others(course, lecture), alpha)
        with_decoys, without = (Counter(map(fold, tokens(run(lines), "en"))) for lines in (glossary, ()))
        inserted += Counter({word: (with_decoys - without)[word] for word in map(fold, glossary)})
    print(f"\n{len(glossary)} never-spoken terms: {inserted.total()} false insertions {dict(inserted)}")
    total = sum(each.recording.probe.duration for each in course)
    worst = max(sum(each.heard_again((), [line], ()) for each in course) for line in glossary[:10])
    print(f"Audio heard again for one glossary line, the worst of the 10 closest: {worst / total:.2%}")


def added_lectures(course: Sequence[Lecture]) -> None:
    for added in course:
        rest = [each for each in course if each is not added]
        seconds = sum(each.heard_again(others(course, each, added), (), others([added])) for each in rest)
        share = seconds / sum(each.recording.probe.duration for each in rest)
        print(f"Audio heard again when lecture {added.number} is added: {share:.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    parser.add_argument("--quality", default="balanced")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--peer", choices=["none", "hotwords", "both"], default="both")
    options = parser.parse_args()
    settings = SpeechSettings(quality=options.quality)
    with open_runner(WORK, options.jobs) as runner:
        paths = sorted(path for path in (options.data / "course").iterdir() if path.suffix != ".pdf")
        course = [Lecture(path, options.data, engine_for(settings), runner) for path in paths]
        scored = [lecture for lecture in course if lecture.reference]

        def both(alpha: float) -> Callable[[Lecture], str]:
            return lambda each: each.adapted(each.prompted, others(course, each), alpha)

        print(
            "| | 01 recall | precision | errors | second half | precision | errors | 02 | 03 | other words |"
        )
        row("Unboosted", scored, lambda each: joined(each.plain.words))
        row("Prompt only", scored, lambda each: joined(each.prompted.words))
        row("Both", scored, both(settings.alpha))
        row("Rule only", scored, lambda each: each.adapted(each.plain, others(course, each), settings.alpha))
        for alpha in ALPHAS:
            row(f"Both, α = {alpha}", scored, both(alpha))
        false_insertions(course, options.data, settings.alpha)
        added_lectures(course)
        if options.peer != "none":
            row("faster-whisper, hotwords", scored, lambda each: each.by_peer(True))
        if options.peer == "both":
            row("faster-whisper", scored, lambda each: each.by_peer(False))


if __name__ == "__main__":
    main()
