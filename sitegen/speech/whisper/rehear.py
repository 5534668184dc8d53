"""Listening again where a term may have been misheard, and choosing between the readings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sitegen.model import Recording, Runner, Sound, Word
from sitegen.speech.recognition import Recognition
from sitegen.speech.rule import rescore
from sitegen.speech.soundalikes import Rival, Site, find_sites, is_familiar
from sitegen.speech.spelling import as_term, joined, letters, opens_sentence
from sitegen.speech.terms import Term
from sitegen.speech.whisper.model import Choice
from sitegen.speech.whisper.score import Question, Task, score
from sitegen.text.words import zipf

SECONDS_BEFORE, SECONDS_AFTER = 1.6, 1.0  # The context heard with a doubtful place.
HEAD_START = 2.0  # In log probability, for each step of Zipf frequency.
PAIR_RARITY = 3.3  # Zipf steps by which words in a row are rarer than the rarest of them.


def rehear(
    recording: Recording,
    sound: Sound,
    recognition: Recognition,
    terms: Sequence[Term],
    alpha: float,
    model: Choice,
    runner: Runner,
) -> Iterator[Word]:
    words, language = list(recognition.words), recognition.language
    sites = list(find_sites(recognition, terms))
    tasks = [Task(recording, sound, model, language, question(words, site, language)) for site in sites]
    scores = []
    for each in runner.map(score, tasks):
        scores.append(each)
        runner.progress(len(scores) / len(tasks))
    return _best_readings(words, sites, scores, language, alpha)


def _reading(words: Sequence[Word], site: Site, rival: Rival) -> list[Word]:
    term = as_term(words[rival.first : rival.last], rival.term, opens_sentence(words, rival.first))
    return [*words[site.first : rival.first], term, *words[rival.last : site.last]]


def question(words: Sequence[Word], site: Site, language: str) -> Question:
    """What to ask of the sound at one place. It does not depend on alpha, weights or other places."""
    first, last = site.first, site.last
    while first and words[site.first].start - words[first - 1].start <= SECONDS_BEFORE:
        first -= 1
    while last < len(words) and words[last].end - words[site.last - 1].end <= SECONDS_AFTER:
        last += 1
    # Without a sight of it, Whisper could not spell a term it has never met, however clearly it is said.
    strange = {rival.term.text for rival in site.rivals if not is_familiar(rival.term, language)}
    return Question(
        span=(round(max(words[first].start - 0.1, 0.0), 2), round(words[last - 1].end + 0.2, 2)),
        before=joined(words[first : site.first]),
        readings=(
            joined(words[site.first : site.last]),
            *(joined(_reading(words, site, rival)) for rival in site.rivals),
        ),
        after=joined(words[site.last : last]),
        prompt=f" {', '.join(sorted(strange))}." if strange else "",
    )


def _best_readings(
    words: Sequence[Word], sites: Sequence[Site], scores: Iterable[list[float]], language: str, alpha: float
) -> Iterator[Word]:
    place = 0
    for site, (heard, *others) in zip(sites, scores, strict=True):
        span = words[site.first].start, words[site.last - 1].end
        fair = [
            score - _head_start(words, rival, language)
            for score, rival in zip(others, site.rivals, strict=True)
        ]
        chances = rescore(
            [heard, *fair], [0.0, *(rival.term.weight_at(span) for rival in site.rivals)], alpha
        )
        if best := chances.index(max(chances)):
            yield from words[place : site.first]
            for word in _reading(words, site, site.rivals[best - 1]):
                yield replace(word, confidence=round(chances[best], 3))
            place = site.last
    yield from words[place:]


def _head_start(words: Sequence[Word], rival: Rival, language: str) -> float:
    """What the prompt gave a term over words that are just as likely to be said: the commoner, the more."""
    if is_familiar(rival.term, language):
        return 0.0
    heard = [zipf(letters(word.text), language) for word in words[rival.first : rival.last]]
    return HEAD_START * max(min(heard) - PAIR_RARITY * (len(heard) > 1), 0.0)
