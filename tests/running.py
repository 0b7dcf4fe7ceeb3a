"""Running the command in this process, which is quicker than starting one."""

import io
from typing import NamedTuple
from unittest.mock import patch

from multiword import InputError, cli


class Result(NamedTuple):
    stdout_bytes: bytes
    stderr: str
    exception: InputError | None

    @property
    def stdout(self):
        return self.stdout_bytes.decode()

    @property
    def exit_code(self):
        return int(self.exception is not None)


def invoke(arguments, stdin=None, catch_exceptions=True):
    given = stdin.encode() if isinstance(stdin, str) else stdin or b""
    streams = {
        name: io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="", write_through=True)
        for name, data in (("stdin", given), ("stdout", b""), ("stderr", b""))
    }
    exception = None
    with patch.multiple("sys", **streams):
        try:
            cli.run(list(map(str, arguments)))
        except InputError as error:
            if not catch_exceptions:
                raise
            exception = error
    out, err = (streams[name].buffer.getvalue() for name in ("stdout", "stderr"))
    return Result(out, err.decode(), exception)
