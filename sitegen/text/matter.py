"""What a lecture says and shows, for telling which words a removal took with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sitegen.model import Sentence, Slide, Span
from sitegen.spans import within
from sitegen.text.words import content_stems


@dataclass(frozen=True)
class Matter:
    sentences: Sequence[Sentence]
    slides: Sequence[Slide]
    language: str

    def during(self, span: Span) -> "Matter":
        start, end = span
        sentences = [
            replace(sentence, words=words)
            for sentence in self.sentences
            if (words := tuple(word for word in sentence.words if start <= word.start < end))
        ]
        slides = [slide for slide in self.slides if within(span, [(slide.start, slide.end)])]
        return Matter(sentences, slides, self.language)

    @property
    def word_count(self) -> int:
        return sum(len(sentence.words) for sentence in self.sentences)

    @cached_property
    def stems(self) -> set[str]:
        texts = [*(each.text for each in self.sentences), *(each.text for each in self.slides)]
        return content_stems("\n".join([*texts, *(each.speaker for each in self.sentences)]), self.language)
