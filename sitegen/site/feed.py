"""The lectures as the episodes of a podcast."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import format_datetime
from urllib.parse import urljoin

from sitegen.site.addresses import lecture_folder, public_url, source
from sitegen.site.metadata import description
from sitegen.site.model import Card, Course


@dataclass(frozen=True, slots=True)
class Episode:
    lecture: Card
    page: str
    url: str
    type: str
    size: int
    published: str  # RFC 2822; empty when the lecture has no date.
    description: str


def episodes(course: Course, cards: Sequence[Card]) -> list[Episode]:
    """The lectures that a podcast app can download; none until the site's address is set."""
    found = []
    for card in cards:
        page, media = public_url(course.settings.url, lecture_folder(card.slug)), source(card.media)
        if page and card.media and media.type:
            url = urljoin(page, media.url)
            found.append(
                Episode(card, page, url, media.type, card.media.size, _noon(card.date), description(card))
            )
    return found


def _noon(date: str) -> str:
    # Midnight would show as the day before anywhere west of Greenwich.
    return date and format_datetime(datetime.fromisoformat(date[:10]).replace(hour=12, tzinfo=UTC))
