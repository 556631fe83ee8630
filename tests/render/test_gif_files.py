import weakref

import numpy as np
import pytest
from PIL import Image, ImageSequence

from pathlab import Grid, Stepper
from pathlab.render.export import write_gif

COLORS = np.array([[255, 255, 255, 255], [255, 0, 0, 255], [0, 0, 255, 255]], np.uint8)


def pictures(count):
    """A few dots change each time, and at times none."""
    dice, dots = np.random.default_rng(0), np.zeros((9, 14), int)
    for _ in range(count):
        dots[dice.random(dots.shape) < 0.015] = dice.integers(3)
        yield COLORS[dots]


def test_every_frame_reads_back_with_its_pause(tmp_path):
    drawn, pauses = list(pictures(30)), [40 + 10 * i for i in range(30)]
    write_gif(tmp_path / "run.gif", drawn, pauses, [COLORS[None]])
    with Image.open(tmp_path / "run.gif") as gif:
        assert gif.info["loop"] == 0
        for frame, pixels, pause in zip(ImageSequence.Iterator(gif), drawn, pauses, strict=True):
            assert np.array_equal(frame.convert("RGBA"), pixels)
            assert frame.info["duration"] == pause


def test_frames_are_not_held(tmp_path, monkeypatch):
    made, alive, quantize = [], [], Image.Image.quantize

    def watched(*arguments, **options):
        made.append(weakref.ref(image := quantize(*arguments, **options)))
        alive.append(sum(ref() is not None for ref in made))
        return image

    monkeypatch.setattr(Image.Image, "quantize", watched)
    write_gif(tmp_path / "run.gif", pictures(30), [40] * 30, [COLORS[None]])
    assert len(made) > 30 and max(alive) < 5


def test_an_older_file_survives_an_interrupt_and_a_full_disk(tmp_path, monkeypatch):
    def interrupted():
        yield from pictures(2)
        raise KeyboardInterrupt

    def fill_up(descriptor):
        raise OSError("no space left")

    (path := tmp_path / "run.gif").write_text("older")
    monkeypatch.setattr("os.fsync", fill_up)
    for frames, error in (interrupted(), KeyboardInterrupt), (pictures(3), OSError):
        with pytest.raises(error):
            write_gif(path, frames, [40] * 3, [COLORS[None]])
        assert list(tmp_path.iterdir()) == [path] and path.read_text() == "older"


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    Stepper(Grid.from_text("SG")).save("~/x.gif")
    assert (tmp_path / "x.gif").read_bytes().startswith(b"GIF89a")
