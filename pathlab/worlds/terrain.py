"""The kinds of ground that have a name and a symbol."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Terrain:
    """A kind of ground, and what it costs to enter."""

    name: str
    symbol: str
    cost: float


GRASS = Terrain("grass", ".", 1.0)
SAND = Terrain("sand", ":", 2.0)
MUD = Terrain("mud", "~", 3.0)
ROAD = Terrain("road", "=", 0.5)
ROCK = Terrain("rock", "#", math.inf)
TERRAINS = (GRASS, SAND, MUD, ROAD, ROCK)
