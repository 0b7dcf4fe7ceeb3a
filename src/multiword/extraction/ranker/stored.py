"""The ranker as a file: the shipped one, and those that users train."""

import json
import re
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from multiword.arrays import Columns
from multiword.errors import InputError
from multiword.extraction.ranker.evidence import KINDS, SIDES
from multiword.extraction.ranker.features import KNOTS
from multiword.extraction.ranker.model import BIAS, Model
from multiword.extraction.ranker.relatives import RELATIVES
from multiword.languages.tags import Tag
from multiword.options import StrPath

FORMAT, VERSION = "multiword-ranker", 2
SHIPPED = Path(__file__).with_name("ranker.json")
_IN_A_LIST = re.compile(r"\n(?=[-\d\]])")


@dataclass(frozen=True, eq=False)
class Ranker:
    model: Model

    def to_json(self) -> bytes:
        stored = {"format": FORMAT, "version": VERSION, **asdict(self.model)}
        text = json.dumps(stored, ensure_ascii=False, indent=0, separators=(",", ":"), default=list)
        return (_IN_A_LIST.sub("", text) + "\n").encode()

    @classmethod
    def open(cls, path: StrPath) -> "Ranker":
        problem = "is not a ranker, or is damaged. Make one with 'multiword train'."
        try:
            stored = json.loads(Path(path).read_bytes())
            if stored["format"] == FORMAT:
                if stored["version"] > VERSION:
                    problem = "is from a newer multiword. Upgrade to use it."
                elif _is_sound(model := _read_model(_migrated(stored))):
                    return cls(model)
            elif stored["format"] == "multiword-head":
                problem = 'goes with `method="contextual"`.'
        except OSError as error:
            raise InputError(f"Cannot read the ranker {path}: {error.strerror}.") from error
        except (ValueError, TypeError, KeyError, AttributeError):
            pass
        raise InputError(f"{path} {problem}")


def _migrated(stored: dict[str, Any]) -> dict[str, Any]:
    """Version 1 was the first pass alone. It keeps all its weights, and gains the shipped rest."""
    if stored["version"] == 1:
        shipped, second_pass = shipped_ranker().model, {feature.name for feature in RELATIVES}
        stored |= {"key": shipped.key, "flaws": shipped.flaws}
        for kind in KINDS:
            stored["words"][kind]["before"] = {}
            stored["weights"][kind] |= {
                name: curve for name, curve in shipped.weights[kind].items() if name in second_pass
            }
    return stored


def _read_model(stored: dict[str, Any]) -> Model:
    def curves(listed: dict[str, Any]) -> Columns:
        return {name: np.array(weights, float) for name, weights in listed.items()}

    words = stored["words"]
    return Model(
        {kind: curves(stored["weights"][kind]) for kind in KINDS},
        {k: {s: {word: float(w) for word, w in words[k][s].items()} for s in SIDES} for k in KINDS},
        curves(stored["key"]),
        curves(stored["flaws"]),
    )


def _is_sound(model: Model) -> bool:
    biased = [*model.weights.values(), model.key]
    curves = [curve for part in [*biased, model.flaws] for curve in part.values()]
    words = [item for kind in KINDS for side in SIDES for item in model.words[kind][side].items()]
    return (
        all(BIAS in part for part in biased)
        and all(curve.shape in ((1,), (KNOTS,), (len(Tag),)) for curve in curves)
        and all((np.abs(curve) < 1e3).all() for curve in curves)
        and all(word.isprintable() and abs(weight) < 1e3 for word, weight in words)
    )


@cache
def shipped_ranker() -> Ranker:
    return Ranker(_read_model(orjson.loads(SHIPPED.read_bytes())))
