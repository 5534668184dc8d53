"""Looking through what is about to be published for things that look private."""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from sitegen.build.reporting import Flagged
from sitegen.build.values import Analysed, Analysis
from sitegen.course.acceptances import accepted_ids, read_acceptances
from sitegen.model import Timeline
from sitegen.privacy.finding import Finding
from sitegen.publish.pages import Deployment
from sitegen.running.runner import Saved, StageRunner

_INSTANT = 0.001


@dataclass(frozen=True)
class Item:
    """One thing for the author to accept or remove, with every place that holds it."""

    places: tuple[Flagged, ...]
    public: bool  # Whether the branch has it already.

    @property
    def finding(self) -> Finding:
        return self.places[0].finding

    @property
    def blocks(self) -> bool:
        return self.finding.blocks and not self.public


def review(lecture: Analysed, runner: StageRunner) -> list[Flagged]:
    source, timeline = lecture.source, lecture.briefed.surveyed.overview.timeline
    found = runner.run("looking for private things", _findings, lecture.analysis, source.notes.body)
    return [Flagged(source, _on_original(finding, timeline)) for finding in found]


def _findings(analysis: Saved[Analysis], notes: str) -> tuple[Finding, ...]:
    from sitegen.privacy.find import find_private, in_speech
    from sitegen.site.notes import plain_text
    from sitegen.text.sentences import sentences_from_cues

    content = analysis.load().content
    found = list(find_private(content.sentences, content.slides, content.language, plain_text(notes)))
    own = {finding.id for finding in found}
    for track in content.captions:
        if track.language != content.language:
            translated = in_speech(sentences_from_cues(track.cues, track.language), track.language)
            found += [finding for finding in translated if finding.id not in own]
    return tuple(found)


def _on_original(finding: Finding, timeline: Timeline) -> Finding:
    if finding.where == "notes":
        return finding
    # An end that falls on a join lies before the cut, not after it.
    end = timeline.original(max(finding.start, finding.end - _INSTANT))
    return replace(finding, start=timeline.original(finding.start), end=end)


def open_items(flagged: Sequence[Flagged], course: Path, deployment: Deployment) -> list[Item]:
    """What the author has neither accepted nor removed."""
    accepted = accepted_ids(read_acceptances(course))
    places: dict[str, list[Flagged]] = defaultdict(list)
    for place in flagged:
        if place.finding.id not in accepted:
            places[place.finding.id].append(place)

    @cache
    def public_text(slug: str) -> str:
        return " ".join(_published(deployment, f"lectures/{slug}/"))

    return [
        Item(tuple(each), any(_holds(public_text(p.source.slug), p.finding.text) for p in each))
        for each in places.values()
    ]


def _published(deployment: Deployment, folder: str) -> Iterator[str]:
    """The words of a lecture on the branch: its speech and slides, then its page for the notes."""
    with suppress(ValueError, KeyError):
        record = json.loads(deployment.published(folder + "lecture.json"))
        yield from (each["text"] for each in record["sentences"] + record["slides"])
    yield html.unescape(re.sub(r"<[^>]*>", "", deployment.published(folder + "index.html")))


def _holds(text: str, quote: str) -> bool:
    words = r"\s*".join(map(re.escape, quote.split()))
    return re.search(rf"(?<![\w.]){words}(?!\w)", text, re.ASCII) is not None
