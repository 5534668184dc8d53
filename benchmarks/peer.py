"""The pipeline a user could glue together: faster-whisper, then PySceneDetect, then Tesseract."""

import json
import sys
import time
from pathlib import Path

from benchmarks.peer_slides import detect_scenes, read_scenes
from benchmarks.whisper_peer import transcribe


def main(video: Path) -> None:
    started = time.perf_counter()
    text = transcribe(video)
    heard = time.perf_counter()
    scenes = detect_scenes(video)
    seen = time.perf_counter()
    read_scenes(video, scenes)
    stages = {"speech": heard - started, "scenes": seen - heard, "OCR": time.perf_counter() - seen}
    print(json.dumps({"text": text, "stages": stages}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
