"""`slice`, and textures too large for the GS, in the list, on the GS and through `refresh`."""

import math
import zlib

import test_refresh
from harness import COMPILER, MORF, RUNTIME, ScriptTest
from pictures import write_png

BLACK = (0, 0, 0)
MARGINS = 2, 3, 4, 1
PANEL_SIZE = 9, 8
WIDE, TALL = (2050, 3), (3, 4096)


def part_of(place, near, far, length):
    return 0 if place < near else 1 if place < length - far else 2


def part_color(column, row):
    return 40 + 100 * column, 40 + 100 * row, 90


def chart(x, y):
    """Neighbours differ widely, so that a wrong texel or a wrong share of one shows."""
    return (x + y) * 88 % 251, (x + y) // 256 * 12, 255 if (x + y) % 2 else 60


def write_art(folder):
    left, top, right, bottom = MARGINS
    width, height = PANEL_SIZE
    parts = [
        [part_color(part_of(x, left, right, width), part_of(y, top, bottom, height)) for x in range(width)]
        for y in range(height)
    ]
    pictures = {"panel": parts}
    for name, (width, height) in {"wide": WIDE, "tall": TALL, "fine": PANEL_SIZE}.items():
        pictures[name] = [[chart(x, y) for x in range(width)] for y in range(height)]
    for name, rows in pictures.items():
        write_png(folder / f"{name}.png", [[(*pixel, 255) for pixel in row] for row in rows])


def write_huge(folder):
    """One colour, in four panes."""
    svg = "<svg xmlns='http://www.w3.org/2000/svg' width='1030' height='1030'>{}</svg>"
    (folder / "huge.svg").write_text(svg.format("<rect width='1030' height='1030' fill='#283c50'/>"))


HUGE = 'texture "huge" "huge.svg"'
SLICE = "slice {} {} {} {}".format(*MARGINS)


class Slices(ScriptTest):
    def setUp(self):
        super().setUp()
        write_art(self.folder)

    def draw(self, size, *lines):
        script = self.write("scene.morf", "screen {} {}\n".format(*size) + "\n".join(lines))
        return self.assert_replays(script, "--ticks", 0)

    def test_margins_keep_their_size_or_shrink_and_nothing_bleeds(self):
        # A kind, its lines, the scale above it, and then its parts across and down, in pixels.
        cases = [
            ("sprite", "size 30 12", 1, (2, 24, 4), (3, 8, 1)),
            ("sprite", "size 30 12 filter linear", 1, (2, 24, 4), (3, 8, 1)),
            ("sprite", "size 3 12 filter linear", 1, (1, 0, 2), (3, 8, 1)),
            ("sprite", "size 10 4 filter linear", 3, (6, 12, 12), (9, 0, 3)),
            ("zoom", "vertex 1 (15, 6) filter linear", 2, (4, 18, 8), (6, 4, 2)),
            ("spin", "size 30 12 flip xy", 1, (2, 24, 4), (3, 8, 1)),
            ("spin", "size 30 12 center 30 12 angle 180deg filter linear", 1, (2, 24, 4), (3, 8, 1)),
        ]
        lines, wanted = [], []
        for i, (kind, more, scale, across, down) in enumerate(cases):
            lines.append(f'obj "p{i}" empty {{ y {12 * i} magni {scale}')
            lines.append(f'obj "o{i}" {kind} {{ tex "panel" {SLICE} {more} }} }}')
            step = -1 if kind == "spin" else 1
            columns, rows = ([part for part in range(3) for _ in range(side[part])] for side in (across, down))
            for row in rows[::step]:
                pixels = [part_color(column, row) for column in columns[::step]]
                wanted.append(pixels + [BLACK] * (30 - len(pixels)))
        self.assert_same_picture(wanted, self.draw((30, len(wanted)), *lines))

    def test_corners_show_each_texel_once_and_slice_off_stretches_all(self):
        picture = self.draw(
            (18, 24),
            f'obj "a" sprite {{ tex "fine" size 18 16 {SLICE} }}',
            f'obj "b" sprite {{ tex "fine" y 16 size 18 8 slice off mode m {SLICE} endmode }}',
        )
        xs = [0, 1, *(2 + x // 4 for x in range(12)), 5, 6, 7, 8]
        ys = [0, 1, 2, *(3 + y // 3 for y in range(12)), 7]
        wanted = [[chart(x, y) for x in xs] for y in ys]
        wanted += [[chart(x // 2, y) for x in range(18)] for y in range(8)]
        self.assert_same_picture(wanted, picture)

    def test_a_large_texture_shows_each_texel_once(self):
        rows = [
            ("x -1000", lambda x: (1000 + x, 0)),
            ("x -2002 filter linear", lambda x: (2002 + x, 0)),
            ("x -1000.5", lambda x: (1001 + x, 0)),
            ("x -1000 flip x", lambda x: (1049 - x, 0)),
            ("x -2020 uvsize 2 1 width 4100", lambda x: (min(2020 + x, 2049), 0)),
            ("x -2020 width 4100", lambda x: (1010 + x // 2, 0)),
            ("x -1000 width 3000 slice 1030 0 1000 0", lambda x: (min(1000 + x, 1030), 0)),
        ]
        lines = [f'obj "o{y}" sprite {{ tex "wide" y {3 * y} {row[0]} }}' for y, row in enumerate(rows)]
        wanted = [[chart(row[1](x)[0], y) for x in range(48)] for row in rows for y in range(3)]
        for join in range(1, 5):
            place = f"at ({24 - 1022 * join}, {len(wanted) + 3})"
            lines.append(f'obj "t{join}" spin {{ tex "tall" {place} angle -90deg }}')
            for x in 2, 1, 0:
                ys = range(1022 * join - 24, 1022 * join + 24)
                wanted.append([chart(x, y) if y < TALL[1] else BLACK for y in ys])
        self.assert_same_picture(wanted, self.draw((48, len(wanted)), *lines))

    def test_the_filter_crosses_a_join_as_it_does_any_other_texel(self):
        looks = "x -4064 width 8200", "x -4064 uvsize 0.75 1 width 6150"
        lines = (f'obj "o{y}" sprite {{ tex "wide" y {3 * y} {look} filter linear }}' for y, look in enumerate(looks))
        for y, row in enumerate(self.draw((48, 6), *lines)):
            for x, pixel in enumerate(row):
                share, texel = math.modf((4064 + x + 0.5) / 4 - 0.5)
                for got, a, b in zip(pixel, chart(int(texel), y % 3), chart(int(texel) + 1, y % 3)):
                    self.assertAlmostEqual(a + (b - a) * share, got, delta=1, msg=(x, y))

    def test_parts_of_a_turned_rectangle_leave_no_crack_and_do_not_overlap(self):
        write_huge(self.folder)
        add = 'tex "huge" blend add'
        picture = self.draw(
            (64, 64),
            HUGE,
            f'obj "a" spin {{ {add} at (30, 33) size 4120 4120 center 4089 4089 angle 17deg }}',
            f'obj "b" spin {{ {add} at (31, 30) size 99 99 center 50 50 slice 40 30 45 44 angle 61deg }}',
            f'obj "p" pivot {{ at (32, 32) angle 200deg xangle 20deg obj "c" sprite {{ {add} at (-60, -60)',
            "size 120 120 slice 50 50 50 50 filter linear } }",
        )
        self.assertEqual({(120, 180, 240)}, {picture[y][x] for y in range(14, 50) for x in range(14, 50)})

    def test_margins_wider_than_the_texture_get_a_warning(self):
        script = self.write("scene.morf", 'obj "a" sprite { slice 5 0 5 0 tex "panel" }')
        said = self.command("sh", "-c", '"$0" check "$1" 2>&1', MORF, script)
        self.assertIn('these margins come to 10 texels, but "panel" is only 9 wide', said)


OPENER = """#include <stdio.h>
#include "it.h"
int main(void)
{
    static _Alignas(16) char bytes[1 << 16];
    morf_bank bank;
    it_art art;
    FILE *file = fopen("it.bank", "rb");
    printf("%d ", morf_bank_open(&bank, bytes, fread(bytes, 1, sizeof bytes, file)) == MORF_BANK_OK);
    printf("%d", it_open_art(&art, &bank));
    return fclose(file);
}
"""


class Programs(ScriptTest):
    SCRIPT = f"""screen 96 64
        texture "tall" "tall.png" {HUGE}
        flipbook "b" clip "c" cel "wide" 9 offset -1000 0 cel "fine" 9 loop endclip endbook
        obj "sky" sprite {{ tex "huge" at (-990, -1000) mode far at (-960, -980) endmode }}
        obj "cel" sprite clips "b" {{ y 50 }}
        obj "any" sprite expose tex position {{ tex "fine" }}
        obj "box" sprite {{
            tex "panel" {SLICE} at (9, 9) size 20 20 filter linear
            mode open size 70 40 endmode
            mode plain slice off endmode
        }}
        obj "card" spin expose angle size {{ tex "wide" {SLICE} at (50, 30) size 40 20 }}
        for i in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17
            obj "key${{i}}" sprite {{ tex "panel" {SLICE} at ($($i * 5), 54) size $i 9 }}
        endfor
        action "a"
            track "sky" morf 30 far morf 30 rest trend
            track "box" morf 30 open set plain wait 9 morf 30 rest trend
        actend"""

    def setUp(self):
        super().setUp()
        write_art(self.folder)
        write_huge(self.folder)
        self.script = self.write("scene.morf", self.SCRIPT)

    def test_the_list_has_room_for_every_part_and_the_gs_draws_them(self):
        self.assert_replays(self.script, "--play", "a", "--ticks", 5)

    def test_code_refuses_a_bank_that_claims_its_signature_with_a_larger_texture(self):
        banks = {}
        for name in "wide", "panel":
            script = self.write("it.morf", f'obj "a" sprite {{ tex "{name}" {SLICE} }}')
            self.command(MORF, "compile", script, "--bank", "-o", ".")
            banks[name] = (self.folder / "it.bank").read_bytes()
        checked = banks["panel"][20:24] + banks["wide"][24:]
        forged = banks["wide"][:16] + zlib.crc32(checked).to_bytes(4, "little") + checked
        program = self.build(self.folder / "opens", "-O0", self.write("main.c", OPENER), "it.c")
        for bank, verdict in (banks["panel"], "1 1"), (forged, "1 0"):
            (self.folder / "it.bank").write_bytes(bank)
            self.assertEqual(verdict, self.command(program))

    def test_refresh_gives_what_the_list_does(self):
        self.command(*COMPILER, f"-I{RUNTIME}", "-c", test_refresh.PANEL / "glass.c")
        test_refresh.Refresh.assert_agrees(self, self.script, 1)
