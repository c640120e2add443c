"""Fuses sentences along the shortest paths of their word graph.

The graph is that of Filippova, "Multi-Sentence Compression: Finding Shortest Paths in Word Graphs"
(2010). The dependency filter is Steen and Markert's.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

FEWEST_WORDS = 8
START, END = 0, 1


@dataclass(frozen=True)
class Fusion:
    """A path through the graph. A lower `weight` means wording that more sentences share.

    `sources` are the indexes of the sentences that it is pieced from. `tokens` are theirs, and
    `origins` says for each which sentence it is from.
    """

    text: str
    tokens: tuple[Token, ...]
    origins: tuple[int, ...]
    weight: float
    sources: tuple[int, ...]

    @property
    def is_original(self) -> bool:
        return len(self.sources) == 1


def fuse(sentences: Sequence[Doc | Span], paths: int = 50) -> list[Fusion]:
    """The parsed sentences themselves and the sound ones of the `paths` shortest, lightest first.

    Sound means with a verb, eight words or more, and each content word's head. It does not mean
    true: a path can join one sentence's subject to another's verb, or pass by a "not".
    """
    graph = _WordGraph([[t for t in sentence if not t.is_space] for sentence in sentences])
    found = [route for route in graph.routes if len(route) > 2]
    if len(set(found)) > 1:
        found += filter(graph.is_sound, islice(graph.shortest_paths(), paths))
    fusions: dict[str, Fusion] = {}
    for fusion in map(graph.read, found):
        fusions.setdefault(fusion.text, fusion)
    return sorted(fusions.values(), key=lambda fusion: (fusion.weight, fusion.text))


class _WordGraph:
    def __init__(self, sentences: list[list[Token]]) -> None:
        self.sentences = sentences
        # For each node, its position in each sentence that passes through it.
        self.places: list[dict[int, int]] = [{}, {}]
        self.nodes_of: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        self.routes = [self._add(number) for number in range(len(sentences))]
        self.weights = {
            edge: self._weigh(*edge) for route in self.routes for edge in pairwise(route)
        }
        self.heads = self._find_heads()

    def shortest_paths(self) -> Iterator[tuple[int, ...]]:
        import networkx

        # A stretch with no fork becomes one node, which makes the search several times faster.
        before, after = defaultdict(list), defaultdict(list)
        for a, b in self.weights:
            after[a].append(b)
            before[b].append(a)
        stretches = {}
        for node in (START, *before):
            if len(before[node]) != 1 or len(after[before[node][0]]) != 1:
                stretch = stretches[node] = [node]
                while len(following := after[stretch[-1]]) == 1 == len(before[following[0]]):
                    stretch += following
        graph = networkx.DiGraph()
        for first, stretch in stretches.items():
            for node in after[stretch[-1]]:
                graph.add_edge(first, node, weight=self._length([*stretch, node]))
        last = next(first for first, stretch in stretches.items() if stretch[-1] == END)
        for path in networkx.shortest_simple_paths(graph, START, last, weight="weight"):
            yield tuple(node for first in path for node in stretches[first])

    def is_sound(self, path: Sequence[int]) -> bool:
        nodes = set(path)
        tokens = [self._token(node, next(iter(self.places[node]))) for node in path[1:-1]]
        return (
            sum(not token.is_punct for token in tokens) >= FEWEST_WORDS
            and any(token.pos_ in ("VERB", "AUX") for token in tokens)
            and all(self.heads[node] & nodes for node in nodes if node in self.heads)
        )

    def read(self, path: Sequence[int]) -> Fusion:
        """Each word takes its case and spacing from a sentence in which it follows the last."""
        tokens, origins, sources = [], [], []
        step = 1
        while step < len(path):
            number = max(
                self.places[path[step]], key=lambda n: self._shared_steps(path[step - 1 :], n)
            )
            sources.append(number)
            steps = self._shared_steps(path[step - 1 :], number)
            for node in path[step : step + steps]:
                if node != END:
                    tokens.append(self._token(node, number))
                    origins.append(number)
            step += steps
        weight = round(self._length(path), 9)
        text = "".join(_space_before(token) + token.text for token in tokens).lstrip()
        return Fusion(text, tuple(tokens), tuple(origins), weight, tuple(dict.fromkeys(sources)))

    def _add(self, number: int) -> tuple[int, ...]:
        """Content words with one possible node choose first, then the others, then stop words."""
        tokens = self.sentences[number]
        words = [(token.lower_, token.pos_) for token in tokens]

        def turn(position: int) -> tuple[bool, bool]:
            word = words[position]
            in_doubt = len(self.nodes_of[word]) > 1 or words.count(word) > 1
            return _is_minor(tokens[position]), in_doubt

        route = [START] * len(tokens)
        for position in sorted(range(len(tokens)), key=turn):
            node = self._match(self.nodes_of[words[position]], number, position)
            if node is None:
                node = len(self.places)
                self.places.append({})
                self.nodes_of[words[position]].append(node)
            self.places[node][number] = position
            route[position] = node
        self.places[START][number], self.places[END][number] = -1, len(tokens)
        return (START, *route, END)

    def _match(self, nodes: list[int], number: int, position: int) -> int | None:
        """The free node with the likest neighbours. A stop word needs one neighbour in common."""
        context = self._context(number, position)
        likeness = {
            node: sum(len(context & self._context(*place)) for place in self.places[node].items())
            for node in nodes
            if number not in self.places[node]
        }
        if _is_minor(self.sentences[number][position]):
            likeness = {node: shared for node, shared in likeness.items() if shared}
        return max(likeness, key=lambda n: (likeness[n], len(self.places[n])), default=None)

    def _context(self, number: int, position: int) -> set[tuple[int, str]]:
        tokens = self.sentences[number]
        return {
            (side, tokens[position + side].lower_)
            for side in (-1, 1)
            if 0 <= position + side < len(tokens) and not _is_minor(tokens[position + side])
        }

    def _weigh(self, a: int, b: int) -> float:
        first, second = self.places[a], self.places[b]
        gaps = (second[number] - first[number] for number in first if number in second)
        closeness = sum(1 / gap for gap in gaps if gap > 0)
        return (len(first) + len(second)) / (len(first) * len(second) * closeness)

    def _find_heads(self) -> dict[int, set[int]]:
        """The heads of each content word's node. A root is its own head, so it always passes."""
        heads = defaultdict(set)
        for tokens, route in zip(self.sentences, self.routes, strict=True):
            node_at = {token.i: node for token, node in zip(tokens, route[1:], strict=False)}
            for token in tokens:
                if not _is_minor(token):
                    heads[node_at[token.i]].add(node_at.get(token.head.i, node_at[token.i]))
        return dict(heads)

    def _shared_steps(self, path: Sequence[int], number: int) -> int:
        """For how many edges a path runs along a sentence."""
        if (position := self.places[path[0]].get(number)) is None:
            return 0
        steps = 0
        for ours, theirs in zip(path[1:], self.routes[number][position + 2 :], strict=False):
            if ours != theirs:
                break
            steps += 1
        return steps

    def _length(self, path: Sequence[int]) -> float:
        return sum(self.weights[edge] for edge in pairwise(path))

    def _token(self, node: int, number: int) -> Token:
        return self.sentences[number][self.places[node][number]]


def _is_minor(token: Token) -> bool:
    return bool(token.is_stop or token.is_punct)


def _space_before(token: Token) -> str:
    if token.i == 0:
        return ""
    previous = token.nbor(-1)
    return " " if previous.whitespace_ or previous.is_space else ""
