"""Files named by URL, through fsspec."""

import posixpath
from pathlib import PurePosixPath

from multiword.errors import InputError
from multiword.reading.decoding import without_surrogates
from multiword.reading.file import Source
from multiword.runtime.locations import filesystem_of


def list_url(url: str) -> list[Source]:
    """Each file that a file, folder or wildcard URL stands for."""
    filesystem, path = filesystem_of(url)
    try:
        if "*" in path:
            found = filesystem.glob(path, detail=True)
        elif (info := filesystem.info(path))["type"] == "directory":
            found = filesystem.find(path, detail=True)
        else:
            return [Source(url, posixpath.basename(path.partition("?")[0]), info["size"] or 0)]
    except FileNotFoundError:
        raise InputError(f"There is no file or folder '{url}'. Check the URL.") from None
    except Exception as error:  # each backend has errors of its own
        raise InputError(f"Cannot list {url}: {error}") from error
    base = posixpath.dirname(path.partition("*")[0].rstrip("/"))
    # The paths that a filesystem lists may lack the host that the URL had.
    host = url.rstrip("/").removesuffix(path) if url.rstrip("/").endswith(path) else None
    folders = {str(above) for name in found for above in PurePosixPath(name).parents}
    return [
        Source(
            host + name if host else filesystem.unstrip_protocol(name),
            without_surrogates(name.removeprefix(base).lstrip("/")),
            info["size"] or 0,
        )
        for name, info in sorted(found.items())
        # S3 has no folders, so its clients stand an empty object in for each.
        if info["type"] == "file" and (info["size"] or not (name.endswith("/") or name in folders))
    ]
