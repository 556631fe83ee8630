"""Small Tiled files, written the way Tiled writes them."""

import base64
import gzip
import json
import zlib

import numpy as np
import pytest

from pathlab import load_tiled
from pathlab.maps.tiled.tiles import zstd

PACKERS = {"": bytes, "gzip": gzip.compress, "zlib": zlib.compress, "zstd": zstd.compress}
H, V, D = 0x80000000, 0x40000000, 0x20000000

# Tile 1 is plain, 2 solid, 3 costs 3, 4 says that it is not solid and costs 0.5.
TILES = """
 <tile id="1" type="rock"><properties>
  <property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="cost" type="int" value="3"/></properties></tile>
 <tile id="3"><properties>
  <property name="solid" value="false"/><property name="cost" value="0.5"/>
  <property name="glow" type="color" value=""/></properties></tile>
 <wangsets><wangset name="old" tile="-1"><wangtile tileid="0" wangid="0x10101010"/></wangset>
 </wangsets>"""


def tileset(attributes='firstgid="1"', body=TILES, size=(16, 16)):
    sides = f'tilewidth="{size[0]}" tileheight="{size[1]}"'
    return f'<tileset {attributes} name="cave" {sides}>{body}</tileset>'


def packed(rows, compression):
    return base64.b64encode(PACKERS[compression](np.array(rows, "<u4").tobytes())).decode()


def data(rows, encoding):
    """The attributes and the content of a data element."""
    if encoding == "xml":
        return "", "\n".join(f'<tile gid="{n}"/>' if n else "<tile/>" for r in rows for n in r)
    if encoding == "csv":
        return 'encoding="csv"', "\n" + ",\n".join(",".join(map(str, r)) for r in rows) + "\n"
    compression = f'compression="{encoding}"' if encoding else ""
    return f'encoding="base64" {compression}', f"\n   {packed(rows, encoding)}\n  "


def layer(name, rows, attributes="", encoding="csv"):
    how, content = data(rows, encoding)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name="{name}" {size} {attributes}><data {how}>{content}</data></layer>'


def chunked(name, chunks, encoding="csv"):
    content = "".join(
        f'<chunk x="{x}" y="{y}" width="{len(rows[0])}" height="{len(rows)}">'
        f"{data(rows, encoding)[1]}</chunk>"
        for (x, y), rows in chunks.items()
    )
    how, _ = data([[0]], encoding)
    return f'<layer name="{name}" width="9" height="9"><data {how}>{content}</data></layer>'


def tmx(folder, body, *, tilesets=None, **header):
    header = {"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16} | header
    attributes = " ".join(f'{k}="{v}"' for k, v in ({"orientation": "orthogonal"} | header).items())
    path = folder / "level.tmx"
    path.write_text(
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.0" {attributes}>\n'
        f"{tileset() if tilesets is None else tilesets}\n{body}\n</map>\n",
        encoding="utf-8",
    )
    return path


def tmj(folder, layers, **header):
    fixed = {"type": "map", "version": "1.10", "orientation": "orthogonal", "layers": layers}
    sizes = {"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16}
    path = folder / "level.tmj"
    path.write_text(json.dumps(fixed | sizes | header, indent=1), encoding="utf-8")
    return path


def drawn(tilemap):
    return tilemap.grid.to_text().replace("\n", "/")


def objects(content, attributes="", name="Things"):
    return f'<objectgroup name="{name}" {attributes}>{content}</objectgroup>'


def refusal(path, error=ValueError, **how):
    with pytest.raises(error) as caught:
        load_tiled(path, **(how or {"ground": "Ground"}))
    assert path.name in str(caught.value)
    return str(caught.value).replace(str(path.parent), "")
