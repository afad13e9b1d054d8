"""The duel's fencer, as an Aseprite sheet. She faces right, and stands at FEET."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

from easel.canvas import Canvas
from easel.shapes import Frame, checkered, disc, joint, line, oval, polygon, stroke, turn
from easel.sheet import Tag, save_sheet

FEET = 40 + 84j
PALETTE = {
    "line": "241430", "fur+": "ffb45c", "fur": "f47c30", "fur-": "bc462c",
    "cream": "fff6e0", "cream-": "e4bca4", "coat+": "62b0f0", "coat": "3470c8", "coat-": "2a4088",
    "gold": "ffd85c", "gold-": "d08c2c", "steel": "b4d4f4", "boot+": "845060", "boot": "4c2c44",
    "tongue": "e84860",
}  # fmt: skip
EYES = {
    "keen": ["##...", ".####", ".#w##", ".####", "..##."],
    "shut": [".....", ".##..", "...##", ".##..", "....."],
    "glad": [".....", "..##.", ".#..#", ".#..#", "....."],
}


@dataclass(frozen=True)
class Pose:
    """Feet and hip count from FEET, and hands from the shoulders. Angles are in degrees."""

    hip: complex = -1 - 16j
    front_foot: complex = 9
    back_foot: complex = -10
    lean: float = 4
    nod: float = 0
    hand: complex = 12 + 5j
    free_hand: complex = -12 - 5j
    blade: float = -24
    wind: float = 0  # the phase of the tail and scarf, in turns
    tail: float = 0
    eye: str = "keen"
    shout: bool = False
    streak: bool = False


def draw_tail(canvas: Canvas, hip: complex, pose: Pose) -> None:
    points = [hip - 3 - 1j]
    for i in range(5):
        sway = 4 * i * math.sin(math.tau * pose.wind - i * 0.6)
        points.append(points[-1] + 5.5 * turn(170 + (14 + pose.tail) * i + sway))
    tail = stroke(points, [2, 3.6, 5.4, 5.8, 4, 0.8])
    canvas.solid(tail, "fur", 3)
    canvas.shade(tail & (disc(points[5], 7) | disc(points[4], 3.4)), "cream")


def draw_leg(canvas: Canvas, hip: complex, foot: complex) -> None:
    ankle = foot - 3j
    knee = joint(hip, ankle, -8.5)
    canvas.solid(stroke([hip, knee], [3.6, 2.8]), "cream")
    shin = stroke([knee + (ankle - knee) * 0.25, ankle], [2.8, 2])
    canvas.solid(shin | oval(ankle + 2 + 1j, 4.2, 2), "boot")


def draw_arm(canvas: Canvas, shoulder: complex, hand: complex, bend: float) -> None:
    elbow = joint(shoulder, hand, bend)
    sleeve = stroke([shoulder, elbow, hand], [2.8, 2.2, 2.2])
    canvas.solid(sleeve, "coat")
    canvas.fill(sleeve & disc(hand, 4.2), "gold")
    canvas.solid(disc(hand, 2.2), "boot")


def draw_head(canvas: Canvas, center: complex, pose: Pose) -> None:
    at = Frame(center, pose.nod)
    canvas.solid(polygon(*at.each(1 - 6j, 6 - 18j, 8.5 - 4j)), "fur-")
    ear = polygon(*at.each(-8.5 - 2j, -7 - 19j, 1.5 - 6j))
    skull = oval(center, 9, 7.6, pose.nod)
    cheek = polygon(*at.each(-6 - 2j, -13 + 2j, -8 + 3j, -11 + 6.5j, -1 + 7.5j))
    snout = polygon(*at.each(5 - 3j, 10 + 0j, 15.5 + 0.5j, 14.5 + 4j, 4 + 7.5j))
    head = ear | skull | cheek | snout
    canvas.solid(head, "fur")
    canvas.shade(
        head & polygon(*at.each(-14 + 4j, -3 + 1j, 4 + 3j, 17 + 2j, 17 + 10j, -14 + 10j)), "cream", 1
    )
    canvas.fill(polygon(*at.each(-6.5 - 5j, -6 - 13j, -2 - 6.5j)), "cream-")
    canvas.fill(ear & disc(at(-7 - 19j), 5.5), "boot")
    canvas.fill(disc(at(14.5 + 1j), 1.7), "line")
    canvas.stamp(at(4 - 1j) - 2 - 2j, EYES[pose.eye], {"#": "line", "w": "cream"})
    if pose.shout:
        canvas.solid(polygon(*at.each(5 + 4.5j, 12 + 4.5j, 8 + 7.5j)), "tongue")
    else:
        canvas.fill(line(*at.each(5 + 4j, 7 + 5j)) | line(*at.each(7 + 5j, 10 + 5j)), "line")


def draw_sword(canvas: Canvas, hand: complex, pose: Pose) -> None:
    along = turn(pose.blade)
    tip = hand + 29 * along
    if pose.streak:
        wake = polygon(tip + 5, hand + 2 - 6j, hand + 9, hand + 2 + 7j)
        canvas.fill(checkered(wake), "steel")
        canvas.fill(polygon(tip + 7, hand + 10 - 2.5j, hand + 10 + 3j), "cream")
    else:
        canvas.solid(line(hand + 4 * along, tip), "steel")
        canvas.fill(line(hand + 17 * along, tip), "cream")
    canvas.solid(oval(hand + 3 * along, 1.7, 3.8, pose.blade), "gold", 1)


def draw(pose: Pose) -> Canvas:
    canvas = Canvas(128, 88, PALETTE)
    hip = FEET + pose.hip

    at = Frame(hip, pose.lean)
    neck, shoulder, far_shoulder = at.each(-14j, 2 - 11j, -3 - 11j)
    draw_tail(canvas, hip, pose)
    draw_arm(canvas, far_shoulder, far_shoulder + pose.free_hand, -7.5)
    draw_leg(canvas, hip - 2, FEET + pose.back_foot)
    draw_leg(canvas, hip + 2, FEET + pose.front_foot)
    coat = polygon(*at.each(-5 - 14j, 5 - 14j, 6.5 - 9j, 5 - 3j, 7 + 2j, 0 + 1j, -9 + 5j, -5 - 4j))
    canvas.solid(coat, "coat", 3)
    canvas.fill(coat & stroke(at.each(-7 - 3j, 7 - 3j), [1.1, 1.1]), "boot")
    canvas.fill(disc(at(2.5 - 3j), 1.5), "gold")
    scarf = [
        neck - 4 * i + 1j * (i * 0.4 + math.sin(math.tau * pose.wind - i * 1.3) * i * 0.5)
        for i in range(5)
    ]
    canvas.solid(
        stroke(scarf, [1.5, 1.5, 1.8, 2, 0.8]) | oval(neck + 0.5j, 6.5, 2.6, pose.lean), "tongue"
    )
    draw_head(canvas, complex(round(neck.real) + 1, round(neck.imag) - 8), pose)
    draw_arm(canvas, shoulder, shoulder + pose.hand, 7.5)
    draw_sword(canvas, shoulder + pose.hand, pose)
    return canvas


def save(path: Path) -> None:
    guard = Pose()
    idle = [
        replace(guard, hip=guard.hip + dip * 1j, wind=i / 6, blade=-24 - dip * 2)
        for i, dip in enumerate((0, 0, 1, 2, 2, 1))
    ]
    tall = Pose(
        hip=-19j, front_foot=4, back_foot=-4, lean=0, hand=7 + 10j, blade=35, free_hand=-4 + 9j
    )
    bow = replace(
        tall, hip=-3 - 18j, lean=38, nod=30, eye="glad", hand=1 + 11j, blade=20, tail=8, wind=0.3
    )
    salute = replace(tall, hand=15 + 1j, blade=-88, wind=0.6)
    coil = replace(guard, hip=-6 - 14j, lean=-10, hand=4 + 5j, blade=-4, tail=8, wind=0.2)
    lunge = Pose(14 - 11j, 27, -3, 28, 0, 14 + 0j, -14 + 0j, 0, 0.5, -10, shout=True)
    reel = Pose(-5 - 17j, 8 - 5j, -10, -26, -24, 12 + 5j, -9 + 7j, -40, 0.8, -12, "shut", True)
    cheer = replace(
        tall, hand=16 + 1j, blade=-56, free_hand=-12 - 7j, eye="glad", nod=-10, shout=True
    )
    kneel = Pose(-3 - 8j, 8, -14, 22, 26, 12 + 1j, -1 + 12j, 50, 0, -12, "shut")

    def tag(name: str, repeat: int, *frames: tuple[Pose, int]) -> Tag:
        return Tag(name, [(draw(pose), time) for pose, time in frames], repeat)

    save_sheet(path, [
        tag("idle", 0, *((pose, 100) for pose in idle)),
        tag("opening", 1, (tall, 300), (replace(bow, lean=18, nod=14, wind=0.15), 80), (bow, 450),
            (replace(tall, hand=13 + 5j, blade=-30, wind=0.45), 80), (salute, 400),
            (replace(guard, blade=-55, wind=0.8), 80)),
        tag("attack", 1, (replace(coil, hip=-3 - 15j, lean=-3, hand=8 + 5j, blade=-12), 60), (coil, 120),
            (replace(lunge, streak=True), 80), (replace(lunge, hip=15 - 10j, wind=0.7), 160),
            (replace(guard, hip=6 - 15j, front_foot=17 - 2j, back_foot=-6, lean=14, blade=-12, wind=0.9), 90)),
        tag("damage", 1, (reel, 140), (replace(reel, lean=-14, nod=-10, front_foot=8 - 2j, wind=0), 140),
            (replace(guard, hip=-3 - 13j, lean=14, eye="shut"), 120)),
        tag("victory", 3, (replace(cheer, hip=-14j, hand=13 + 2j, nod=0, shout=False), 130),
            (replace(cheer, hip=-24j, front_foot=4 - 5j, back_foot=-4 - 4j, wind=0.25, tail=-8), 90),
            (replace(cheer, hip=-27j, front_foot=6 - 13j, back_foot=-7 - 11j, wind=0.5), 170),
            (replace(cheer, hip=-22j, front_foot=4 - 3j, back_foot=-4 - 3j, wind=0.75, tail=8), 90)),
        tag("defeat", 0, (kneel, 400), (replace(kneel, lean=26, nod=32, wind=0.2), 400)),
    ])
