"""Running a pretrained model with CTranslate2, which turns text into a vector for each piece."""

from collections.abc import Sequence
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from multiword.arrays import Array, Columns
from multiword.extraction.contextual.models import ATTENTION_HEADS, LAYERS, Pretrained, open_model
from multiword.options import StrPath

_MOST_PIECES = 256
"""Of one passage. Only a string of code or a formula has more."""


class Encoder:
    """It computes in int8 with a scale for each piece, so texts in a batch do not interfere."""

    def __init__(self, model: Pretrained, folder: StrPath | None, threads: int) -> None:
        self._tokenizer, weights = open_model(model, folder)
        from tokenizers import normalizers

        steps = [normalizers.NFKC(), self._tokenizer.normalizer]
        steps += [normalizers.Lowercase()] if model.lower_case else []
        self._tokenizer.normalizer = normalizers.Sequence([s for s in steps if s is not None])
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_PIECES)
        with TemporaryDirectory() as converted:
            _convert(model, weights, converted)
            self._runtime = _start(converted, threads)

    def split(self, text: str) -> tuple[list[int], Array]:
        """A text's pieces between two marks, and where each but the marks starts and ends."""
        pieces = self._tokenizer.encode(text)
        return pieces.ids, np.array(pieces.offsets[1:-1], np.int32).reshape(-1, 2)

    def encode(self, batch: Sequence[list[int]]) -> Sequence[Array]:
        """For each list of pieces, their vectors."""
        from ctranslate2 import Device

        vectors = self._runtime.forward_batch(batch).last_hidden_state
        return list(np.array(vectors if vectors.device == "cpu" else vectors.to_device(Device.cpu)))


def _start(folder: str, threads: int) -> Any:
    import ctranslate2

    if ctranslate2.get_cuda_device_count():
        with suppress(RuntimeError, ValueError):  # it lacks CUDA's libraries, or memory, or int8
            runtime = ctranslate2.Encoder(folder, "cuda", compute_type="int8_float32")
            runtime.forward_batch([[0]])
            return runtime
    # One thread works on each batch, so their number does not change the result.
    return ctranslate2.Encoder(folder, "cpu", inter_threads=threads, intra_threads=1)


def _convert(model: Pretrained, weights: Columns, folder: str) -> None:
    """Save the weights in CTranslate2's format. Its own converter would need PyTorch."""
    from ctranslate2 import specs

    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights.pop(f"{name}.weight") for name in names])
        spec.bias = np.concatenate([weights.pop(f"{name}.bias") for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = (weights[f"{name}.LayerNorm.{p}"] for p in ("weight", "bias"))

    words, positions, types = (
        weights.pop(f"embeddings.{name}_embeddings.weight")
        for name in ("word", "position", "token_type")
    )
    stack = specs.TransformerEncoderSpec(
        LAYERS,
        ATTENTION_HEADS,
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    stack.scale_embeddings = False
    stack.embeddings[0].weight = words
    stack.position_encodings.encodings = positions[model.first_position :] + types[0]
    norm(stack.layernorm_embedding, "embeddings")
    for number, layer in enumerate(stack.layer):
        name, attention = f"encoder.layer.{number}", layer.self_attention
        parts = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        linear(attention.linear[0], *parts)
        linear(attention.linear[1], f"{name}.attention.output.dense")
        norm(attention.layer_norm, f"{name}.attention.output")
        linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{name}.output.dense")
        norm(layer.ffn.layer_norm, f"{name}.output")
    spec = specs.TransformerEncoderModelSpec(stack)
    spec.config.layer_norm_epsilon = model.epsilon
    spec.register_vocabulary(list(map(str, range(len(words)))))  # pieces are given by number
    spec.validate()
    spec.optimize("int8")
    spec.save(folder)
