"""A lecture's outermost stages. They import their work late: an unchanged lecture loads no heavy library."""

from sitegen.build.values import Analysis, AnalysisInputs, Inputs, Overview, Survey, Vocabulary
from sitegen.model import Chapter, Word
from sitegen.running.runner import Saved, StageRunner


def survey(inputs: Inputs, runner: StageRunner) -> Survey:
    from sitegen.build import surveying

    return surveying.survey(inputs, runner)


def overview(saved: Saved[Survey], runner: StageRunner) -> Overview:
    from sitegen.build import surveying

    return surveying.overview(saved.load(), runner)


def boost(
    inputs: Inputs, saved: Saved[Survey], vocabulary: Vocabulary, alpha: float, runner: StageRunner
) -> tuple[Word, ...]:
    from sitegen.build import terms

    return terms.boost(inputs, saved.load(), vocabulary, alpha, runner)


def analyse(brief: AnalysisInputs, runner: StageRunner) -> Analysis:
    from sitegen.build import analysing

    return analysing.analyse(brief, runner)


def unprompt(
    saved: Saved[Survey], boosted: Saved[tuple[Word, ...]], vocabulary: Vocabulary, published: tuple[str, ...]
) -> tuple[Word, ...]:
    from sitegen.build import terms

    return terms.unprompt(saved.load(), boosted.load(), vocabulary, published)


def trim_chapters(
    chapters: tuple[Chapter, ...], brief: AnalysisInputs, runner: StageRunner
) -> tuple[Chapter, ...]:
    from sitegen.build import trimmed_chapters

    return trimmed_chapters.trim_chapters(chapters, brief, runner)
