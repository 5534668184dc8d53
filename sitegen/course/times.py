"""Times as people type them."""

import re

from sitegen.export.formats import clock

# 1:02:03, 62:03, 12.30, 12:30.5 and 1h 2m 3s.
CLOCK = r"\d{1,3}(?::\d{1,2}){1,2}(?:[.,]\d{1,3})?|\d{1,3}(?:\.\d\d){1,2}"
_UNITS = r"(?:(\d+) ?h(?:ours?)?)? ?(?:(\d+) ?m(?:in(?:ute)?s?)?)? ?(?:(\d+(?:\.\d+)?) ?s(?:ec(?:ond)?s?)?)?"


def parse_time(text: str) -> float:
    """Seconds; raises ValueError with the cause."""
    text = text.strip().lower()
    if re.fullmatch(r"\d{1,6}", text):
        return float(text)
    if re.fullmatch(CLOCK, text):
        fields = text.replace(",", ".").split(":") if ":" in text else text.split(".")
        numbers = [float(field) for field in fields]
        if any(number >= 60 for number in numbers[1:]):
            raise ValueError(f'"{text}" has 60 or more minutes or seconds')
        return sum(number * 60**place for place, number in enumerate(reversed(numbers)))
    if text and (units := re.fullmatch(_UNITS, text)):
        return sum(float(n or 0) * scale for n, scale in zip(units.groups(), (3600, 60, 1), strict=True))
    raise ValueError(f'"{text}" is not a time such as 12:30 or 1:02:03')


def exact_clock(seconds: float) -> str:
    """A time to the hundredth of a second, with no needless digits."""
    whole, hundredths = divmod(round(seconds * 100), 100)
    return clock(whole) + f".{hundredths:02}".rstrip("0").rstrip(".")
