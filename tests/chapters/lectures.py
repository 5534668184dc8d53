"""Small lectures with known topics."""

import re
import tomllib
from pathlib import Path

from sitegen.model import Cue, Slide, SlideWord
from sitegen.text.captions import parse_captions
from sitegen.text.sentences import sentences_from_cues

ROOT = Path(__file__).parents[2]

TOPICS = {
    "volcano": """Good morning, and welcome. Today we begin with volcanoes. A volcano is an opening where
    magma reaches the surface. Magma collects in a chamber under the volcano. When the pressure in the
    chamber grows, the volcano erupts. Runny lava builds a broad volcano. Sticky lava traps gas, and the
    eruption is violent. The ash from an eruption can rise for miles. It falls on the slopes with the lava.
    Each eruption adds a layer of ash and lava. That is how volcanoes grow""",
    "glacier": """Okay, now let's turn to glaciers. A glacier is a river of ice. It forms where more snow
    falls than melts. The weight of the snow presses it into ice. Then the glacier slides down its valley.
    The ice carries rocks, which scrape the valley floor. They pile up in a moraine at the end of the
    glacier. If the ice melts, the moraine stays behind. It shows how far the glacier once reached. So
    that's how glaciers shape a valley""",
    "tide": """All right, our next topic is the tides. Tides are caused by the moon. The gravity of the moon
    pulls the ocean into a bulge. There is a second bulge on the far side. So a coast sees two high tides a
    day. The sun pulls on the ocean too. When the sun and the moon line up, we get spring tides. At half
    moon we get neap tides. The tides are highest in narrow bays. Any questions on the tides""",
    "earthquake": """Finally, let's talk about earthquakes. An earthquake starts when a fault slips.
    Friction locks the fault for years. The strain builds until the fault breaks. Then seismic waves spread
    from the epicentre. A seismometer records the waves. The delay between the waves gives the distance to
    the earthquake. Three seismometers find the epicentre. Large earthquakes are followed by aftershocks.
    They shake the same fault""",
}


def spoken(texts, seconds=8.0):
    """The sentences of each text in turn, when each text starts, and the duration."""
    cues, starts = [], []
    for text in texts:
        starts.append(len(cues) * seconds)
        for sentence in " ".join(text.split()).split(". "):
            cues.append(Cue(len(cues) * seconds, (len(cues) + 0.9) * seconds, sentence.rstrip(".") + "."))
    return sentences_from_cues(cues, "en"), starts, len(cues) * seconds


def slide(start, end, title, body="", size=0.05, confidence=1.0, **more):
    words = [SlideWord(word, 0, size, 0.9, confidence) for word in title.split()]
    words += [SlideWord(word, 1, 0.03, 0.3) for word in body.split()]
    return Slide(start, end, title, f"{title}\n{body}".strip(), "", tuple(words), **more)


def example(number):
    """An example course lecture's sentences, slides and duration, at about its real pace."""
    pages = tomllib.loads((ROOT / "examples/lectures.toml").read_text())["lectures"][number]["slides"]
    sentences, starts, duration = spoken([page["speech"] for page in pages], seconds=4.0)
    slides = [
        slide(start, end, page["title"], " ".join(page["points"]))
        for page, start, end in zip(pages, starts, [*starts[1:], duration], strict=True)
    ]
    return sentences, slides, duration


def captioned(language):
    """A longer lecture's sentences, and the starts of its topics."""
    text = (ROOT / f"tests/captions/{language}.vtt").read_text(encoding="utf-8")
    starts = [60 * int(minute) + float(second) for minute, second in re.findall(r"chapter (\d+):(\S+)", text)]
    return sentences_from_cues(parse_captions(text, language), language), starts
