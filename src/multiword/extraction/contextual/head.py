"""The head as a file: the shipped one, and those that users train."""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from multiword.errors import InputError
from multiword.extraction.contextual.models import PRETRAINED
from multiword.extraction.contextual.network import SHAPES, Network
from multiword.options import StrPath

FORMAT, VERSION = "multiword-head", 1
SHIPPED = Path(__file__).with_name("head.json")
STORED = np.dtype("<f2")
_MAKE_ONE = "Make one with 'multiword train' and `method=\"contextual\"`."


@dataclass(frozen=True, eq=False)
class Head:
    networks: dict[str, Network]
    """By language."""

    def to_json(self) -> bytes:
        networks = {
            language: {"encoder": PRETRAINED[language].checksum}
            | {n: b64encode(w.astype(STORED).tobytes()).decode() for n, w in vars(network).items()}
            for language, network in self.networks.items()
        }
        stored = {"format": FORMAT, "version": VERSION, "networks": networks}
        return (json.dumps(stored, indent=1) + "\n").encode()

    @classmethod
    def open(cls, path: StrPath) -> "Head":
        problem = f"is not a ranker for the contextual method, or is damaged. {_MAKE_ONE}"
        try:
            stored = json.loads(Path(path).read_bytes())
            if stored["format"] == FORMAT and stored["version"] > VERSION:
                problem = "is from a newer multiword. Upgrade to use it."
            elif stored["format"] == FORMAT:
                networks = stored["networks"]
                if all(networks[code]["encoder"] == m.checksum for code, m in PRETRAINED.items()):
                    return cls({code: _network(networks[code]) for code in PRETRAINED})
                problem = f"was fitted on another encoder. {_MAKE_ONE}"
        except OSError as error:
            raise InputError(f"Cannot read the ranker {path}: {error.strerror}.") from error
        except (ValueError, TypeError, KeyError):
            pass
        raise InputError(f"{path} {problem}")


def _network(stored: dict[str, Any]) -> Network:
    weights = {
        name: np.frombuffer(b64decode(stored[name]), STORED).reshape(shape).astype(np.float32)
        for name, shape in SHAPES.items()
    }
    if not all(np.isfinite(w).all() for w in weights.values()) or not weights["spread"].all():
        raise ValueError("not a network")
    return Network(**weights)


@cache
def shipped_head() -> Head:
    return Head.open(SHIPPED)
