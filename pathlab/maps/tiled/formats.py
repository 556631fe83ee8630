"""Tiled's XML and JSON files in one shape: that of JSON, with links as paths."""

import io
import json
import os
import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pathlab.maps.files import PICTURES, read_bytes
from pathlab.worlds.rules import check_size

Raw = dict[str, Any]

_LAYERS = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}
_TOO_OLD = "this is the old JSON format; open it in Tiled 1.2 or later and save it again"
_NUMBERS = re.compile(
    "x|y|offset[xy]|(tile)?(width|height)|(first)?gid|id|margin|spacing"
    "|opacity|rotation|visible|infinite|parallax[xy]"
)


def read(path: Path) -> Raw:
    """Read a map, a tileset or a template."""
    data = read_bytes(path).lstrip()
    if re.match(PICTURES, data):
        raise ValueError("this is a picture, not Tiled's XML or JSON; open the map that uses it")
    try:
        if re.match(rb"[\xef\xbb\xbf\xff\xfe\0]*<", data):
            _, top = next(ElementTree.iterparse(io.BytesIO(data), ["start"]))
            if top.tag == "map":
                check_header({key: _attribute(key, value) for key, value in top.items()})
            return _tidy({"type": top.tag} | _from_xml(ElementTree.fromstring(data)), path)
        # Tile data stays text for now: an oversize map is refused before its numbers are read.
        data = re.sub(rb'"data"\s*:\s*\[([^]"]*+)]', rb'"data":"\1"', data)
        raw = json.loads(data, strict=False, parse_float=_number)
    except (ElementTree.ParseError, json.JSONDecodeError, UnicodeDecodeError) as error:
        raise ValueError(
            f"this is not complete XML or JSON ({error}); if it is a Tiled file, it is "
            "cut short or damaged, so save it again from Tiled"
        ) from None
    if not isinstance(raw, dict):
        raise ValueError("this is JSON, but not a Tiled file")
    if re.fullmatch(r"0.*|1(\.[01])?", str(raw.get("version"))) and "layers" in raw:
        raise ValueError(_TOO_OLD)
    return _tidy(raw, path)


def find(link: Path, folder: Path) -> Path:
    """Where a linked file is: uploading a map's files often puts them all in the map's folder."""
    return next(filter(os.path.isfile, (link, folder / link.name)), link)


def check_header(raw: Raw) -> None:
    if (orientation := raw.get("orientation", "orthogonal")) != "orthogonal":
        name = "isometric (staggered)" if orientation == "staggered" else orientation
        raise ValueError(f"the map is {name}, and only orthogonal maps can be searched")
    if not raw.get("infinite"):
        check_size(raw["width"], raw["height"])
    if not (raw["tilewidth"] > 0 and raw["tileheight"] > 0):
        raise ValueError("the tile width and height must be at least 1 pixel")


def rgba(color: str) -> tuple[int, int, int, int]:
    if not re.fullmatch("#?([0-9a-fA-F]{2}){3,4}", color):
        raise ValueError(f"{color!r} should be a color, as #RRGGBB or #AARRGGBB")
    alpha, red, green, blue = bytes.fromhex(color.removeprefix("#").rjust(8, "f"))
    return red, green, blue, alpha


def _tidy(raw: Raw, file: Path) -> Raw:
    """In every part of a file, make each link a path and the properties a dict."""
    if "tileproperties" in raw or isinstance(raw.get("tiles"), dict):
        raise ValueError(_TOO_OLD)
    for key, value in raw.items():
        if key in ("image", "source", "template") and value:
            raw[key] = file.absolute().parent / value.replace("\\", "/")
        elif key in ("transparentcolor", "backgroundcolor") and value:
            raw[key] = rgba(value)
        elif key == "properties" and not isinstance(value, dict):
            raw[key] = {item["name"]: _json_value(item["value"]) for item in value or ()}
        elif key in ("layers", "tilesets", "tiles", "objects"):
            raw[key] = [_tidy(part, file) for part in value]
        elif key in ("tileset", "object") and value:
            raw[key] = _tidy(value, file)
    return raw


def _from_xml(element: ElementTree.Element) -> Raw:
    raw = {key: _attribute(key, value) for key, value in element.items()}
    if element.tag in ("data", "chunk"):
        raw["data"] = [int(tile.get("gid", 0)) for tile in element.findall("tile")]
        raw["data"] = raw["data"] or element.text or ""
    for child in element.findall("chunk") if "data" in raw else element:
        match tag := child.tag:
            case _ if tag in _LAYERS:
                raw.setdefault("layers", []).append(_from_xml(child) | {"type": _LAYERS[tag]})
            case _ if tag == "tileoffset" or element.tag == "template":
                raw[tag] = _from_xml(child)
            case _ if tag in _LISTS:
                raw.setdefault(_LISTS[tag], []).append(_from_xml(child))
            case "data":
                raw |= _from_xml(child)
            case "image":
                raw |= {"image": child.get("source"), "transparentcolor": child.get("trans")}
                raw |= {f"image{side}": int(child.get(side, 0)) for side in ("width", "height")}
            case "properties":
                raw[tag] = _properties(child)
            case "polygon" | "polyline":
                pairs = (point.split(",") for point in child.attrib["points"].split())
                raw[tag] = [{"x": float(x), "y": float(y)} for x, y in pairs]
            case "ellipse" | "capsule" | "point" | "text":
                raw[tag] = True
    return raw


def _attribute(key: str, text: str) -> Any:
    if not _NUMBERS.fullmatch(key):
        return text
    try:
        return _number(text)
    except ValueError:
        raise ValueError(f"{key}={text!r} should be a number") from None


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _properties(element: ElementTree.Element) -> Raw:
    return {item.attrib["name"]: _xml_value(item) for item in element.findall("property")}


def _xml_value(item: ElementTree.Element) -> Any:
    text = item.get("value", item.text or "")
    match item.get("type"):
        case "bool":
            return text.lower() in ("true", "1")
        case "int" | "object":
            return round(float(text or 0))
        case "float":
            return float(text or 0)
        case "class":
            return _properties(item[0]) if len(item) else {}
        case "list":
            return [_xml_value(entry) for entry in item.findall("item")]
    return text


def _json_value(value: Any) -> Any:
    """Each entry of a list comes wrapped with its type."""
    if isinstance(value, list):
        return [
            _json_value(entry["value"] if isinstance(entry, dict) else entry) for entry in value
        ]
    if isinstance(value, dict):
        return {name: _json_value(member) for name, member in value.items()}
    return value
