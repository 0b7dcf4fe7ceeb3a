"""The pretrained models: which they are, fetching them, and checking that a folder holds one."""

import json
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from xxhash import xxh3_64

from multiword.arrays import Columns
from multiword.errors import InputError, install_hint
from multiword.messages import warn
from multiword.options import StrPath

LAYERS, WIDTH, ATTENTION_HEADS = 8, 768, 12
"""Both models have twelve layers. Only the first are run."""
_FILES = ("tokenizer.json", "model.safetensors")
_PARAMETERS = (".weight", ".bias", ".gamma", ".beta")
_PACKAGES = ("ctranslate2", "huggingface_hub", "safetensors", "tokenizers")


@dataclass(frozen=True)
class Pretrained:
    """A model of BERT's architecture on the Hugging Face hub."""

    name: str
    revision: str
    megabytes: int
    checksum: str
    """Of the vocabulary and the weights that are used, so a copy that was saved anew has it too."""
    epsilon: float
    first_position: int
    lower_case: bool


PRETRAINED = {
    "en": Pretrained(
        name="FacebookAI/roberta-base",
        revision="e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        megabytes=500,
        checksum="c6a77353ea718a77",
        epsilon=1e-5,
        first_position=2,
        lower_case=False,
    ),
    "zh": Pretrained(
        name="google-bert/bert-base-chinese",
        revision="8f23c25b06e129b6c986331a13d8d025a92cf0ea",
        megabytes=412,
        checksum="bf6d0dbfd1a74085",
        epsilon=1e-12,
        first_position=0,
        lower_case=True,  # its vocabulary has no capitals
    ),
}


def open_model(model: Pretrained, folder: StrPath | None) -> tuple[Any, Columns]:
    """The tokenizer and weights, from the folder or one inside it, or else from the hub."""
    if not all(map(find_spec, _PACKAGES)):
        raise InputError(f"The contextual method is not installed. {install_hint('contextual')}")
    root = _download(model) if folder is None else Path(folder)
    for place in (root, *sorted(root.glob("*/"))):
        if all((place / name).is_file() for name in _FILES):
            tokenizer, weights = _read(place)
            if _checksum(tokenizer, weights) == model.checksum:
                return tokenizer, weights
    raise InputError(
        f"{root} does not hold {model.name}, the encoder that the head was fitted on. Fetch its "
        f"{' and '.join(_FILES)} from Hugging Face, and give their folder, or the one above it, "
        "as `encoder`."
    )


def _download(model: Pretrained) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = (try_to_load_from_cache(model.name, name, revision=model.revision) for name in _FILES)
    if not all(isinstance(path, str) for path in cached):
        warn(f"Downloading {model.name} ({model.megabytes} MB) from Hugging Face, this once.")
    try:
        paths = [hf_hub_download(model.name, name, revision=model.revision) for name in _FILES]
    except Exception as error:  # the client passes on those of several network libraries
        cause = str(error.__cause__ or error).partition("\n")[0].rstrip(".")
        raise InputError(
            f"Cannot download {model.name} ({cause}). Check the connection, or fetch its "
            f"{' and '.join(_FILES)} elsewhere and give their folder as `encoder`."
        ) from error
    return Path(paths[0]).parent


def _read(folder: Path) -> tuple[Any, Columns]:
    from safetensors import safe_open
    from tokenizers import Tokenizer

    used = ("embeddings.", *(f"encoder.layer.{layer}." for layer in range(LAYERS)))
    try:
        with safe_open(folder / "model.safetensors", "numpy") as file:
            stored = file.keys()
            names = {_plain(name): name for name in stored if name.endswith(_PARAMETERS)}
            weights = {n: file.get_tensor(names[n]) for n in sorted(names) if n.startswith(used)}
        return Tokenizer.from_file(str(folder / "tokenizer.json")), weights
    except Exception as error:  # tokenizers raises nothing narrower
        raise InputError(
            f"Cannot read the encoder in {folder} ({error}). Delete its files and fetch them again."
        ) from error


def _plain(name: str) -> str:
    """A tensor's name, whichever class or version of Transformers saved it."""
    name = name.removeprefix("bert.").removeprefix("roberta.")
    return name.replace(".gamma", ".weight").replace(".beta", ".bias")


def _checksum(tokenizer: Any, weights: Columns) -> str:
    checksum = xxh3_64(json.dumps(tokenizer.get_vocab(), sort_keys=True).encode())
    for tensor in weights.values():
        checksum.update(tensor.data)
    return checksum.hexdigest()
