import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def files_in(folder):
    names = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
    names = [name for name in names if not name.match("*.painting.json")]
    return {name for name in names if not any(part.startswith((".", "__p")) for part in name.parts)}


def test_the_wheel_holds_the_whole_package_and_hands_out_the_lessons(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    lessons = files_in(ROOT / "notebooks")
    assert files_in(site / "pathlab") == files_in(ROOT / "pathlab") | {
        "lessons" / name for name in lessons
    }

    (site / "pathlab" / "lessons" / "proof.txt").write_text("from the wheel, not the checkout")
    subprocess.run(
        [sys.executable, "-m", "pathlab", "lessons", "out"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        check=True,
    )
    assert files_in(tmp_path / "out") == lessons | {Path("proof.txt")}
