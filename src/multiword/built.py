"""The word lists and the chart script, which hatch_build.py makes when the package is built."""

from pathlib import Path

from multiword.errors import InputError

FOLDER = Path(__file__).with_name("bundled")


def read_built(name: str) -> str:
    return built_bytes(name).decode()


def built_bytes(name: str) -> bytes:
    try:
        return (FOLDER / name).read_bytes()
    except FileNotFoundError:
        raise InputError(
            f"{FOLDER / name} is missing. It is made when multiword is installed: "
            "run `pip install -e .` in the folder that holds its pyproject.toml."
        ) from None
