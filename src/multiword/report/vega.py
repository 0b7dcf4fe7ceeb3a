"""The chart library, as one script that a page can hold."""

import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

_BUNDLE = (
    "import sys, vl_convert;"
    "sys.stdout.buffer.write(vl_convert.javascript_bundle('window.vegaEmbed = vegaEmbed').encode())"
)


@cache
def vega_script() -> Future[str]:
    """Start bundling Vega, Vega-Lite and Vega-Embed. Call it early, and ask for the result late.

    vl-convert holds the interpreter lock for the second that this takes, so it runs in another
    process while this one reads the corpus.
    """
    pool = ThreadPoolExecutor(1)
    script = pool.submit(_bundle)
    pool.shutdown(wait=False)
    return script


def _bundle() -> str:
    command = [sys.executable, "-P", "-c", _BUNDLE]  # -P: no module from the user's folder
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode:
        cause = done.stderr.decode(errors="replace")
        raise RuntimeError(f"vl-convert could not bundle the chart library:\n{cause}")
    return done.stdout.decode()
