"""Guards, cones of vision, and attempts to get past them through space and time."""

from pathlab.stealth.guard import Guard
from pathlab.stealth.level import Level
from pathlab.stealth.levels import LEVELS
from pathlab.stealth.planner import ALGORITHMS, EXTRA, Attempt, attempts

__all__ = ["ALGORITHMS", "EXTRA", "LEVELS", "Attempt", "Guard", "Level", "attempts"]
