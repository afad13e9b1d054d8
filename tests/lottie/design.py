"""Pieces of Lottie files. An animation is 40 by 40, and 30 frames of 10 ticks."""

from typing import Any

Json = dict[str, Any]

RED, GREEN, BLUE = [1, 0, 0], [0, 1, 0], [0, 0, 1]


def fixed(value: Any) -> Json:
    """A property; one that is given already stays as it is."""
    is_property = isinstance(value, dict) and ("k" in value or "x" in value)
    return value if is_property else {"a": 0, "k": value}


def key(frame: float, value: Any, **more: Any) -> Json:
    return {"t": frame, "s": value if isinstance(value, list) else [value], **more}


def eased(x1: Any, y1: Any, x2: Any, y2: Any) -> Json:
    return {"o": {"x": x1, "y": y1}, "i": {"x": x2, "y": y2}}


def keyed(*keys: Json) -> Json:
    return {"a": 1, "k": list(keys)}


def going(start: Any, end: Any, **more: Any) -> Json:
    return keyed(key(0, start, **more), key(30, end))


def properties(**values: Any) -> Json:
    return {name.rstrip("_"): fixed(value) for name, value in values.items()}


def item(kind: str, plain: Json | None = None, **values: Any) -> Json:
    return {"ty": kind, **(plain or {}), **properties(**values)}


def rect(center: Any = (0, 0), size: Any = (6, 6), radius: Any = 0) -> Json:
    return item("rc", p=center, s=size, r=radius)


def outline(*points: tuple[float, float], closed: bool = True) -> Json:
    still = [[0, 0]] * len(points)
    return {"v": points, "i": still, "o": still, "c": closed}


def box(left: float, top: float, right: float, bottom: float) -> Json:
    return outline((left, top), (right, top), (right, bottom), (left, bottom))


def line(*points: tuple[float, float]) -> Json:
    return item("sh", ks=outline(*points, closed=False))


def fill(color: Any = RED, opacity: Any = 100, **plain: Any) -> Json:
    return item("fl", plain, c=color, o=opacity)


def stroke(width: Any = 4, color: Any = RED, **plain: Any) -> Json:
    return item("st", {"lc": 1, "lj": 1, **plain}, c=color, w=width)


def group(*items: Json, **transform: Any) -> Json:
    return {"ty": "gr", "it": [*items, item("tr", **transform)]}


def layer(kind: int, ks: Json | None = None, **more: Any) -> Json:
    return {"ty": kind, "ks": properties(**(ks or {})), **more}


def shapes(*items: Json, **more: Any) -> Json:
    return layer(4, shapes=items, **more)


def dot(color: Any = RED, **more: Any) -> Json:
    """A square of 6 about the layer's origin."""
    return shapes(rect(), fill(color), **more)


def solid(color: str = "#ff0000", **more: Any) -> Json:
    return layer(1, **{"sc": color, "sw": 40, "sh": 40, **more})


def precomp(asset: str, **more: Any) -> Json:
    return layer(0, **{"refId": asset, "w": 40, "h": 40, **more})


def mask(mode: str, shape: Any, opacity: float = 100, **plain: Any) -> Json:
    return {"mode": mode, **properties(pt=shape, o=opacity), **plain}


def animation(*layers: Json, **more: Any) -> Json:
    return {"v": "5.7.0", "fr": 30, "ip": 0, "op": 30, "w": 40, "h": 40, "layers": layers, **more}


def with_precomp(outer: Json, *inner: Json) -> Json:
    """An animation whose one layer shows the precomp "c"."""
    return animation(outer, assets=[{"id": "c", "layers": inner}])
