"""Files in, grids out; and the maps that the lessons use."""

from pathlib import Path

DUNGEON = Path(__file__).parent / "data" / "dungeon.tmx"
