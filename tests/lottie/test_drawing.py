"""What imported files draw. The cases are components of one script, so the C is compiled once."""

import base64
import json
from collections.abc import Iterator
from pathlib import Path

from design import (
    BLUE,
    GREEN,
    RED,
    Json,
    animation,
    box,
    dot,
    eased,
    fill,
    going,
    group,
    item,
    key,
    keyed,
    layer,
    line,
    mask,
    outline,
    precomp,
    properties,
    rect,
    shapes,
    solid,
    stroke,
    with_precomp,
)
from harness import MORF
from pictures import write_png
from user import UserTest

# A name, a file, and what it shows: "TICK X,Y COLOR X,Y COLOR ...; TICK ...", over black.
Case = tuple[str, Json, str]

ACROSS = {"p": going([5, 20], [35, 20])}
MIDDLE = {"p": [20, 20]}
LONG_LINE = line((0, 10), (40, 10))


def transforms() -> Iterator[Case]:
    bar = [rect((10, 0), (16, 4)), fill()]
    yield "position", animation(dot(ks=ACROSS)), "0 5,20 f00; 150 20,20 f00 5,20 000"
    split = {"s": True, **properties(x=going(5, 35), y=keyed(key(0, 5, h=1), key(15, 30)))}
    yield "split", animation(dot(ks={"p": split})), "140 19,5 f00; 150 20,30 f00"
    arch = going([5, 35], [35, 35], to=[0, -40], ti=[0, -40])
    yield "route", animation(dot(ks={"p": arch})), "150 20,5 f00 20,35 000"
    down = {"p": going([20, 0], [20, 20])}
    yield "orient", animation(shapes(*bar, ks=down, ao=1)), "150 20,22 f00 30,10 000"
    yield "turn", animation(shapes(*bar, ks={**MIDDLE, "r": going(0, 180)})), "150 20,32 f00"
    spin = {**MIDDLE, "r": going(0, 7380)}
    yield "many turns", animation(shapes(*bar, ks=spin)), "150 20,32 f00; 300 8,20 f00"
    pinned = {**MIDDLE, "a": going([0, 0], [10, 0]), "s": [200, 100]}
    yield "anchor", animation(dot(ks=pinned)), "150 5,20 f00 14,20 f00 18,20 000"
    apart = eased([0, 1], [0, 0], [1, 1], [1, 0])
    growing = {"s": going([0, 0], [100, 100], **apart)}
    yield "a curve for each axis", animation(solid(ks=growing)), "270 34,2 f00 2,14 000"
    tall = [rect(size=(4, 30)), fill()]
    yield "skew", animation(shapes(*tall, ks={**MIDDLE, "sk": 45})), "0 30,9 f00 10,9 000"
    leaning = {**MIDDLE, "sk": going(0, 45), "sa": 90}
    yield "skew axis", animation(shapes(*bar, ks=leaning)), "300 30,30 f00 30,20 000"
    wide = shapes(line((5, 0), (5, 40)), stroke(), ks={"s": [400, 100]})
    yield "stretched stroke", animation(wide), "0 13,20 f00 26,20 f00 29,20 000"
    family = animation(
        dot(parent=1, ks={"p": [3, 0]}),
        dot(GREEN, ks=MIDDLE),
        dot(BLUE, parent=1, ks={"p": [-3, 0]}),
        layer(3, {**ACROSS, "o": 0}, ind=1, hd=True),
    )
    yield "parents", family, "150 21,20 f00 18,20 0f0 15,20 00f"


def times() -> Iterator[Case]:
    yield "lifetime", animation(solid(ip=10, op=20)), "99 9,9 000; 100 9,9 f00; 200 9,9 000"
    yield "last picture stays", animation(solid(ip=0, op=30)), "400 9,9 f00"
    yield "in point", animation(dot(ks=ACROSS), ip=15), "0 20,20 f00; 150 35,20 f00"
    runner = dot(ks=ACROSS)
    yield "start", with_precomp(precomp("c", st=15), runner), "150 5,20 f00; 300 20,20 f00"
    yield "stretch", with_precomp(precomp("c", sr=2), runner), "300 20,20 f00"
    back = precomp("c", tm=going(1, 0))
    yield "remap", with_precomp(back, runner), "0 35,20 f00; 200 15,20 f00"
    old = keyed({"t": 0, "s": [5, 20], "e": [35, 20]}, {"t": 30})
    aged = animation(dot([0, 128, 255, 255], ks={"p": old}), v="3.1.6")
    yield "old keys and colours", aged, "150 20,20 0080ff"
    flash = fill(keyed(key(0, RED, h=1), key(150, BLUE)))
    ntsc = animation(shapes(rect((20, 20)), flash), fr=29.97, op=200)
    yield "29.97", ntsc, "1501 20,20 f00; 1502 20,20 00f"


def outlines() -> Iterator[Case]:
    oval = item("el", p=[20, 20], s=going([10, 10], [40, 20]))
    yield "ellipse", animation(shapes(oval, fill())), "300 2,20 f00 2,11 000"
    soft = rect((20, 20), (40, 40), 12)
    yield "round rect", animation(shapes(soft, fill())), "0 1,1 000 1,20 f00"
    star = item("sr", {"sy": 1}, p=[20, 20], pt=4, or_=20, ir=5)
    yield "star", animation(shapes(star, fill())), "0 19,10 f00 28,12 000"
    polygon = item("sr", {"sy": 2}, p=[20, 20], pt=keyed(key(0, 3, h=1), key(15, 4)), or_=20)
    yield "polygon", animation(shapes(polygon, fill())), "0 20,35 000; 150 20,35 f00"
    swelling = item("sh", ks=going(box(0, 0, 10, 10), box(0, 0, 30, 30)))
    yield "path", animation(shapes(swelling, fill())), "150 19,19 f00 20,20 000"
    rings = [rect((20, 20), (30, 30)), rect((20, 20))]
    yield "evenodd", animation(shapes(*rings, fill(r=2))), "0 20,20 000 8,8 f00"
    merged = shapes(group(rings[0], fill(GREEN)), rings[1], item("mm", {"mm": 1}), fill(r=2))
    yield "merge", animation(merged), "0 20,20 000 8,8 f00"
    rounded = shapes(item("sh", ks=box(0, 0, 40, 40)), item("rd", r=going(0, 20)), fill())
    yield "round corners", animation(rounded), "0 2,2 f00; 300 2,2 000 20,2 f00"
    nested = shapes(group(rect(), **ACROSS), group(rect((20, 20)), fill(GREEN)), fill())
    yield "outer style", animation(nested), "0 5,20 f00; 150 20,20 0f0; 300 35,20 f00"
    yield "hidden item", animation(shapes(rect((9, 9)), fill(hd=True), fill(BLUE))), "0 9,9 00f"


def modifiers() -> Iterator[Case]:
    pair = [LONG_LINE, line((0, 30), (40, 30)), stroke()]
    together = shapes(*pair, item("tm", {"m": 1}, e=going(0, 100)))
    yield "trim together", animation(together), "150 15,10 f00 15,30 f00 25,10 000"
    in_turn = shapes(*pair, item("tm", {"m": 2}, e=going(0, 100)))
    yield "trim in turn", animation(in_turn), "150 35,10 f00 5,30 000"
    slid = shapes(LONG_LINE, stroke(), item("tm", e=50, o=270))
    yield "trim offset", animation(slid), "0 5,10 f00 20,10 000 35,10 f00"
    twice = shapes(LONG_LINE, stroke(), item("tm", s=50), item("tm", e=going(0, 100)))
    yield "two trims", animation(twice), "150 15,10 000 25,10 f00 35,10 000"
    wedge = shapes(item("sh", ks=box(0, 0, 40, 40)), item("tm", e=going(0, 100)), fill())
    yield "trimmed fill", animation(wedge), "150 30,10 f00 10,30 000"
    dashes = [{"n": n, **properties(v=v)} for n, v in (("d", 10), ("g", 10), ("o", going(0, 10)))]
    dashed = shapes(LONG_LINE, stroke(d=dashes))
    yield "dash", animation(dashed), "0 5,10 f00 15,10 000; 300 5,10 000 15,10 f00"
    step = properties(p=[10, 0], so=100, eo=0)
    fading = shapes(rect((5, 5)), fill(), item("rp", {"tr": step}, c=going(2, 4)))
    yield "repeater", animation(fading), "0 15,5 800000 25,5 000; 300 35,5 400000"
    ring = item("rp", {"tr": properties(a=[20, 20], r=90)}, c=4)
    yield "style below a repeater", animation(shapes(rect((5, 5)), ring, fill())), "0 35,35 f00"


def paints() -> Iterator[Case]:
    page = rect((20, 20), (40, 40))

    def gradient(form: int, stops: object, count: int, **values: object) -> Json:
        ramp = {"t": form, "g": {"p": count, **properties(k=stops)}}
        return animation(shapes(page, item("gf", ramp, **values)))

    along = {"s": [0.5, 0], "e": [32.5, 0]}
    yield "colour", animation(shapes(page, fill(going(RED, BLUE)))), "150 9,9 800080"
    faded = shapes(group(page, fill(RED, 50), o=going(100, 0)))
    yield "opacity", animation(faded), "150 9,9 400000"
    yield "linear", gradient(1, [0, *RED, 1, *BLUE], 2, **along), "0 16,9 800080 38,9 00f"
    clear = [0, *RED, 1, *RED, 0, 1, 0.5, 0, 1, 1]
    yield "opacity stops", gradient(1, clear, 2, **along), "0 8,9 800000 16,9 000"
    shifting = going([0, *RED, 1, *RED], [0, *BLUE, 1, *GREEN])
    yield "moving stops", gradient(1, shifting, 2, **along), "150 0,9 800080 38,9 808000"
    glow = gradient(2, [0, *RED, 1, *BLUE], 2, s=[20.5, 20.5], e=[30.5, 20.5], h=50, a=90)
    yield "radial", glow, "0 20,25 f00 2,2 00f"


def masks() -> Iterator[Case]:
    left, top, corner = box(0, 0, 20, 40), box(0, 0, 40, 20), box(0, 0, 10, 10)

    def masked(*each: Json) -> Json:
        return animation(solid(masksProperties=each))

    def quarters(colors: str) -> str:
        places = ("5,5", "35,5", "5,35", "35,35")
        return "0 " + " ".join(f"{at} {color}" for at, color in zip(places, colors.split()))

    yield "add", masked(mask("a", left), mask("a", top)), quarters("f00 f00 f00 000")
    yield "subtract", masked(mask("a", left), mask("s", top)), quarters("000 000 f00 000")
    yield "intersect", masked(mask("a", left), mask("i", top)), quarters("f00 000 000 000")
    yield "inverted", masked(mask("a", left, inv=True), mask("n", top)), quarters("000 f00 000 f00")
    again = masked(mask("s", left), mask("s", top), mask("a", corner))
    yield "add after subtract", again, quarters("f00 000 000 f00")
    yield "faint mask", masked(mask("a", left, 50)), quarters("800000 000 800000 000")
    cover = solid(sw=20, td=1, ind=7)
    yield "matte", animation(cover, solid("#00f", tt=1)), quarters("00f 000 00f 000")
    yield "matte by index", animation(solid("#00f", tt=2, tp=7), cover), quarters("000 00f 000 00f")
    dim = with_precomp(precomp("c", ks={"o": 50}), cover, solid(tt=1))
    yield "matte in a faded precomp", dim, quarters("800000 000 800000 000")
    yield "precomp clips", with_precomp(precomp("c", w=20), solid()), quarters("f00 000 f00 000")
    yield "frame clips", animation(solid(), w=20, h=40), "0 5,20 000 20,20 f00 35,20 000"


def images(folder: Path) -> Iterator[Case]:
    write_png(folder / "two.png", [[(255, 0, 0, 255)] * 4 + [(0, 0, 255, 255)] * 4] * 8)
    uri = "data:image/png;base64," + base64.b64encode((folder / "two.png").read_bytes()).decode()
    picture = layer(2, {**MIDDLE, "a": [4, 4], "s": [400, 400], "r": going(0, 180)}, refId="i")
    file = animation(picture, assets=[{"id": "i", "w": 8, "h": 8, "p": uri}])
    yield "image", file, "0 8,20 f00 32,20 00f 1,1 000; 300 8,20 00f"


def cues(name: str, shows: str, left: int, top: int) -> Iterator[str]:
    for moment in shows.split(";"):
        tick, *words = moment.split()
        yield f'seek "{name}.play" {tick}'
        for place, color in zip(words[::2], words[1::2]):
            x, y = map(int, place.split(","))
            yield f'expect pixel ({left + x}, {top + y}) "#{color}" within 5'


class Drawing(UserTest):
    def assert_passes(self, script: str) -> None:
        """With no warning, either."""
        self.write("s.morf", script)
        output, errors = self.finish(self.start(MORF, "test", "s.morf"))
        self.assertEqual("", errors)
        self.assertEqual(script.count("endtest"), output.count("\nok "))

    def test_the_subset(self) -> None:
        cases = [*transforms(), *times(), *outlines(), *modifiers(), *paints(), *masks()]
        script = ['screen 400 320  obj "ground" sprite { size 400 320  color "#000" }']
        for index, (name, file, shows) in enumerate([*cases, *images(self.folder)]):
            left, top = index % 10 * 40, index // 10 * 40
            self.write(f"{index}.json", json.dumps(file))
            script += [
                f'component "{name}" from "{index}.json" size 40 40',
                f'use "{name}" "{name}" {{ at ({left}, {top}) }}',
                f'test "{name}"',
                *cues(name, shows, left, top),
                "endtest",
            ]
        self.assert_passes("\n".join(script))

    def test_the_component(self) -> None:
        markers = [{"cm": "half", "tm": 15, "dr": 10}, {"cm": "play", "tm": 30, "dr": 0}]
        runner = dot(nm="runner", ks={"p": going([0, 20], [30, 20])})
        self.write("a.json", json.dumps(animation(runner, markers=markers)))
        self.assert_passes("""
            screen 200 80
            const tint "#0f0"
            component "a" from "a.json"
            component "big" from "a.json" size 160 80 swap "#f00" $tint
            use "a" "it"
            use "big" "other" { x 40 }
            use "a" "pinned" { at (200, 80)  anchor 1 1 }
            language "en"  language "ar"
            test "the picture keeps to its box, in either direction of reading"
                expect "pinned.runner" at (160, 60)
                input "language" 1  expect "pinned.runner" at (160, 60)
            endtest
            test "it starts on its first frame"
                wait 50  expect "it.runner" at (0, 20)  expect "it" size 40 40
            endtest
            test "play ends, in real time"
                play "it.play"  wait 155  expect "it.runner" at (15.5, 20)  wait 145  expect done
            endtest
            test "loop goes round"
                play "it.loop"  wait 400  expect "it.runner" at (10, 20)
            endtest
            test "a marker plays its part"
                play "it.half"  expect "it.runner" at (15, 20)
                wait 100  expect "it.runner" at (25, 20)  expect done
            endtest
            test "a marker of no length shows its frame"
                play "it.play (2)"  expect "it.runner" at (30, 20)
            endtest
            test "fitted, centred and recoloured"
                expect "other" size 160 80  expect "other.runner" at (80, 40)
                expect pixel (84, 40) "#0f0"
            endtest
        """)
