"""Language detection and error rates beyond English, with our encoder and with CTranslate2's whole one."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import jiwer

from benchmarks.whisper_peer import peer_model
from sitegen.config import SpeechSettings
from sitegen.digests import digest_bytes
from sitegen.media.probe import probe
from sitegen.model import Recording
from sitegen.running.runner import open_runner
from sitegen.speech.engine import engine_for
from sitegen.speech.recognise import detect_language, recognise
from sitegen.speech.sound import choose_sound
from sitegen.speech.spelling import joined
from sitegen.text.captions import parse_captions
from sitegen.text.words import fold, tokens
from training.corpus import add_data_option

HINDI_SECONDS = 60


def sample(data: Path, language: str, target: Path) -> str:
    """Write a recording to `target` and return what is said in it."""
    length = []
    if language == "hi":
        clips = [data / "speech/hi_spokentutorial_linux.ogg"]
        cues = parse_captions(clips[0].with_suffix(".srt").read_text(encoding="utf-8"), "hi.srt")
        end = next(cue.start for cue in cues if cue.start > HINDI_SECONDS)
        texts, length = [cue.text for cue in cues if cue.start < end], ["-t", str(end)]
    else:
        clips = sorted(
            [*data.glob(f"speech/{language}_fleurs/*.ogg"), *data.glob(f"speech/{language}_*.wav")]
        )
        texts = [clip.with_suffix(".txt").read_text(encoding="utf-8") for clip in clips]
    inputs = [part for clip in clips for part in ("-i", clip)]
    join = ["-filter_complex", f"concat=n={len(clips)}:v=0:a=1"]
    subprocess.run(["ffmpeg", "-v", "error", *inputs, *join, *length, target], check=True)
    return " ".join(texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    parser.add_argument("--quality", default="balanced")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    ours = engine_for(SpeechSettings(quality=options.quality))
    whole = engine_for(SpeechSettings(model=str(peer_model(ours.model_name("")))))
    print("| Language | Detected | Word errors | Character errors | Whole encoder: words | characters |")
    with tempfile.TemporaryDirectory() as work, open_runner(Path(work), options.jobs) as runner:
        for language in ("de", "es", "hi", "ja"):
            said = sample(options.data, language, path := Path(work) / f"{language}.wav")
            recording = Recording(path, digest_bytes(path.read_bytes()), probe(path))
            sound = choose_sound(recording, runner)
            cells = [language, detect_language(recording, sound, ours, runner)]
            for engine in (ours, whole):
                heard = joined(recognise(recording, sound, language, (), engine, runner).words)
                pair = [" ".join(tokens(fold(text), language)) for text in (said, heard)]
                cells += [f"{jiwer.wer(*pair):.1%}", f"{jiwer.cer(*pair):.1%}"]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
