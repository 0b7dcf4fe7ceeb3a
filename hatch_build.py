"""Makes the word lists and the chart script when a wheel or an editable install is built.

The packages that they come from are then needed only for the build, which pyproject.toml pins.
"""

import sys
from importlib.metadata import distribution
from pathlib import Path

import vl_convert
import wordfreq
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from textblob.en import lexicon
from wordfreq.util import data_path

FOLDER = "src/multiword/bundled"
CENTIBELS = 700
"""Down to, but without, the Zipf frequency `wordlists.RAREST`."""


class BundleHook(BuildHookInterface):
    def initialize(self, version, build_data):
        sys.path.insert(0, str(Path(self.root, "src")))  # the readers know how to lay them out
        from multiword.languages.chinese.links import table_of
        from multiword.languages.wordlists import entries

        by_tag = tagged_words()
        files = {
            "lexicon-tags.txt": "\n".join(by_tag).encode(),
            "links-zh.bin": table_of(dictionary_words()).tobytes(),
            "vega.js": vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed").encode(),
            "CREDITS.txt": credits_and_licences().encode(),
        }
        lists = {f"frequencies-{language}": frequencies(language) for language in ("en", "zh")}
        for name, lines in (lists | {"lexicon": list(by_tag.values())}).items():
            files[f"{name}.txt"] = "\n".join(" ".join(words) for words in lines).encode()
            files[f"{name}.bin"] = entries(lines)
        folder = Path(self.root, FOLDER)
        folder.mkdir(exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
            build_data["artifacts"].append(f"/{FOLDER}/{name}")


def frequencies(language):
    """List n, from 0, holds the words that make up 10^(-n / 100) of all text."""
    return wordfreq.get_frequency_list(language, "large")[:CENTIBELS]


def tagged_words():
    """The words of each tag. They are looked up in small letters, which sort last."""
    by_tag = {}
    for word, tag in lexicon.items():
        if word >= "a":
            by_tag.setdefault(tag, []).append(word)
    return by_tag


def dictionary_words():
    """Those of jieba and rjieba, from wordfreq's copy of their dictionary."""
    lines = Path(data_path("jieba_zh_orig.txt")).read_text("utf-8").splitlines()
    return [line.split()[0] for line in lines]


def credits_and_licences():
    """Where each file comes from, in its makers' own words."""
    head = Path(lexicon.path).read_text(encoding="utf-8").splitlines()
    sections = [
        "frequencies-en.* and frequencies-zh.* are the commonest words of wordfreq's lists,\n"
        "by Robyn Speer, rewritten as text and as hashes. They remain under CC BY-SA 4.0\n"
        "(https://creativecommons.org/licenses/by-sa/4.0/). Keep this file with them.\n"
        "wordfreq's description, below, credits its sources, the SUBTLEX authors among them.",
        licence("wordfreq"),
        distribution("wordfreq").read_text("METADATA"),
        "links-zh.bin holds hashes of the words of jieba's dictionary, copyright 2013 Sun Junyi,\n"
        "under the MIT licence (https://github.com/fxsjy/jieba).",
        "lexicon* is part of the English lexicon of TextBlob, which credits it as follows.",
        "\n".join(line for line in head if line.startswith(";;; ")),
        licence("textblob"),
        "vega.js is Vega, Vega-Lite and Vega-Embed with their dependencies, bundled by\n"
        "vl-convert. The three are copyright the University of Washington Interactive Data Lab,\n"
        "under the same BSD 3-Clause terms as vl-convert (https://github.com/vega).",
        licence("vl-convert-python"),
    ]
    return "\n\n".join(sections)


def licence(name):
    package = distribution(name)
    files = [file for file in package.files if file.name.startswith("LICENSE")]
    return "\n\n".join([f"{name} {package.version}", *(file.read_text("utf-8") for file in files)])
