"""What the sizes of a video's packets say about when its picture changes, with no decoding."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sitegen.media.frames import Packet

# Encoders take a moment to sharpen a new picture, so large packets this close belong together.
JOINED_SECONDS = 0.7


@dataclass(frozen=True, slots=True)
class Burst:
    start: float
    end: float
    size: float  # Bytes above the usual.


def find_bursts(packets: Sequence[Packet]) -> list[Burst]:
    """Runs of unusually large packets between the first and last packet, which are keyframes."""
    between = [packet for packet in packets if not packet.is_keyframe]
    if not between:
        return []
    usual, high = np.quantile([packet.size for packet in between], (0.5, 0.8))
    whole_picture = min(packets[0].size, packets[-1].size)
    # Clearing a slide costs very few bytes, so in a quiet video a small rise counts.
    threshold = high + max(2 * (high - usual), 0.5 * usual, 0.003 * whole_picture)
    bursts: list[Burst] = []
    for packet in between:
        if packet.size <= threshold:
            continue
        if bursts and packet.time - bursts[-1].end <= JOINED_SECONDS:
            bursts[-1] = Burst(bursts[-1].start, packet.time, bursts[-1].size + packet.size - usual)
        else:
            bursts.append(Burst(packet.time, packet.time, packet.size - usual))
    return bursts
