"""Time every command, method, reader and export, and print Markdown tables.

    python benchmarks/run.py --only headline
    python benchmarks/run.py --only "python fit|read PDF" --sizes usual,tenfold

Inputs and results are kept in the work folder, so runs add up. See docs/benchmarks.md.
"""

import argparse
import compileall
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from cases import SIZES, Case, cases, headline
from inputs import Absent, Inputs, existing
from tables import Result, headline_table, key, tables
from timing import run_process

import multiword

HERE = Path(__file__).resolve().parent
DEBIAN = Path("/usr/share/doc")
UNTUNED = {
    "en": [DEBIAN / "debian-handbook/html/en-US", DEBIAN / "python3-doc/html/library"],
    "zh": [DEBIAN / "debian-handbook/html/zh-CN", DEBIAN / "debian-handbook/html/zh-TW"],
}
HEADLINE_PAGE_RUNS = 3
Job = tuple[Case, str, str]
"""A case, a language and a size."""


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--only", default="", metavar="PATTERN", help="'headline', or a pattern for rows' names")
    add("--sizes", default=",".join(SIZES), help="default: %(default)s")
    add("--languages", default="en,zh", help="default: %(default)s")
    add("--repeat", type=int, default=1, metavar="N", help="take the median of N runs")
    add("--resume", action="store_true", help="measure only what has no result yet")
    add("--stop-after", type=float, metavar="SECONDS", help="start nothing new after this long")
    add("--prepare", action="store_true", help="make the inputs and compile; measure nothing")
    add("--show", action="store_true", help="print the results so far; measure nothing")
    add("--work", type=Path, default=Path(tempfile.gettempdir(), "multiword-benchmarks"))
    add("--shared", type=Path, default=HERE.parents[1] / "shared", help="holds data/ and tools/")
    add("--jate", type=Path, metavar="PYTHON", help="the Python of an environment with JATE 3")
    for language, folders in UNTUNED.items():
        add(f"--untuned-{language}", type=Path, nargs="+", default=folders, metavar="FOLDER")
    options = parser.parse_args()
    options.sizes, options.languages = options.sizes.split(","), options.languages.split(",")
    if {*options.sizes} - {*SIZES} or {*options.languages} - {*UNTUNED} or options.repeat < 1:
        parser.error(f"sizes are {','.join(SIZES)}; languages en,zh; --repeat is at least 1")
    return options


def jobs(chosen: list[Case], options: argparse.Namespace) -> Iterator[Job]:
    sizes = {*options.sizes, *["generated"] * ("tenfold" in options.sizes)}
    for case in chosen:
        for language in case.languages:
            for size in (size for size in case.sizes if size in sizes):
                for one in (case, *case.peers):
                    wanted = language in (*options.languages, "mixed")
                    if wanted and language in one.languages and size in one.sizes:
                        yield one, language, size


def command_for(job: Job, out: Path, options: argparse.Namespace) -> list[str]:
    case, language, size = job
    untuned = {code: getattr(options, f"untuned_{code}") for code in UNTUNED}
    inputs = Inputs(options.work, options.shared, untuned, language, size)
    fixed = {"python": sys.executable, "calls": HERE / "calls.py", "language": language, "out": out}

    def fill(match: re.Match[str]) -> str:
        if match[1] == "baseline":
            return str(existing(options.shared / "tools" / "gensim_baseline.py", "Give --shared."))
        if match[1] == "jate":
            if not options.jate:
                raise Absent("Give --jate, the Python of an environment that has it.")
            return str(existing(options.jate, "Correct --jate."))
        return str(fixed.get(match[1]) or inputs.get(match[1]))

    return [re.sub(r"\{([\w.-]+)\}", fill, part) for part in case.command]


def run_once(job: Job, options: argparse.Namespace) -> Result:
    with tempfile.TemporaryDirectory(dir=options.work) as folder:
        run = run_process(command_for(job, Path(folder, "out"), options))
    own_clock = re.search(r"^seconds=(\S+)", run.output, re.MULTILINE)
    return {"seconds": float(own_clock[1]) if own_clock else run.seconds, "peak": run.megabytes}


def prepare(job: Job, options: argparse.Namespace) -> None:
    """Make the inputs. A first run on a page compiles whatever libraries the case imports."""
    case, language, _ = job
    command_for(job, options.work, options)
    mark = options.work / "compiled" / re.sub(r"\W", "-", f"{case.name} {language}")
    if "page" in case.sizes and not mark.exists():
        run_once((case, language, "page"), options)
        mark.touch()


def measure(job: Job, runs: list[Result], options: argparse.Namespace) -> Result:
    """Add this round's runs to the earlier ones."""
    pages = options.only == "headline" and job[2] == "page"
    runs += [run_once(job, options) for _ in range(1 if runs or not pages else HEADLINE_PAGE_RUNS)]
    return {
        "seconds": median(run["seconds"] for run in runs),
        "peak": max(run["peak"] or 0 for run in runs),
    }


def run_all(chosen: list[Case], results: dict[str, Result], options: argparse.Namespace) -> None:
    (options.work / "compiled").mkdir(parents=True, exist_ok=True)
    compileall.compile_dir(Path(multiword.__file__).parent, quiet=1)
    start = time.monotonic()
    wanted = {key(*job): job for job in jobs(chosen, options)}
    runs = {n: [] for n in wanted if not (options.resume and "seconds" in results.get(n, {}))}
    # Round by round, so that a slow spell of the machine falls on both sides of a ratio.
    for name in [*runs] * options.repeat:
        job = wanted[name]
        if options.stop_after and time.monotonic() - start > options.stop_after:
            print(f"Stopped before {name}. Go on with --resume.", file=sys.stderr)
            return
        try:
            prepare(job, options)
            if options.prepare:
                continue
            results[name] = measure(job, runs[name], options)
        except Absent as reason:
            results[name] = {"skipped": str(reason)}
        except subprocess.CalledProcessError as error:
            results[name] = {"failed": [str(error), *error.stderr.strip().splitlines()][-1]}
        print(name, json.dumps(results[name]), file=sys.stderr)
        if not options.prepare:
            draft = options.work / "results.draft"
            draft.write_text(json.dumps(results, indent=1), encoding="utf-8")
            draft.replace(options.work / "results.json")


def main() -> None:
    options = parse()
    if options.only == "headline":
        chosen, show = headline(), headline_table
        options.sizes = [size for size in options.sizes if size in ("page", "usual")]
    else:
        chosen, show = [case for case in cases() if re.search(options.only, case.name)], tables
    if not chosen:
        sys.exit(f"No row matches. They are: {'; '.join(case.name for case in cases())}.")
    saved = options.work / "results.json"
    results = json.loads(saved.read_bytes()) if saved.exists() else {}
    if not options.show:
        run_all(chosen, results, options)
    names = dict.fromkeys(key(*job) for job in jobs(chosen, options))
    asked = {name: results[name] for name in names if name in results}
    if not options.prepare:
        print(show(chosen, asked))
    sys.exit(any("failed" in result for result in asked.values()))


if __name__ == "__main__":
    main()
