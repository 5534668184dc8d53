from collections.abc import Sequence
from sitegen.model import Slide, Span


def is_vague(word: str, language: str) -> bool:
    return word.lower() in {"thing", "things", "kind", "sort", "way", "bit", "little", "stuff"}


def shown_in(slides: Sequence[Slide], span: Span) -> list[tuple[Slide, float]]:
    seen = ((slide, min(slide.end, span[1]) - max(slide.start, span[0])) for slide in slides)
    return [(slide, time) for slide, time in seen if time > min(8.0, (slide.end - slide.start) / 2)]
