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
    # -P keeps the user's folder off the module path.
    command = [sys.executable, "-P", "-c", _BUNDLE]
    pool = ThreadPoolExecutor(1)
    script = pool.submit(
        lambda: subprocess.check_output(command, stdin=subprocess.DEVNULL, encoding="utf-8")
    )
    pool.shutdown(wait=False)
    return script
