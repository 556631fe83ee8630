"""Writes a file all at once or not at all, since half a file would pass for someone's work."""

import os
from pathlib import Path


def write_whole(target: Path, content: bytes) -> None:
    target = target.resolve()  # so that a link stays a link
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
