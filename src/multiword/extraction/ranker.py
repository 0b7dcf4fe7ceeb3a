"""The ranker: a curve of log-odds for each clue, and the file that holds the curves."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from multiword.arrays import Array
from multiword.counting.spans import Spans
from multiword.errors import InputError
from multiword.extraction.evidence import KINDS, Clue, clues, kinds
from multiword.files import StrPath, replacing
from multiword.languages.tags import Tag

FORMAT, VERSION = "multiword-ranker", 1
KNOTS = 5
"""A curve is straight between this many evenly spaced levels."""
BIAS = "bias"
SHIPPED = Path(__file__).with_name("ranker.json")

_LEVELS = 256
CURVE = np.array(
    [np.interp(np.arange(_LEVELS), np.linspace(0, 255, KNOTS), knot) for knot in np.eye(KNOTS)]
).T
"""For each level, the weight of each knot."""


def basis(size: int) -> Array:
    """From a clue's weights to its log-odds at each level: classes have a weight each."""
    return CURVE if size == KNOTS else np.eye(_LEVELS, size)


@dataclass(frozen=True, eq=False)
class Ranker:
    """An additive logistic model. A clue with no weights counts for nothing."""

    weights: dict[str, dict[str, Array]]
    """By kind of candidate and then by clue."""
    inputs: tuple[Path, ...] = ()
    """The files it was trained on, which `save` refuses to replace."""
    learnt_from: tuple[int, int] = (0, 0)
    """Just after training: about how many terms it saw, among how many candidates."""

    @cached_property
    def _tables(self) -> dict[str, Array]:
        tables: dict[str, Array] = {}
        for at, kind in enumerate(KINDS):
            for name, weights in self.weights[kind].items():
                table = tables.setdefault(name, np.zeros((len(KINDS), _LEVELS), np.float32))
                table[at] = (basis(len(weights)) * weights).sum(axis=1)
        return tables

    def effects(self, spans: Spans, by_topic: bool = False) -> dict[str, Array]:
        """The log-odds that the clues add, all under `BIAS` or each under its topic."""
        offset = kinds(spans).astype(np.intp) * _LEVELS
        effects = {BIAS: self._tables[BIAS].take(offset)}
        for clue in clues(spans):
            if clue.name in self._tables:
                topic = clue.topic if by_topic else BIAS
                total = effects.setdefault(topic, np.zeros(len(spans), np.float32))
                total += self._tables[clue.name].take(offset + clue.level)
        return effects

    def save(self, path: StrPath) -> None:
        """Write the weights as JSON, a clue a line. It holds no word of any text."""
        blocks = (
            f' "{kind}": {{\n'
            + ",\n".join(f'  "{name}": {json.dumps(w.tolist())}' for name, w in weights.items())
            + "\n }"
            for kind, weights in self.weights.items()
        )
        head = f'{{"format": "{FORMAT}", "version": {VERSION}, "weights": {{\n'
        with replacing(path, self.inputs) as draft:
            draft.write_text(head + ",\n".join(blocks) + "\n}}\n", encoding="utf-8", newline="\n")

    @classmethod
    def open(cls, path: StrPath) -> "Ranker":
        try:
            stored = json.loads(Path(path).read_bytes())
            if stored["format"] == FORMAT and stored["version"] > VERSION:
                raise InputError(f"{path} is from a newer multiword. Upgrade to use it.")
            weights = {
                kind: {name: np.array(w, float) for name, w in stored["weights"][kind].items()}
                for kind in KINDS
            }
            curves = [curve for kind in weights.values() for curve in kind.values()]
            if (
                stored["format"] == FORMAT
                and all(BIAS in kind for kind in weights.values())
                and all(c.shape in ((1,), (KNOTS,), (len(Tag),)) for c in curves)
                and all((np.abs(curve) < 1e3).all() for curve in curves)
            ):
                return cls(weights)
        except OSError as error:
            raise InputError(f"Cannot read the ranker {path}: {error.strerror}.") from error
        except InputError:
            raise
        except (ValueError, TypeError, KeyError, AttributeError):
            pass
        raise InputError(f"{path} is not a ranker, or is damaged. Make one with 'multiword train'.")


@cache
def shipped_ranker() -> Ranker:
    return Ranker.open(SHIPPED)


def size_of(clue: Clue) -> int:
    """How many weights a clue has."""
    return len(Tag) if clue.is_class else KNOTS
