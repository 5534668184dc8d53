"""TextRank (Mihalcea and Tarau, 2004): a word matters when it is used near many words that matter."""

from collections import Counter
from collections.abc import Iterator, Sequence

WINDOW = 5


def neighbours(words: Sequence[str | None], window: int = WINDOW) -> Iterator[tuple[str, str]]:
    """Each pair of different words at most `window` places apart. None only holds a place."""
    for position, word in enumerate(words):
        if word is not None:
            for other in words[position + 1 : position + 1 + window]:
                if other is not None and other != word:
                    yield word, other


def text_rank(words: Sequence[str | None], window: int = WINDOW) -> dict[str, float]:
    """Each word's score on the weighted graph of its neighbours. The mean score is one."""
    import networkx

    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_nodes_from(word for word in words if word is not None)
    pairs = Counter((min(pair), max(pair)) for pair in neighbours(words, window))
    graph.add_weighted_edges_from((first, second, count) for (first, second), count in pairs.items())
    return {word: score * len(graph) for word, score in networkx.pagerank(graph, max_iter=500).items()}
