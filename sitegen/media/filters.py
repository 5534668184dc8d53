"""FFmpeg filters that put a picture or a sound on the published timeline."""

from typing import Any

import ffmpeg

from sitegen.model import Timeline


def kept_sound(audio: Any, timeline: Timeline) -> Any:
    """Cut to the sample, so that no error adds up over the joins."""
    copies = audio.filter("apad", whole_dur=f"{timeline.kept[-1][1]:.6f}").filter_multi_output("asplit")
    parts = [
        copies[number]
        .filter("atrim", start=f"{start:.6f}", end=f"{end:.6f}")
        .filter("asetpts", "PTS-STARTPTS")
        for number, (start, end) in enumerate(timeline.kept)
    ]
    return ffmpeg.concat(*parts, v=0, a=1)


def kept_picture(timeline: Timeline, frame_rate: float) -> list[str]:
    """What was on screen at each tick of the kept time, each frame placed by its own timestamp."""
    spans = [(f"{start:.6f}", f"{end:.6f}") for start, end in timeline.kept]
    last = spans[-1][1]
    return [
        # Rounding up never shows a frame early, which at a join would be one that is cut.
        f"fps={frame_rate:.6f}:start_time=0:round=up",
        f"tpad=stop_mode=clone:stop_duration={last}",
        "settb=AVTB",
        f"trim=end={last}",
        "select='" + "+".join(f"gte(t,{start})*lt(t,{end})" for start, end in spans) + "'",
        "setpts='(" + "+".join(f"clip(T,{start},{end})-{start}" for start, end in spans) + ")/TB'",
        f"fps={frame_rate:.6f}:start_time=0",
    ]


def fitted(width: int, height: int) -> list[str]:
    """Square pixels at this size, with bars if the picture changes shape along the way."""
    return [
        f"scale=w='min({width},2*ceil({height}*dar/2+1))':h='min({height},2*ceil({width}/dar/2+1))'"
        ":eval=frame:out_range=tv",
        "format=yuv420p",
        f"pad={width}:{height}:-1:-1:eval=frame",
        "setsar=1",
    ]


def without_duplicates(frame_rate: float, tolerance: int, longest: float) -> list[str]:
    """Drop frames with no block changed by `tolerance` levels, but show none for over `longest` seconds."""
    return [f"mpdecimate=hi={64 * tolerance}:lo={32 * tolerance}:max={max(1, int(longest * frame_rate) - 1)}"]
