"""Running a stage's tasks on the build's executor."""

import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_type_hints

from sitegen.build.cache import Cache, digest
from sitegen.model import Result, Task


def _run_and_save(function: Callable[[Task], Result], task: Task, folder: Path, key: str) -> Result:
    # Saved by the worker, so that it survives even if the build dies before collecting it.
    result = function(task)
    Cache(folder).save(key, result)
    return result


@dataclass
class StageRunner:
    cache: Cache
    executor: Executor
    jobs: int
    scratch: Path
    on_progress: Callable[[float], None] = lambda _: None
    warnings: list[str] = field(default_factory=list)

    def map(
        self,
        function: Callable[[Task], Result],
        tasks: Iterable[Task],
        key: Callable[[Task], object] | None = None,
    ) -> Iterator[Result]:
        def start(task: Task) -> Future[Result]:
            if key is None:
                return self.executor.submit(function, task)
            name = digest(function.__module__, function.__qualname__, key(task))
            with suppress(KeyError):
                saved: Future[Result] = Future()
                saved.set_result(self.cache.load(name, get_type_hints(function)["return"]))
                return saved
            return self.executor.submit(_run_and_save, function, task, self.cache.folder, name)

        pending: deque[Future[Result]] = deque()
        try:
            for task in tasks:
                pending.append(start(task))
                if len(pending) > 3 * self.jobs:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()

    def save_picture(self, data: bytes, suffix: str) -> str:
        return self.cache.save_file(data, suffix)

    def picture(self, name: str) -> Path:
        return self.cache.file(name)

    def progress(self, fraction: float) -> None:
        self.on_progress(fraction)

    def warn(self, message: str) -> None:
        self.warnings.append(message)


@contextmanager
def open_runner(folder: Path, jobs: int = 2) -> Iterator[StageRunner]:
    """A runner for calling one stage by itself, with its cache in `folder`."""
    with ThreadPoolExecutor(jobs) as executor, tempfile.TemporaryDirectory() as scratch:
        yield StageRunner(Cache(folder), executor, jobs, Path(scratch))
