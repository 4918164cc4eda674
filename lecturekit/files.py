"""The one way to write into a user's folder: a temporary file, then a rename.

A full disk or a power cut leaves the old file or the new one, and never a part of either.
"""

import errno
import os
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

WAITS = (0.01, 0.02, 0.04, 0.08, 0.16)  # seconds
HELD = "It is read-only, or open in another program, such as Excel"


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while either file is open, as it briefly is to a virus scanner or OneDrive."""
    for wait in WAITS:
        try:
            draft.replace(target)
            return
        except PermissionError:
            time.sleep(wait)
    raise PermissionError(errno.EACCES, HELD)


def write(path: Path, content: str | bytes) -> Path:
    """Put `content` at `path`, making its folder if need be. Text is UTF-8, line ends as given."""
    target = path.resolve()  # a link keeps pointing at the file
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):  # it is gone, if all went well
            draft.chmod(0o600)  # Windows does not delete what is read-only
            draft.unlink()
    return path
