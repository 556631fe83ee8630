"""A frame is one picture with the words that go with it. They always change together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pathlab.render.pen import Point
from pathlab.render.scene import Scene


class Panel(NamedTuple):
    """Lines of plain text beside the picture. Room for `rows` is kept, so nothing jumps."""

    title: str
    lines: Sequence[str]
    rows: int
    marked: int | None = None
    style: Literal["plain", "frontier", "code"] = "plain"
    changed: Sequence[int] = ()  # lines to tint


@dataclass(frozen=True)
class Frame:
    scenes: Sequence[Scene]  # one for each pane
    caption: str
    panels: Sequence[Panel] = ()
    trouble: bool = False  # the caption reports an error
    statuses: Sequence[str] = ()  # a line under each pane's title
    spot: Point | None = None  # the point to ring on the layout's chart
