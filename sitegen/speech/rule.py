"""The language-model adaptation of the classroom lecture browser paper, for any recogniser.

A keyword's probability is multiplied by alpha and the rest are renormalised. Among competing
hypotheses that is one factor of alpha for each keyword a hypothesis holds.
"""

import math
from collections.abc import Sequence


def rescore(scores: Sequence[float], keywords: Sequence[float], alpha: float) -> list[float]:
    """Adapted probabilities, from log probabilities and each hypothesis's summed keyword weights."""
    raised = [score + weight * math.log(alpha) for score, weight in zip(scores, keywords, strict=True)]
    top = max(raised)
    shares = [math.exp(score - top) for score in raised]
    total = sum(shares)
    return [share / total for share in shares]
