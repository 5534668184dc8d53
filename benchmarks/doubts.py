"""How much of the speaking time the doubtful places cover, and how many of the errors they hold.

It shares the recognition of benchmarks.speech_accuracy. The constants were set on lectures 02 and 03.
"""

import argparse
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

import jiwer

from benchmarks.speech_accuracy import WORK, Lecture, others
from benchmarks.word_errors import normalise
from sitegen.config import SpeechSettings
from sitegen.model import Word
from sitegen.running.runner import open_runner
from sitegen.speech.doubts import Doubt, doubtful_places
from sitegen.speech.engine import engine_for
from sitegen.speech.recognise import adapt
from sitegen.speech.spelling import joined
from sitegen.speech.terms import gather_terms
from training.corpus import add_data_option

AD_LIB = 3  # So many words in a row, added or left out, are taken for a departure from the script.


def owners(words: Sequence[Word], written: list[str]) -> list[int]:
    """For each normalised word, the transcript's word that it came from."""
    pieces = [(piece, place) for place, word in enumerate(words) for piece in normalise(word.text)]
    steps = SequenceMatcher(None, written, [piece for piece, _ in pieces], autojunk=False).get_opcodes()
    return [
        pieces[min(c + at, max(c, d - 1), len(pieces) - 1)][1]
        for _, a, b, c, d in steps
        for at in range(b - a)
    ]


def share(held: Sequence[bool]) -> str:
    return f"{sum(held)} of {len(held)}" + (f" ({sum(held) / len(held):.0%})" if held else "")


def row(words: Sequence[Word], doubts: Sequence[Doubt], reference: str, terms: Collection[str]) -> str:
    said, written = normalise(reference), normalise(joined(words))
    owner = owners(words, written)
    doubt_at = {place: doubt for doubt in doubts for place in range(doubt.first, doubt.last)}
    every, real, misheard, offered = [], [], [], []
    for chunk in jiwer.process_words(" ".join(said), " ".join(written)).alignments[0]:
        missed, start = said[chunk.ref_start_idx : chunk.ref_end_idx], chunk.hyp_start_idx
        size = max(len(missed), chunk.hyp_end_idx - start) if chunk.type != "equal" else 0
        for at in range(size):
            # A missing word is held by a place on either side of the gap.
            places = owner[max(start - 1, 0) : start + 1] if chunk.type == "delete" else [owner[start + at]]
            held = [doubt_at[place] for place in places if place in doubt_at]
            every.append(bool(held))
            if chunk.type == "substitute" or size < AD_LIB:
                real.append(bool(held))
            if missed and missed[at] in terms:
                misheard.append(bool(held))
            if held and chunk.type == "substitute":
                offered.append(any(missed[at] in normalise(reading) for reading in held[0].readings))
    seconds = [word.end - word.start for word in words]
    covered = sum(seconds[place] for place in doubt_at) / sum(seconds)
    return " | ".join([str(len(doubts)), f"{covered:.1%}", *map(share, (every, real, misheard, offered))])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    data, settings = parser.parse_args().data, SpeechSettings()
    print("| Lecture | Places | Time | All differences | Less departures | Terms | Right word on offer |")
    with open_runner(WORK) as runner:
        paths = sorted(path for path in (data / "course").iterdir() if path.suffix != ".pdf")
        course = [Lecture(path, data, engine_for(settings), runner) for path in paths]
        for each in (lecture for lecture in course if lecture.reference):
            terms = gather_terms((), "", each.slides, others(course), "en")
            words = adapt(
                each.recording, each.sound, each.prompted, terms, each.engine, settings.alpha, runner
            )
            doubts = doubtful_places(words, terms, "en", each.prompted.passages)
            print(f"| {each.number} | {row(words, doubts, each.reference, each.keywords)} |")


if __name__ == "__main__":
    main()
