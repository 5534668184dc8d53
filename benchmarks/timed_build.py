"""The `sitegen` command, which also prints how long each stage was the one in hand, as JSON."""

import atexit
import json
import time
from collections import Counter
from typing import Any

from sitegen.cli.main import main
from sitegen.running.runner import StageRunner

seconds: Counter[str] = Counter()
_stage = StageRunner.stage


def _timed(runner: StageRunner, name: str, *args: Any, **options: Any) -> Any:
    started = time.perf_counter()
    try:
        return _stage(runner, name, *args, **options)
    finally:
        spent = time.perf_counter() - started
        seconds[name] += spent
        if runner.doing:
            seconds[runner.doing] -= spent


if __name__ == "__main__":
    StageRunner.stage = _timed
    atexit.register(lambda: print(json.dumps(seconds)))
    main()
