"""Running a stage once for each set of inputs, with its tasks on the build's executor."""

import shutil
import tempfile
import uuid
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Generic, cast, get_type_hints

import msgspec

from sitegen.digests import digest, digest_bytes, encode
from sitegen.disk import Stamp, stamp
from sitegen.errors import LectureError
from sitegen.model import Files, Result, Task
from sitegen.running.cache import Cache
from sitegen.running.memory import release_memory
from sitegen.watchdog import carry_on

Watched = tuple[tuple[Path, Stamp], ...]


@cache
def code_revision() -> str:
    """Stands for this version of sitegen in stage keys. Slow tasks carry their own, lasting revisions."""
    files = sorted(Path(__file__).parents[1].rglob("*.*"))
    return digest([digest_bytes(f.read_bytes()) for f in files if f.is_file() and f.suffix != ".pyc"])


@dataclass
class Trace:
    """What making a result involved, kept with it: the stages inside it count too."""

    keys: set[str] = field(default_factory=set)
    files: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)

    def include(self, other: "Trace") -> None:
        self.keys |= other.keys
        self.files |= other.files
        self.warnings += [warning for warning in other.warnings if warning not in self.warnings]


@dataclass(frozen=True)
class _Entry:
    digest: str
    trace: Trace
    packed: bytes


@dataclass(frozen=True)
class Saved(Generic[Result]):
    """A stage's result, left on disk until it is needed, so that memory does not grow with the course."""

    cache: Cache
    key: str
    digest: str
    kind: Any

    def load(self) -> Result:
        packed = self.cache.load(self.key, _Entry).packed
        return cast(Result, msgspec.msgpack.decode(zlib.decompress(packed), type=self.kind))


def _check_unchanged(watched: Watched) -> None:
    for path, seen in watched:
        if stamp(path) != seen:
            raise LectureError(f"{path}: it changed during the build. Build again when it is complete.")


def _run(function: Callable[[Task], Result], task: Task) -> Result:
    result = function(task)
    release_memory()
    return result


def _run_and_save(
    function: Callable[[Task], Result], task: Task, folder: Path, key: str, watched: Watched
) -> Result:
    # Saved by the worker, so that it survives even if the build dies before collecting it.
    result = _run(function, task)
    _check_unchanged(watched)
    Cache(folder).save(key, result)
    return result


def _key_of(stage: Callable[[], Saved[Any]]) -> str:
    return stage().key


def _unheard(doing: str, fraction: float) -> None:
    pass


class _Inline(Executor):
    def submit(self, function: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return _done(function(*args, **kwargs))


def _done(result: Result) -> Future[Result]:
    future: Future[Result] = Future()
    future.set_result(result)
    return future


@dataclass
class StageRunner:
    cache: Cache
    executor: Executor
    jobs: int
    temporary: Path
    on_progress: Callable[[str, float], None] = _unheard
    doing: str = ""
    watched: Watched = ()  # Nothing is saved once one of these files has changed.
    trace: Trace = field(default_factory=Trace)

    def stage(
        self,
        name: str,
        inputs: object,
        kind: type[Result],
        compute: Callable[["StageRunner"], Result],
        revision: int | None = None,
    ) -> Saved[Result]:
        """The result for these inputs, computed only if the cache lacks it."""
        key = self.key(name, inputs, revision)
        with suppress(KeyError):
            return self.recall(key, kind)
        inner = replace(self, temporary=self.temporary.with_name(uuid.uuid4().hex), doing=name, trace=Trace())
        inner.progress(0.0)
        try:
            data = encode(compute(inner))
        finally:
            shutil.rmtree(inner.temporary, ignore_errors=True)
        _check_unchanged(self.watched)
        self.cache.save(key, _Entry(digest_bytes(data), inner.trace, zlib.compress(data, 1)))
        return self.recall(key, kind)

    def delegate(
        self, name: str, inputs: object, kind: type[Result], compute: Callable[["StageRunner"], Result]
    ) -> Saved[Result]:
        """Like `stage`, but one worker does all of it. `compute` is sent there, so it cannot be a closure."""
        self.on_progress(name, 0.0)
        alone = StageRunner(Cache(self.cache.folder), _Inline(), 1, self.temporary, watched=self.watched)
        key = self.executor.submit(_run, _key_of, partial(alone.stage, name, inputs, kind, compute)).result()
        return self.recall(key, kind)

    def key(self, name: str, inputs: object, revision: int | None = None) -> str:
        return digest(name, code_revision() if revision is None else revision, inputs)

    def has(self, name: str, inputs: object) -> bool:
        with suppress(KeyError):
            return bool(self.recall(self.key(name, inputs), object))
        return False

    def recall(self, key: str, kind: type[Result]) -> Saved[Result]:
        """An earlier result; raises KeyError unless it and its files are whole."""
        entry = self.cache.load(key, _Entry)
        if not all(map(self.cache.has_file, entry.trace.files)):
            raise KeyError(key)
        self.trace.include(entry.trace)
        self.trace.keys.add(key)
        return Saved(self.cache, key, entry.digest, kind)

    def map(
        self,
        function: Callable[[Task], Result],
        tasks: Iterable[Task],
        key: Callable[[Task], object] | None = None,
    ) -> Iterator[Result]:
        def start(task: Task) -> Future[Result]:
            carry_on()
            if key is None:
                return self.executor.submit(_run, function, task)
            name = digest(function.__module__, function.__qualname__, key(task))
            self.trace.keys.add(name)
            with suppress(KeyError):
                return _done(self.cache.load(name, get_type_hints(function)["return"]))
            return self.executor.submit(_run_and_save, function, task, self.cache.folder, name, self.watched)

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

    @property
    def scratch(self) -> Path:
        self.temporary.mkdir(parents=True, exist_ok=True)
        return self.temporary

    @property
    def warnings(self) -> list[str]:
        return self.trace.warnings

    def save_picture(self, data: bytes, suffix: str) -> str:
        name = self.cache.save_file(data, suffix)
        self.trace.files.add(name)
        return name

    def save_files(self, files: Files) -> dict[str, str]:
        """Keep files of the site, and give the cache's name for each."""
        return {
            path: self.save_picture(data.read_bytes() if isinstance(data, Path) else data, Path(path).suffix)
            for path, data in files.items()
        }

    def picture(self, name: str) -> Path:
        return self.cache.file(name)

    def progress(self, fraction: float) -> None:
        carry_on()
        self.on_progress(self.doing, fraction)

    def warn(self, message: str) -> None:
        self.trace.include(Trace(warnings=[message]))


@contextmanager
def open_runner(folder: Path, jobs: int = 2) -> Iterator[StageRunner]:
    """A runner for calling one stage by itself, with its cache in `folder`."""
    with ThreadPoolExecutor(jobs) as executor, tempfile.TemporaryDirectory() as scratch:
        yield StageRunner(Cache(folder), executor, jobs, Path(scratch) / "stage")
