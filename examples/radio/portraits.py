"""The two ends of the line: a ship's radio operator, and the cat that she has sent down."""

from paint import (
    WHITE,
    Canvas,
    disc,
    downwards,
    outline,
    oval,
    overlap,
    polar,
    polygon,
    rectangle,
    stroke,
    union,
    without,
)

WIDTH, HEIGHT = 144, 176
INK = (38, 22, 40)
ALL = rectangle(-1, -1, WIDTH + 1, HEIGHT + 1)


def operator() -> Canvas:
    skin, shadow, hair, jumper = (190, 120, 84), (150, 86, 64), (48, 26, 46), (24, 92, 112)
    canvas = Canvas(WIDTH, HEIGHT).fill(ALL, downwards(0, (255, 196, 104), 140, (236, 104, 84)))
    canvas.fill(disc((116, 126), 30), (255, 232, 168), 0.8)
    canvas.fill(rectangle(-1, 132, WIDTH + 1, HEIGHT + 1), (150, 66, 92))

    curls = (disc(polar((72, 68), 36, angle), 16) for angle in range(-120, 121, 30))
    canvas.fill(union(disc((72, 68), 40), *curls), hair)
    shoulders = oval((72, 186), 62, 48)
    canvas.fill(shoulders, jumper)
    for y in (157, 169):
        canvas.fill(overlap(shoulders, rectangle(0, y, WIDTH, y + 5)), (240, 232, 214))
    canvas.fill(rectangle(60, 108, 84, 140, 8), shadow)
    canvas.fill(rectangle(54, 130, 90, 146, 7), (32, 116, 136))

    face = oval((72, 86), 30, 36)
    canvas.fill(face, shadow).fill(overlap(face, oval((75, 84), 29, 36)), skin)
    canvas.fill(union(*(disc(at, 11) for at in ((47, 60), (61, 52), (78, 50), (94, 57)))), hair)
    for x in (60, 86):
        canvas.fill(oval((x, 86), 6.5, 4.6), (255, 246, 236)).fill(disc((x + 2, 86), 3.6), INK)
        canvas.fill(disc((x + 3, 84.5), 1), WHITE)
        canvas.fill(stroke([(x - 6.5, 85), (x - 3, 82), (x + 3, 81.6), (x + 6.5, 84.5)], 1.8), INK)
        canvas.fill(stroke([(x - 6, 76), (x, 73.5), (x + 6, 75)], 2.4), hair)
        canvas.glow(disc((x + (x - 73) / 3, 99), 1), 10, (226, 100, 90), 0.6)
    canvas.fill(stroke([(75, 90), (78, 98), (73, 100)], 2), shadow)
    canvas.fill(without(oval((74, 106), 10, 8), rectangle(0, 0, WIDTH, 107)), (112, 34, 50))
    canvas.fill(rectangle(67, 107, 81, 110, 1.2), WHITE)

    cream = (250, 238, 216)
    canvas.fill(overlap(outline(oval((72, 80), 38, 48), 5), rectangle(0, 0, WIDTH, 80)), cream)
    canvas.fill(stroke([(36, 98), (41, 112), (54, 117)], 2.6), cream).fill(
        oval((57, 117), 6, 4.4), INK
    )
    for x in (36, 108):
        canvas.fill(rectangle(x - 8, 72, x + 8, 104, 7), cream)
        canvas.fill(rectangle(x - 2, 80, x + 2, 96, 2), (236, 104, 84))
    return canvas


def diver() -> Canvas:
    brass, dark, bright, fur = (216, 150, 62), (140, 84, 44), (255, 220, 136), (236, 232, 226)
    canvas = Canvas(WIDTH, HEIGHT).fill(ALL, downwards(0, (40, 168, 188), HEIGHT, (14, 48, 104)))
    for x, width in ((24, 16), (64, 26), (122, 12)):
        ray = polygon([(x, -2), (x + width, -2), (x + width - 30, 180), (x - 56, 180)])
        canvas.fill(ray, (190, 255, 250), 0.09)
    for x, y, radius in (
        (122, 40, 5),
        (131, 22, 3.4),
        (119, 11, 2.4),
        (14, 60, 2.4),
        (19, 42, 3.4),
    ):
        canvas.fill(outline(disc((x, y), radius), 1.2), (210, 250, 255), 0.8)

    canvas.fill(oval((72, 190), 66, 52), (206, 88, 66))
    canvas.fill(oval((72, 142), 46, 24), dark).fill(oval((72, 139), 45, 22), brass)
    for x, y in ((38, 146), (54, 153), (72, 155.5), (90, 153), (106, 146)):
        canvas.fill(disc((x, y), 2.4), bright)
    ears = union(
        polygon([(32, 58), (34, 24), (62, 38)], 4), polygon([(112, 58), (110, 24), (82, 38)], 4)
    )
    canvas.fill(ears, brass).fill(lambda x, y: ears(x, y) + 6, dark)
    canvas.fill(union(rectangle(14, 74, 30, 104, 5), rectangle(114, 74, 130, 104, 5)), dark)
    helmet = disc((72, 86), 52)
    canvas.fill(helmet, dark).fill(
        overlap(helmet, disc((68, 80), 52)), downwards(30, bright, 90, brass)
    )

    canvas.fill(disc((70, 91), 41), dark).fill(disc((70, 89), 40), bright)
    for angle in range(22, 360, 45):
        canvas.fill(disc(polar((70, 89), 36.5, angle), 1.7), dark)
    glass = disc((70, 89), 33)
    canvas.fill(glass, (16, 36, 60)).fill(overlap(glass, oval((69, 96), 31, 28)), fur)
    canvas.fill(overlap(glass, oval((69, 96), 31, 28), disc((90, 78), 20)), (232, 150, 78))
    for x, side in ((56, -1), (82, 1)):
        canvas.fill(disc((x, 89), 7.4), (120, 196, 120)).fill(oval((x - 1, 89), 5, 6.4), INK)
        canvas.fill(disc((x - 3, 86), 2), WHITE)
        for drop in (-2, 3):
            canvas.fill(
                stroke([(x + side * 2, 103 + drop / 2), (x + side * 14, 102 + drop)], 0.9), INK, 0.6
            )
    canvas.fill(polygon([(66.5, 98), (71.5, 98), (69, 101)], 1), (232, 112, 124))
    canvas.fill(stroke([(62, 105), (65.5, 107), (69, 103.5), (72.5, 107), (76, 105)], 1.4), INK)
    return canvas.fill(
        overlap(without(disc((70, 89), 30), disc((74, 94), 32)), disc((46, 64), 28)), WHITE, 0.55
    )
