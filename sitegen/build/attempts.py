"""Taking lectures through a step, so that one's failure does not stop the others."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Protocol, TypeVar

from sitegen.course.source import Source
from sitegen.errors import LectureError
from sitegen.model import Result
from sitegen.running.failures import explain
from sitegen.running.runner import StageRunner
from sitegen.running.workspace import Workspace

SITE = "the site"  # The subject of the work that is about no one lecture.


class OfLecture(Protocol):
    @property
    def source(self) -> Source: ...


Item = TypeVar("Item", bound=Source | OfLecture)


def _source(item: Source | OfLecture) -> Source:
    return item if isinstance(item, Source) else item.source


class Attempts:
    """Each lecture's runner, which gathers its warnings, and its failure if it has had one."""

    def __init__(self, sources: Sequence[Source], workspace: Workspace) -> None:
        self.sources, self.workspace = sources, workspace
        self.runners = {source.name: workspace.runner(source.name) for source in sources}
        self.site_runner = workspace.runner(SITE)
        self.failed: dict[str, str] = {}

    def one(self, step: Callable[[Item, StageRunner], Result], item: Item) -> Result | None:
        """None if it fails."""
        source = _source(item)
        try:
            return step(item, self.runners[source.name])
        except Exception as error:
            explained = explain(error, source.main)
            if not isinstance(explained, LectureError):
                raise explained from None
            self.failed.setdefault(source.name, str(explained))
            return None
        finally:
            self.workspace.observer.idle(source.name)

    def each(
        self, step: Callable[[Item, StageRunner], Result], items: Iterable[Item], at_once: int = 0
    ) -> list[Result]:
        """The results, in order, of the lectures that did not fail."""
        results = self.workspace.each(partial(self.one, step), items, at_once)
        return [result for result in results if result is not None]

    def record_use(self) -> None:
        traces = [runner.trace for runner in (self.site_runner, *self.runners.values())]
        needed = {name for trace in traces for name in trace.keys | trace.files}
        self.workspace.cache.record_use(needed, whole=not self.failed)

    @property
    def built(self) -> list[str]:
        return [source.name for source in self.sources if source.name not in self.failed]

    @property
    def warnings(self) -> list[str]:
        return [
            f"{source.main}: {warning}"
            for source in self.sources
            for warning in self.runners[source.name].warnings
        ] + self.site_runner.warnings

    @property
    def failures(self) -> list[str]:
        return [self.failed[source.name] for source in self.sources if source.name in self.failed]
