"""Keeps `serve` watching a file or folder that is deleted, or that does not exist yet."""

import os
import stat

from mkdocs.livereload import LiveReloadServer
from watchdog.observers.polling import PollingObserverVFS


def watch_through_absence(server: LiveReloadServer) -> None:
    """MkDocs' own observer gives a path up for good, in silence, the first time that it is missing."""
    # MkDocs 1 has no public list of them.
    watched = list(server._watched_paths)
    server._watched_paths.clear()
    server.observer = PollingObserverVFS(_stat_or_empty_file, os.scandir)  # type: ignore[assignment]
    for path in watched:
        server.watch(path)


def _stat_or_empty_file(path: str) -> os.stat_result:
    try:
        return os.stat(path)  # noqa: PTH116
    except OSError:
        # The observer tells files apart by inode, the second field.
        return os.stat_result((stat.S_IFREG, hash(path), 0, 0, 0, 0, 0, 0, 0, 0))
