"""A deck's outline is not on the screen, so a section's name may say only what the lecture itself does."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sitegen.model import Sentence, Slide
from sitegen.slides.decks.spoken import terms
from sitegen.text.lexicon import any_of, everywhere, lexicon

_NUMBER = re.compile(rf"^(?:{any_of(everywhere().sections)}\s*)?(?:\d{{1,2}}(?:\.\d+)*|[IVX]+)\b", re.I)


def with_public_sections(
    slides: Sequence[Slide], sentences: Sequence[Sentence], language: str
) -> tuple[Slide, ...]:
    """A name with a word that was neither shown nor said gives way to the section's first heading."""
    names = {slide.section for slide in slides} - {""}
    if not names:
        return tuple(slides)
    texts = (
        *(each.text for each in slides),
        *(each.text for each in sentences),
        *lexicon(language).titles.signposts,
    )
    public = {term for text in texts for term in terms(text, language)}
    headings = {
        name: next((slide.title for slide in slides if slide.section == name and slide.title), "")
        for name in names
        if not public.issuperset(terms(_NUMBER.sub("", name), language))
    }
    return tuple(replace(slide, section=headings.get(slide.section, slide.section)) for slide in slides)
