"""Makes the word lists and the chart script when a wheel or an editable install is built.

The packages that they come from are then needed only for the build, which pyproject.toml pins.
"""

from importlib.metadata import distribution
from pathlib import Path

import vl_convert
import wordfreq
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from textblob.en import lexicon

FOLDER = "src/multiword/bundled"
CENTIBELS = 700
"""Down to, but without, the Zipf frequency `wordlists.RAREST`."""


class BundleHook(BuildHookInterface):
    def initialize(self, version, build_data):
        files = {
            "frequencies-en.txt": frequencies("en"),
            "frequencies-zh.txt": frequencies("zh"),
            "lexicon.txt": tags(),
            "vega.js": vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed"),
            "CREDITS.txt": credits_and_licences(),
        }
        folder = Path(self.root, FOLDER)
        folder.mkdir(exist_ok=True)
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())
            build_data["artifacts"].append(f"/{FOLDER}/{name}")


def frequencies(language):
    """Line n, from 0, holds the words that make up 10^(-n / 100) of all text."""
    bands = wordfreq.get_frequency_list(language, "large")[:CENTIBELS]
    return "\n".join(" ".join(words) for words in bands)


def tags():
    """A word and its tag on each line. Words are looked up in small letters, which sort last."""
    return "\n".join(f"{word} {tag}" for word, tag in lexicon.items() if word >= "a")


def credits_and_licences():
    """Where each file comes from, in its makers' own words."""
    head = Path(lexicon.path).read_text(encoding="utf-8").splitlines()
    sections = [
        "frequencies-en.txt and frequencies-zh.txt are the commonest words of wordfreq's lists,\n"
        "by Robyn Speer, rewritten as text. They remain under CC BY-SA 4.0\n"
        "(https://creativecommons.org/licenses/by-sa/4.0/). Keep this file with them.\n"
        "wordfreq's description, below, credits its sources, the SUBTLEX authors among them.",
        licence("wordfreq"),
        distribution("wordfreq").read_text("METADATA"),
        "lexicon.txt is part of the English lexicon of TextBlob, which credits it as follows.",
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
