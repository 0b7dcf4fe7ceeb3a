"""The ranker as a file: the shipped one, and those that users train."""

import json
import re
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from multiword.errors import InputError
from multiword.extraction.ranker.evidence import KINDS, SIDES
from multiword.extraction.ranker.features import KNOTS
from multiword.extraction.ranker.model import BIAS, Model
from multiword.languages.tags import Tag
from multiword.options import StrPath

FORMAT, VERSION = "multiword-ranker", 1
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
                elif _is_sound(model := _read_model(stored)):
                    return cls(model)
        except OSError as error:
            raise InputError(f"Cannot read the ranker {path}: {error.strerror}.") from error
        except (ValueError, TypeError, KeyError, AttributeError):
            pass
        raise InputError(f"{path} {problem}")


def _read_model(stored: dict[str, Any]) -> Model:
    weights, words = stored["weights"], stored["words"]
    return Model(
        {k: {name: np.array(w, float) for name, w in weights[k].items()} for k in KINDS},
        {k: {s: {word: float(w) for word, w in words[k][s].items()} for s in SIDES} for k in KINDS},
    )


def _is_sound(model: Model) -> bool:
    curves = [curve for kind in KINDS for curve in model.weights[kind].values()]
    words = [item for kind in KINDS for side in SIDES for item in model.words[kind][side].items()]
    return (
        all(BIAS in model.weights[kind] for kind in KINDS)
        and all(curve.shape in ((1,), (KNOTS,), (len(Tag),)) for curve in curves)
        and all((np.abs(curve) < 1e3).all() for curve in curves)
        and all(word.isprintable() and abs(weight) < 1e3 for word, weight in words)
    )


@cache
def shipped_ranker() -> Ranker:
    return Ranker.open(SHIPPED)
