"""The real encoders. These tests download them, so they run only with TEST_ENCODERS=1."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from running import invoke
from scipy.special import erf, softmax

import multiword as mw
from multiword.evaluation.comparison import average_precision, compare, precision_recall_curve
from multiword.extraction.contextual import models
from multiword.extraction.contextual.encoder import Encoder
from multiword.extraction.contextual.models import ATTENTION_HEADS, LAYERS, PRETRAINED

pytestmark = pytest.mark.skipif(
    not os.environ.get("TEST_ENCODERS"),
    reason="set TEST_ENCODERS=1, with the contextual extra, to download and test the encoders",
)
ROOT = Path(__file__).parents[2]
SENTENCES = {"en": "Light crude oil yields more diesel fuel.", "zh": "石墨是锂离子电池的负极材料。"}


def plain_bert(model, pieces):
    _, w = models.open_model(model, None)

    def linear(x, name):
        return x @ w[f"{name}.weight"].T + w[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + model.epsilon)
        return x * w[f"{name}.LayerNorm.weight"] + w[f"{name}.LayerNorm.bias"]

    places = {"word": pieces, "position": np.arange(len(pieces)) + model.first_position}
    places["token_type"] = 0
    x = sum(w[f"embeddings.{name}_embeddings.weight"][at] for name, at in places.items())
    x = norm(x, "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        query, key, value = (
            np.array(np.hsplit(linear(x, f"{layer}.attention.self.{part}"), ATTENTION_HEADS))
            for part in ("query", "key", "value")
        )
        attended = np.hstack(softmax(query @ key.mT / 8, axis=2) @ value)
        name = f"{layer}.attention.output"
        x = norm(x + linear(attended, f"{name}.dense"), name)
        wide = linear(x, f"{layer}.intermediate.dense")
        wide *= (1 + erf(wide / 2**0.5)) / 2
        x = norm(x + linear(wide, f"{layer}.output.dense"), f"{layer}.output")
    return x


@pytest.mark.parametrize("language", PRETRAINED)
def test_the_converted_model_computes_what_bert_does(language):
    encoder, text = Encoder(PRETRAINED[language], None, 1), SENTENCES[language]
    pieces, places = encoder.split(text)
    assert "".join(text[a:b] for a, b in places) == text.replace(" ", "")
    ours = encoder.encode([pieces, encoder.split(text * 3)[0]])[0][: len(pieces)]
    plain = plain_bert(PRETRAINED[language], pieces)
    assert np.linalg.norm(ours - plain) < 0.2 * np.linalg.norm(plain)


@pytest.mark.parametrize("subject", ["en-sailing", "zh-water"])
def test_the_shipped_head_fits_the_encoder(subject):
    """On a text that it was fitted on, so this shows only that the parts still agree."""
    folder = ROOT / "training" / subject
    gold, texts = (folder / "gold.txt").read_text("utf-8"), [(folder / "01.txt").read_text("utf-8")]
    gold = [term for term in gold.splitlines() if term in texts[0]]
    ours, default = (
        average_precision(precision_recall_curve(compare(list(terms), gold)))
        for terms in (
            mw.extract(texts, m, all=True, min_words=1) for m in ("contextual", "combined")
        )
    )
    assert ours > default + 0.03


def test_runs_agree_whatever_the_threads_and_wherever_the_encoders_are(tmp_path, monkeypatch):
    for model in PRETRAINED.values():
        shutil.copytree(models._download(model), tmp_path / model.name.partition("/")[2])
    texts = [ROOT / "samples" / name for name in ("en/cracking.txt", "zh/anodes.txt")]
    command = [
        "extract",
        *map(str, texts),
        "--method",
        "contextual",
        "--explain",
        "--format",
        "csv",
    ]
    monkeypatch.setattr("multiword.runtime.workers.cores", lambda: 1)
    here = invoke([*command, "--encoder", tmp_path], catch_exceptions=False).stdout_bytes
    apart = subprocess.run([sys.executable, "-m", "multiword", *command], capture_output=True)
    assert here == apart.stdout and "锂离子电池".encode() in here


def test_another_encoder_or_a_damaged_one_is_refused(tmp_path):
    text, chinese = [SENTENCES["en"]], models._download(PRETRAINED["zh"])
    for folder in chinese, tmp_path, tmp_path / "nowhere":
        with pytest.raises(mw.InputError, match=r"does not hold FacebookAI/roberta.*`encoder`"):
            mw.extract(text, "contextual", encoder=folder)
    shutil.copy(chinese / "tokenizer.json", tmp_path)
    (tmp_path / "model.safetensors").write_text("cut short")
    with pytest.raises(mw.InputError, match="Cannot read the encoder"):
        mw.extract(text, "contextual", encoder=tmp_path)


def test_without_a_network_the_message_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with (
        pytest.warns(match="500 MB"),
        pytest.raises(mw.InputError, match=r"Cannot down.*`encoder`"),
    ):
        mw.extract([SENTENCES["en"]], "contextual")


def test_a_gpu_that_cannot_be_used_leaves_the_work_to_the_processor(monkeypatch):
    monkeypatch.setattr("ctranslate2.get_cuda_device_count", lambda: 1)
    assert "diesel fuel" in mw.extract([SENTENCES["en"]], "contextual")


def test_one_sentence_is_not_judged_by_its_subject():
    term, score = mw.extract([SENTENCES["en"]], "contextual").table.row(0)[:2]
    assert term == "diesel fuel" and score > 0.2
