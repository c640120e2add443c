"""Keeps the store, which holds secrets, and its locks from the machine's other users."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

FILE_MODE, FOLDER_MODE = 0o600, 0o700


def keep_private(path: Path, owner: Path) -> None:
    """What root made goes to whoever has `owner`, or one command would shut the service out.

    A path that is missing, read-only or another user's is left as it is.
    """
    if sys.platform == "win32":  # where a file has the rights of its folder
        return
    with suppress(OSError):
        found, wanted = path.stat(), owner.stat()
        if found.st_mode & 0o077:
            path.chmod(stat.S_IMODE(found.st_mode) & ~0o077)
        if found.st_uid == os.geteuid() == 0 and wanted.st_uid:
            os.chown(path, wanted.st_uid, wanted.st_gid, follow_symlinks=False)


def private_folder(path: Path) -> Path:
    with suppress(OSError):
        path.mkdir(FOLDER_MODE, exist_ok=True)
    keep_private(path, path.parent)
    return path
