"""Pixels out: patches for the board, stills for saved notebooks, and GIFs."""

import base64
import io
import textwrap
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.transforms import Affine2D
from PIL import Image

from pathlab.render import palette
from pathlab.render.canvas import Canvas, Pixels
from pathlab.render.frame import Frame
from pathlab.render.pen import Pen, Shape, say
from pathlab.render.shapes import box

Bundle = tuple[dict[str, Any], dict[str, Any]]  # a notebook output's data and metadata
STILL_DENSITY = 2
_ROW, _PANEL_WIDTH, _CODE_WIDTH, _LETTER = 19, 260, 480, 7.3  # pixels


def pack(pixels: Pixels) -> dict[str, Any]:
    """RGBA bytes, deflated. A browser unpacks these in a fraction of the time that a PNG takes."""
    return {"width": pixels.shape[1], "pixels": zlib.compress(pixels.tobytes(), 1)}


def patch(canvas: Canvas, frame: Frame) -> dict[str, Any]:
    """Just the pixels that differ from the backdrop: quicker to pack, send and unpack."""
    pixels = canvas.draw(frame).view(np.uint32)[..., 0]
    changed = pixels != canvas.backdrop.view(np.uint32)[..., 0]
    changed[0, 0] |= not changed.any()
    rows, columns = np.flatnonzero(changed.any(1)), np.flatnonzero(changed.any(0))
    window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    kept = (pixels[window] * changed[window])[..., None].view(np.uint8)
    return {
        "x": int(columns[0]),
        "y": int(rows[0]),
    } | pack(kept)


def still(canvas: Canvas, frame: Frame, note: str = "", caption_rows: int = 0) -> Pixels:
    """A frame with its panels and caption drawn in, for where no browser lays them out."""
    left, picture_height = canvas.layout.size
    code = any(panel.style == "code" for panel in frame.panels)
    side = (_CODE_WIDTH if code else _PANEL_WIDTH) if frame.panels else 0
    width = max(left + side, 520)
    caption = textwrap.wrap(frame.caption, int((width - 32) / 7))
    caption_rows = caption_rows or len(caption)
    top = max(picture_height, 12 + sum((panel.rows + 1.4) * _ROW for panel in frame.panels))
    height = top + (caption_rows + 1.4 * bool(note)) * _ROW + 12

    scale = canvas.density
    dots = round(width * scale), round(height * scale)
    renderer = RendererAgg(*dots, 100 * scale)
    pen = Pen(renderer, Affine2D().scale(scale, -scale).translate(0, dots[1]), None)
    picture = canvas.draw(frame)
    pixels = np.asarray(renderer.buffer_rgba())
    pixels.view(np.uint32)[:] = np.frombuffer(bytes.fromhex(palette.PAPER[1:] + "ff"), np.uint32)
    pixels[: picture.shape[0], : picture.shape[1]] = picture

    y = 22.0
    for panel in frame.panels:
        say(renderer, (left, y), panel.title, weight="bold")
        for row, line in enumerate(panel.lines):
            base = y + (row + 1.2) * _ROW
            if row == panel.marked or panel.style == "frontier":
                tint = palette.WAITING + ("ff" if row == panel.marked else "48")
                pen.draw(Shape(box(left + side / 2 - 6, base - 4, side - 12, _ROW - 2, 3), tint))
            visible = line[: int((side - 20) / _LETTER)]
            say(renderer, (left + 6, base), visible, family="DejaVu Sans Mono")
        y += (panel.rows + 1.4) * _ROW
    for row, line in enumerate(caption[:caption_rows]):
        say(renderer, (16, top + 12 + row * _ROW), line)
    say(renderer, (16, height - 13), note, palette.ROUTE, weight="bold")
    return pixels


def _few_colors(pixels: Pixels, most: int = 128) -> Image.Image:
    """A short palette looks the same in flat art, and takes a third of the space."""
    return Image.fromarray(pixels).convert("RGB").quantize(most, Image.Quantize.FASTOCTREE)


def bundle(pixels: Pixels, text: str, alt: str) -> Bundle:
    """A notebook output: pixels drawn at STILL_DENSITY, and a stable line of text."""
    buffer = io.BytesIO()
    _few_colors(pixels).save(buffer, "png")
    about = {"width": pixels.shape[1] // STILL_DENSITY, "alt": alt}
    data = {"image/png": base64.b64encode(buffer.getvalue()).decode(), "text/plain": text}
    return data, {"image/png": about}


def save_gif(
    path: Path, pictures: Iterable[Pixels], milliseconds: list[int], samples: Sequence[Pixels]
) -> None:
    """Written only once it is whole, so that an interruption cannot spoil an older file."""
    # With one palette for all frames, packing is quicker and the file smaller.
    colors = _few_colors(np.vstack(samples), 255)
    first, *rest = (
        Image.fromarray(pixels).convert("RGB").quantize(palette=colors, dither=Image.Dither.NONE)
        for pixels in pictures
    )
    buffer = io.BytesIO()
    first.save(buffer, "gif", save_all=True, append_images=rest, duration=milliseconds, loop=0)
    path.write_bytes(buffer.getvalue())
