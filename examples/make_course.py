"""Make the example course's recordings from lectures.toml. Needs `pip install -e '.[examples]'`."""

import subprocess
import tempfile
import tomllib
import wave
from pathlib import Path
from typing import Any

import pypdfium2
from piper import PiperVoice, SynthesisConfig
from reportlab.pdfgen.canvas import Canvas

from sitegen.hub import fetch

HERE = Path(__file__).parent
WIDTH, HEIGHT = 1280, 720
SENTENCE_PAUSE, SLIDE_PAUSE = 0.35, 0.6


def draw_deck(slides: list[dict[str, Any]], path: Path) -> None:
    canvas = Canvas(str(path), pagesize=(WIDTH, HEIGHT), invariant=True)
    for number, slide in enumerate(slides, 1):
        canvas.setFillColor("#17405c")
        canvas.rect(0, HEIGHT - 170, WIDTH, 170, stroke=0, fill=1)
        canvas.setFillColor("white")
        canvas.setFont("Helvetica-Bold", 62)
        canvas.drawString(80, HEIGHT - 108, slide["title"])
        canvas.setFillColor("#1d2329")
        canvas.setFont("Helvetica", 44)
        for row, point in enumerate(slide["points"]):
            canvas.circle(92, 424 - row * 110, 7, stroke=0, fill=1)
            canvas.drawString(124, 410 - row * 110, point)
        canvas.setFont("Helvetica", 20)
        canvas.drawString(80, 36, "Data structures")
        canvas.drawRightString(WIDTH - 80, 36, str(number))
        canvas.showPage()
    canvas.save()


def speak(slides: list[dict[str, Any]], voice_name: str, path: Path) -> list[float]:
    """Write the narration and return how long each slide is on show."""
    model, config = (fetch("rhasspy/piper-voices", voice_name + end) for end in (".onnx", ".onnx.json"))
    voice = PiperVoice.load(model, config)
    rate = voice.config.sample_rate
    lengths = []
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        for slide in slides:
            spoken = bytes(2 * int(rate * SLIDE_PAUSE))
            for sentence in voice.synthesize(slide["speech"], SynthesisConfig(volume=0.7)):
                spoken += sentence.audio_int16_bytes + bytes(2 * int(rate * SENTENCE_PAUSE))
            sound.writeframes(spoken)
            lengths.append(len(spoken) / 2 / rate)
    return lengths


def record(lecture: dict[str, Any], work: Path) -> None:
    target = HERE / "course" / lecture["name"]
    deck = target.with_suffix(".pdf")
    draw_deck(lecture["slides"], deck)
    lengths = speak(lecture["slides"], lecture["voice"], work / "speech.wav")
    listing = ""
    for number, page in enumerate(pypdfium2.PdfDocument(deck)):
        page.render().to_pil().save(work / f"{number}.png")
        listing += f"file {number}.png\nduration {lengths[number]}\n"
    (work / "slides.txt").write_text(f"{listing}file {len(lengths) - 1}.png\n")
    options = "-vf fps=5 -pix_fmt yuv420p -crf 26 -g 50 -c:a aac -b:a 48k -movflags +faststart"
    inputs = ["-f", "concat", "-i", work / "slides.txt", "-i", work / "speech.wav", "-t", str(sum(lengths))]
    subprocess.run(
        ["ffmpeg", "-y", "-v", "error", *inputs, *options.split(), target.with_suffix(".mp4")], check=True
    )


if __name__ == "__main__":
    for lecture in tomllib.loads((HERE / "lectures.toml").read_text())["lectures"]:
        with tempfile.TemporaryDirectory() as work:
            record(lecture, Path(work))
