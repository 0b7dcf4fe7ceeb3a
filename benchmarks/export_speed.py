"""Time saving a generated table of 600,000 terms, half English and half Chinese, in each format."""

import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl

from multiword.export import FORMATS, save

ROWS = 600_000
ENGLISH = ["crude ", "oil ", "prices ", "the ", "refinery, ", "said ", "barrels "]
CHINESE = ["纳米", "材料", "的", "研究，", "锂离子", "电池", "性能"]


def generated_terms(words: list[str], rows: int) -> pl.DataFrame:
    random = np.random.default_rng(0)

    def phrases(length: int) -> pl.Expr:
        picks = random.integers(len(words), size=(length, rows))
        return pl.concat_str(pl.lit(pl.Series(words).gather(pick)) for pick in picks)

    return pl.select(
        term=phrases(3) + pl.int_range(rows).cast(pl.String),
        score=random.random(rows),
        count=random.integers(1, 100, rows),
        documents=random.integers(1, 100, rows),
        words=3,
        variants=pl.concat_list(phrases(3)).list.head(pl.int_range(rows) % 10 // 9),
        abbreviation=pl.lit(None, pl.String),
        example=phrases(22),
        source=phrases(2),
    )


def main() -> None:
    table = pl.concat(generated_terms(words, ROWS // 2) for words in (ENGLISH, CHINESE))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "terms")
        for name in FORMATS:
            seconds = []
            for _ in range(3):
                start = time.perf_counter()
                save(table, path, name)
                seconds.append(time.perf_counter() - start)
                size = path.stat().st_size
                path.unlink()
            print(f"{name:9}{statistics.median(seconds):6.2f} s {size / 1e6:5.0f} MB")


if __name__ == "__main__":
    main()
