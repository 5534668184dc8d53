"""The later pass: weighing the course's terms against what was heard."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from sitegen.config import SpeechSettings
from sitegen.model import Recording, Runner, Sound, Word
from sitegen.speech.models import identity, model_name
from sitegen.speech.recognition import Hypothesis, Recognition
from sitegen.speech.rule import rescore
from sitegen.speech.soundalikes import Rival, Site, find_sites, is_familiar
from sitegen.speech.spelling import as_term, joined, letters, opens_sentence, respell, runs
from sitegen.speech.terms import Term
from sitegen.text.words import stem, zipf

if TYPE_CHECKING:
    from sitegen.speech.whisper.score import Question

REVISION = 2
SECONDS_BEFORE, SECONDS_AFTER = 1.6, 1.0  # The context heard with a doubtful place.
HEAD_START = 2.0  # In log probability, for each step of Zipf frequency.
PAIR_RARITY = 3.3  # Zipf steps by which words in a row are rarer than the rarest of them.


def adapt(
    recording: Recording,
    sound: Sound,
    recognition: Recognition,
    terms: Sequence[Term],
    settings: SpeechSettings,
    runner: Runner,
) -> tuple[Word, ...]:
    language = recognition.language
    if settings.engine == "vosk":
        words = list(_best_alternatives(recognition.passages, terms, language, settings.alpha))
        return tuple(respell(words, terms, language))
    words = list(recognition.words)
    sites = list(find_sites(recognition, terms))
    scores = _listen_again(
        recording, sound, language, [question(words, site, language) for site in sites], settings, runner
    )
    return tuple(
        respell(list(_best_readings(words, sites, scores, language, settings.alpha)), terms, language)
    )


def _best_alternatives(
    passages: Iterable[Sequence[Hypothesis]], terms: Sequence[Term], language: str, alpha: float
) -> Iterator[Word]:
    by_stem = {stem(letters(term.text), language): term for term in terms}

    def keywords(words: Sequence[Word]) -> float:
        return sum(
            term.weight_at((words[first].start, words[last - 1].end))
            for first, last in runs(words, language)
            if (term := by_stem.get(stem(letters(joined(words[first:last])), language)))
        )

    for rivals in passages:
        chances = rescore([each.score for each in rivals], [keywords(each.words) for each in rivals], alpha)
        yield from rivals[chances.index(max(chances))].words


def _reading(words: Sequence[Word], site: Site, rival: Rival) -> list[Word]:
    term = as_term(words[rival.first : rival.last], rival.term, opens_sentence(words, rival.first))
    return [*words[site.first : rival.first], term, *words[rival.last : site.last]]


def question(words: Sequence[Word], site: Site, language: str) -> "Question":
    """What to ask of the sound at one place. It does not depend on alpha, weights or other places."""
    from sitegen.speech.whisper.score import Question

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


def _listen_again(
    recording: Recording,
    sound: Sound,
    language: str,
    questions: Sequence["Question"],
    settings: SpeechSettings,
    runner: Runner,
) -> Iterator[list[float]]:
    if not questions:
        return
    from sitegen.speech.whisper.model import Choice
    from sitegen.speech.whisper.score import Task, score

    model = Choice(model_name(settings, language), settings.device, runner.jobs)
    source = (REVISION, recording.digest, sound, identity(model.name), language)
    tasks = (Task(recording, sound, model, language, each) for each in questions)
    for done, scores in enumerate(runner.map(score, tasks, key=lambda task: (source, task.question)), 1):
        runner.progress(done / len(questions))
        yield scores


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
