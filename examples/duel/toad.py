"""The duel's monk, as a PNG for each cel. He faces right, and stands at FEET."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

from easel.canvas import Canvas
from easel.shapes import Frame, Mask, checkered, disc, joint, line, oval, polygon, rect, stroke, turn

FEET = 44 + 100j
PALETTE = {
    "line": "241430", "skin+": "b8e868", "skin": "68b44c", "skin-": "34785c",
    "belly": "fff0c4", "belly-": "d8c088", "robe+": "b478d8", "robe": "7c48ac", "robe-": "502c7c",
    "straw+": "ffe898", "straw": "e8b454", "straw-": "a86c3c", "wood": "84482c", "eye": "ffd030",
    "bead": "e84860",
}  # fmt: skip
FURY = PALETTE | {
    "skin+": "ffa070", "skin": "e84840", "skin-": "98244c", "belly": "ffe0a0", "belly-": "f0a060",
    "robe+": "686888", "robe": "404060", "robe-": "302844", "eye": "ffffff", "bead": "ffd030",
}  # fmt: skip
EYES = {
    "keen": ["##....", "ee####", "eeeeee", "ee###e", ".eeee."],
    "wide": [".eeee.", "eeeeee", "eee#ee", "eeeeee", ".eeee."],
    "shut": ["......", "......", "#....#", ".####.", "......"],
    "glad": ["......", "..##..", ".#..#.", "#....#", "......"],
}


@dataclass(frozen=True)
class Pose:
    """The body and feet count from FEET, and the rest from the body. Angles are in degrees."""

    body: complex = -18j
    feet: complex = 0
    squash: float = 0
    lean: float = 0
    hand: complex = 21 + 0j
    staff: float = -82
    grip: float = 17  # how far the hand is from the staff's foot
    hat: complex = 0
    throat: float = 0
    eye: str = "keen"
    shout: bool = False
    streak: bool = False


def draw_hat(canvas: Canvas, center: complex, degrees: float) -> None:
    at = Frame(center, degrees)
    cone = polygon(*at.each(-19, -11j, 19)) | oval(center, 19, 2.2, degrees)
    canvas.solid(cone, "straw")
    for x in (-12, -4, 5):
        canvas.fill(cone & line(*at.each(x / 4 - 7j, x)), "straw-")
    canvas.solid(disc(at(-11j), 1.6), "bead")


def draw_staff(canvas: Canvas, hand: complex, pose: Pose) -> None:
    along = turn(pose.staff)
    foot = hand - pose.grip * along
    top = foot + 44 * along
    canvas.solid(stroke([foot, top], [1.1, 1.1]), "wood")
    canvas.solid(disc(top + 4 * along, 5.2) - disc(top + 4 * along, 3), "straw", 1)
    canvas.solid(disc(top - 2 * along, 2), "bead")


def draw_head(canvas: Canvas, center: complex, pose: Pose) -> None:
    at = Frame(center, pose.lean)
    draw_hat(canvas, at(-4 - 9j) + pose.hat, pose.lean - 16 + pose.hat.imag)
    near, far = at.each(1 - 6j, 11 - 6j)
    head = oval(center + 1, 15.5, 8, pose.lean) | disc(near, 5) | disc(far, 4.6)
    throat = oval(at(6 + 5j), 9 + pose.throat / 2, 3.5 + pose.throat, pose.lean)
    canvas.solid(head | throat, "skin")
    chin = polygon(*at.each(-6 + 3j, 18 + 1j, 22 + 16j, -6 + 16j))
    canvas.shade((head | throat) & chin, "belly")
    for wart in at.each(-10 - 1j, -7 - 3.5j, -10.5 + 2.5j):
        canvas.fill(disc(wart, 1), "skin-")
    for eye in (near, far):
        canvas.stamp(eye - 2.5 - 2.5j, EYES[pose.eye], {"#": "line", "e": "eye"})
    if pose.shout:
        canvas.solid(polygon(*at.each(-3 + 2.5j, 15 + 1j, 12 + 6j, 3 + 7j)), "bead")
    else:
        canvas.fill(line(*at.each(-6 + 4j, -3 + 2j)) | line(*at.each(-3 + 2j, 16 + 1j)), "line")


def draw(pose: Pose) -> Canvas:
    canvas = Canvas(128, 112, PALETTE)
    body = FEET + pose.body

    at = Frame(body, pose.lean)
    hand = body + pose.hand
    if pose.streak:
        sweep = polygon(hand, hand - 14 - 60j, hand + 60 - 60j, hand + 60 * turn(pose.staff))
        canvas.fill(checkered(sweep & disc(hand, 47) - disc(hand - 8 - 5j, 42)), "straw+")
        canvas.fill(sweep & disc(hand, 47) - disc(hand - 4 - 5j, 45), "belly")
    for side in (1, -1):
        hip, ankle = at(side * 7 + 8j), FEET + pose.feet + side * 11 - 3j
        leg = stroke([hip, joint(hip, ankle, -side * 7), ankle], [5, 3.8, 2.2])
        canvas.solid(leg | oval(ankle + side * 2 + 1j, 6, 2), "skin")
    shoulder = at(8 - 6j)
    canvas.solid(stroke([shoulder, joint(shoulder, hand, 8), hand], [3.5, 3, 2.2]), "skin")
    trunk = oval(body, 15.5 + pose.squash, 13 - pose.squash, pose.lean)
    canvas.solid(trunk, "robe", 4)
    canvas.shade(trunk & oval(at(7 - 2j), 8.5 + pose.squash, 11, pose.lean), "belly", 3)
    canvas.shade(trunk & stroke(at.each(-18 + 4j, 7.5j, 18 + 5j), [1.6, 1.6, 1.6]), "straw", 1)
    canvas.solid(stroke(at.each(-8 - 6j, -12 + 1j), [4, 5]), "robe")
    canvas.solid(disc(at(-7 + 3j), 3), "skin")
    for i in range(5):
        bead = 4.3 * i - 3 + 1j * (4 * math.sin(i * math.pi / 4) - 5 + pose.squash)
        canvas.solid(disc(at(bead), 1.8), "bead")
    head = at(2 + (pose.squash - 15) * 1j)
    draw_head(canvas, complex(round(head.real), round(head.imag)), pose)
    draw_staff(canvas, hand, pose)
    canvas.solid(disc(hand, 2.9), "skin")
    return canvas


def smoke(spread: float, size: float, hat_height: float | None = None) -> Canvas:
    canvas = Canvas(128, 112, PALETTE)
    if hat_height is not None:
        draw_hat(canvas, FEET - 3j - hat_height * 1j, 14 * math.sin(hat_height / 6))
    for i in range(9 if size else 0):
        reach = spread * (1 if i < 7 else 0.3)
        puff: Mask = disc(
            FEET - 23j + reach * turn(i * 51 + 130 * (i > 7)), size * (1 - i % 3 * 0.15)
        )
        canvas.solid(puff, "belly", 3)
    return canvas


def save(folder: Path) -> None:
    rest = Pose()
    crouch = Pose(body=-3 - 14j, squash=2, lean=-8, hand=20 - 8j, staff=-100, grip=10, throat=2)
    leap = Pose(4 - 32j, 2 - 11j, -1.5, -14, 19 - 14j, -128, 4, 2j, shout=True)
    smash = Pose(12 - 15j, 9, 2, 16, 17 - 3j, 8, 3, -3j, shout=True)
    reel = Pose(-5 - 20j, -1 - 1j, -1, -20, 20 - 8j, -62, 17, -3 - 7j, 0, "wide", True)
    cheer = replace(rest, eye="glad", shout=True, hand=22 - 9j, staff=-76)
    pray = replace(rest, eye="shut", body=-15j, squash=2, lean=10, hand=22 - 2j, staff=-90)
    poses = {
        "idle": [
            replace(rest, body=(-18 + dip) * 1j, squash=dip / 2, hand=21 - dip * 1j, throat=throat)
            for dip, throat in ((0, 0), (1, 1), (2, 3), (1, 2))
        ],
        "bow": [pray],
        "attack": [crouch, leap,
                   replace(leap, body=9 - 34j, feet=7 - 18j, lean=-4, staff=-104, hat=0),
                   replace(smash, streak=True), replace(smash, body=12 - 14j, staff=16, hat=0),
                   replace(rest, body=5 - 18j, feet=4, lean=6, staff=-45, grip=10)],
        "damage": [reel, replace(reel, lean=-10, hat=-2 - 11j), replace(pray, hat=-3j, lean=4)],
        "victory": [replace(cheer, body=-15j, squash=2, shout=False, throat=4, hand=22 - 2j),
                    replace(cheer, body=-28j, feet=-6j, squash=-1.5),
                    replace(cheer, body=-31j, feet=-14j, hat=-5j)],
    }  # fmt: skip
    cels = {name: [draw(pose) for pose in each] for name, each in poses.items()}
    cels["smoke"] = [
        smoke(5, 6),
        smoke(15, 13),
        smoke(21, 10, 38),
        smoke(26, 6, 31),
        smoke(29, 2.6, 21),
    ]
    cels["hat"] = [smoke(0, 0, height) for height in (11, 4, 0)]
    for name, canvases in cels.items():
        for i, canvas in enumerate(canvases):
            canvas.save(folder / f"{name}{i}.png")
    swatch = Canvas(len(FURY), 1, FURY)
    for x, ink in enumerate(FURY):
        swatch.fill(rect(x, 0, 1, 1), ink)
    swatch.save(folder / "fury.png")
