"""Make the README's moving pictures again: `python tools/readme_pictures.py`."""

from pathlib import Path

from pathlab import Stakeout, Stepper, lesson_map
from pathlab.stealth import LEVELS

DOCS = Path(__file__).parents[1] / "docs"

if __name__ == "__main__":
    Stepper(lesson_map("marsh"), "dijkstra").save(DOCS / "dijkstra.gif")
    Stakeout(LEVELS["courtyard"]).save(DOCS / "guards.gif")
