"""The course's colour, made dark or light enough to read on each scheme's backgrounds."""

import colorsys
from dataclasses import dataclass

Rgb = tuple[float, float, float]

# Relative luminances that leave 4.5:1 against a theme's tinted panels, not just against white and black.
LIGHTEST_ON_LIGHT = 0.11
DARKEST_ON_DARK = 0.40


@dataclass(frozen=True, slots=True)
class Accent:
    on_light: str
    on_dark: str


def accent(colour: str) -> Accent:
    digits = colour.removeprefix("#")
    red, green, blue = bytes.fromhex(digits if len(digits) == 6 else "".join(2 * digit for digit in digits))
    hue, lightness, saturation = colorsys.rgb_to_hls(red / 255, green / 255, blue / 255)
    shades = [colorsys.hls_to_rgb(hue, step / 200, saturation) for step in range(201)]
    candidates = [colorsys.hls_to_rgb(hue, lightness, saturation), *shades]

    def nearest(allowed: list[Rgb]) -> str:
        best = min(allowed, key=lambda rgb: abs(colorsys.rgb_to_hls(*rgb)[1] - lightness))
        return "#" + bytes(round(channel * 255) for channel in best).hex()

    return Accent(
        on_light=nearest([rgb for rgb in candidates if luminance(rgb) <= LIGHTEST_ON_LIGHT]),
        on_dark=nearest([rgb for rgb in candidates if luminance(rgb) >= DARKEST_ON_DARK]),
    )


def luminance(rgb: Rgb) -> float:
    """Relative luminance as WCAG defines it."""
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
