"""What scripts look like, pixel for pixel, where other libraries have gone wrong."""

import json
import random

from harness import ScriptTest
from pictures import write_png

BLACK, WHITE, CLEAR = (0, 0, 0), (255, 255, 255), (0, 0, 0, 0)
SIDE = 64


def noise(width, height):
    dice = random.Random(width * height)
    return [[(*dice.randbytes(3), 255) for _ in range(width)] for _ in range(height)]


def part(picture, x, y, width, height):
    return [row[x : x + width] for row in picture[y : y + height]]


def enlarged(picture, times):
    return [[pixel for pixel in row for _ in range(times)] for row in picture for _ in range(times)]


def colors(picture):
    return {pixel for row in picture for pixel in row}


def placed(picture, left, top):
    """The whole screen, with only this on it."""
    pixels = {
        (left + x, top + y): pixel for y, row in enumerate(picture) for x, pixel in enumerate(row)
    }
    return [[pixels.get((x, y), BLACK) for x in range(SIDE)] for y in range(SIDE)]


def obj(name, kind, mode):
    return f'obj "{name}" {kind} status "{name}" mode only {mode} endmode endstat\n'


class Pixels(ScriptTest):
    def texture(self, name, rows):
        write_png(self.folder / f"{name}.png", rows)
        return rows

    def draw(self, *parts, run=("--ticks", 0)):
        """Both back ends must agree on it."""
        script = self.write("scene.morf", f"screen {SIDE} {SIDE}\n" + "".join(parts))
        return self.assert_replays(script, *run)

    def test_scaled_sprite_above_the_screen_is_cropped(self):
        art = self.texture("art", noise(16, 16))
        for x, y in ((4, -5), (-7, 3), (30, 40)):
            picture = self.draw(obj("s", "sprite", f'tex "art" size 48 48 vertex 0 ({x}, {y})'))
            self.assert_same_picture(placed(enlarged(art, 3), x, y), picture)

    def test_mirrored_sprite_between_pixels_shows_every_texel_once(self):
        art = self.texture("art", noise(12, 12))
        mirrored = [row[::-1] for row in art]
        for kind, lines, picture in (
            ("sprite", "flip x vertex 0 (4.5, 4.5)", mirrored),
            ("sprite", "flip y vertex 0 (4.5, 4.5)", art[::-1]),
            ("zoom", "vertex 0 (16.5, 4.5) (4.5, 16.5)", mirrored),
            ("spin", "angle 2048 vertex 0 (16.5, 16.5)", mirrored[::-1]),
            ("spin", "angle 1024 vertex 0 (16.5, 4.5)", [list(row) for row in zip(*art[::-1])]),
        ):
            with self.subTest(f"{kind} {lines}"):
                drawn = self.draw(obj("s", kind, f'tex "art" {lines}'))
                self.assert_same_picture(placed(picture, 4, 4), drawn)

    def test_points_lines_and_boxes_turn_with_the_picture(self):
        def turned(lines):
            return self.draw(
                obj("p", "pivot", lines),
                obj("s", 'sprite parent "p"', "vertex 0 (4, 3) size 30 14 color 0 {0, 0, 255, 128}"),
                obj("b", 'box parent "p"', "vertex 0 (3, 2) (34, 17)"),
                obj("l", 'lstrip vertex 3 parent "p"', "vertex 0 (2, 30) (20, 30) (40, 50)"),
                obj("d", 'point parent "p"', "vertex 0 (50, 9)"),
            )

        upright = turned("angle 0")
        for lines, picture in (
            (f"vertex 0 ({SIDE}, 0) angle 1024", [list(row) for row in zip(*upright[::-1])]),
            (f"vertex 0 ({SIDE}, {SIDE}) angle 2048", [row[::-1] for row in upright[::-1]]),
            (f"vertex 0 ({SIDE}, 0) yangle 2048", [row[::-1] for row in upright]),
        ):
            with self.subTest(lines):
                self.assert_same_picture(picture, turned(lines))

    def test_sprite_that_starts_far_off_screen_is_not_distorted(self):
        art = self.texture("art", noise(16, 16))
        picture = self.draw(
            obj("s", "sprite", 'tex "art" size 16000 16000 vertex 0 (-7970, -8980)')
        )
        quarters = enlarged(part(art, 7, 8, 2, 2), SIDE)
        self.assert_same_picture(part(quarters, SIDE - 30, SIDE - 20, SIDE, SIDE), picture)

    def test_mirrored_part_of_a_texture(self):
        quarter = part(self.texture("art", noise(16, 16)), 0, 0, 8, 8)
        turned = [row[::-1] for row in quarter[::-1]]
        for times in (1, 2, 3):
            far = 5 + 8 * times
            mode = f'tex "art" uvsize 0.5 0.5 vertex 0 ({far}, {far}) (5, 5)'
            picture = self.draw(obj("z", "zoom", mode))
            self.assert_same_picture(placed(enlarged(turned, times), 5, 5), picture)

    def test_unturned_spin_equals_sprite(self):
        art = self.texture("art", noise(3, 5))
        for kind in ("sprite", "spin"):
            for sampling in ("nearest", "linear"):
                picture = self.draw(obj("s", kind, f'tex "art" vertex 0 (7, 9) filter {sampling}'))
                self.assert_same_picture(placed(art, 7, 9), picture)

    def test_spin_that_has_come_round_equals_sprite(self):
        art = self.texture("art", noise(3, 5))
        picture = self.draw(
            'obj "s" spin status "s" mode a tex "art" vertex 0 (7, 9) endmode\n',
            "mode b angle 4096 endmode endstat\n",
            'action "turn" track "s" morf 10 b trend actend\n',
            run=("--play", "turn"),
        )
        self.assert_same_picture(placed(art, 7, 9), picture)

    def test_touching_sprites_have_no_seam(self):
        rows = []
        for index in range(16):
            left = 3 + index / 16 + 0.01 * (index % 3)
            for name, x in (("left", left), ("right", left + 10.3)):
                mode = f"vertex 0 ({x:.4f}, {index * 4}) size 10.3 4 blend add color 0 {{50,50,50,128}}"
                rows.append(obj(f"{name}{index}", "sprite", mode))
        picture = self.draw(*rows)
        self.assertEqual(colors(part(picture, 4, 0, 20, SIDE)), {(50, 50, 50)})

    def test_quad_has_no_seam_on_its_diagonal(self):
        for angle in (1, 300, 512, 1536):
            mode = f"vertex 0 (32.3, 31.5) size 40 40 center 20 20 angle {angle}"
            picture = self.draw(obj("q", "spin", mode + " blend add color 0 {50,50,50,128}"))
            self.assertEqual(colors(part(picture, 20, 20, 24, 24)), {(50, 50, 50)})
            self.assertEqual(colors(picture), {BLACK, (50, 50, 50)})

    def test_box_draws_each_pixel_once(self):
        picture = self.draw(
            obj("b", "box", "vertex 0 (9, 8) (3, 4) blend add color 0 {50,50,50,128}")
        )
        edge, inner = [(50, 50, 50)] * 7, [(50, 50, 50), *[BLACK] * 5, (50, 50, 50)]
        self.assert_same_picture(placed([edge, inner, inner, inner, edge], 3, 4), picture)

    def test_cube_has_no_gap_and_no_overlap(self):
        faces = {
            "front": "depth -15",
            "back": "depth 15 yangle 2048",
            "top": "vertex 0 (0, -15) xangle 1024",
            "bottom": "vertex 0 (0, 15) xangle -1024",
            "right": "vertex 0 (15, 0) yangle 1024",
            "left": "vertex 0 (-15, 0) yangle -1024",
        }
        look = "size 30 30 center 15 15 cull on blend add color 0 {50,50,50,128}"
        script = [
            'obj "cube" pivot status "cube" mode a vertex 0 (32.3, 31.6) endmode\n',
            "mode b xangle 9001 yangle 14003 angle 3001 endmode endstat\n",
            *(obj(name, 'spin parent "cube"', f"{look} {mode}") for name, mode in faces.items()),
            'action "tumble" track "cube" morf 100 b trend actend\n',
        ]
        for ticks in range(3, 100, 17):
            picture = self.draw(*script, run=("--play", "tumble", "--ticks", ticks))
            self.assertEqual(colors(picture), {BLACK, (50, 50, 50)})
            for line in (*picture, *zip(*picture)):
                self.assertNotIn(" ", "".join(" #"[pixel != BLACK] for pixel in line).strip())

    def test_linear_filter_leaves_no_dark_fringe(self):
        disc = [
            [(*WHITE, 255) if (x - 4) ** 2 + (y - 4) ** 2 < 9 else CLEAR for x in range(9)]
            for y in range(9)
        ]
        self.texture("disc", disc)
        look = 'tex "disc" size 31 29 filter linear blend normal'
        shapes = (
            obj("flat", "sprite", f"{look} vertex 0 (0.3, 0.6)"),
            obj("turned", "spin", f"{look} vertex 0 (40, 20) angle 400"),
        )
        self.assertGreater(len(colors(self.draw(*shapes))), 10)
        ground = obj("ground", "sprite", f"size {SIDE} {SIDE} color 0 {{255,255,255,128}}")
        self.assertEqual(colors(self.draw(ground, *shapes)), {WHITE})

    def test_linear_filter_shows_nothing_of_other_textures(self):
        red, green = (255, 0, 0, 255), (0, 255, 0, 255)
        self.texture("before", [[green] * 7] * 9)
        self.texture("red", [[red] * 5] * 3)
        self.texture("after", [[green] * 64] * 64)
        picture = self.draw(
            obj("before", "sprite", 'tex "before" filter linear'),
            obj("after", "sprite", 'tex "after" filter linear'),
            obj("red", "sprite", f'tex "red" size {SIDE} {SIDE} filter linear'),
        )
        self.assertEqual(colors(picture), {red[:3]})

    def test_linear_filter_shows_nothing_of_other_glyphs(self):
        inks = {"A": (0, 255, 0, 255), "B": (255, 0, 0, 255), "C": (0, 0, 255, 255)}
        self.texture("page", [[ink for ink in inks.values() for _ in range(4)]] * 4)
        glyphs = (
            f"char id={ord(glyph)} x={4 * index} y=0 width=4 height=4 xoffset=0 yoffset=0 "
            "xadvance=4 page=0 chnl=15\n"
            for index, glyph in enumerate(inks)
        )
        head = 'info face="f" size=4\ncommon lineHeight=4 base=4 scaleW=12 scaleH=4 pages=1\n'
        self.write("f.fnt", head + 'page id=0 file="page.png"\nchars count=3\n' + "".join(glyphs))
        picture = self.draw(
            'font "f" "f.fnt" glyphs "ABC"\n',
            obj("lens", "empty", "vertex 0 (9.3, 9.6) magni 9.5"),
            obj("t", 'text chars 1 parent "lens"', 'font "f" string "B" filter linear'),
        )
        self.assertIn((255, 0, 0), colors(picture))
        self.assertEqual({pixel[1:] for pixel in colors(picture)}, {(0, 0)})

    def test_nested_windows_intersect_and_clip_only_descendants(self):
        fill = "vertex 0 (-99, -99) size 200 200 color 0 {255,255,255,128}"
        picture = self.draw(
            obj("outer", "window", "vertex 0 (10, 10) (30, 40)"),
            obj("inner", 'window parent "outer"', "vertex 0 (50, 20) (5, -5)"),
            obj("fill", 'sprite parent "inner"', fill + " pri 1"),
            obj("free", "point", "vertex 0 (2, 3) color 0 {255,255,255,128} pri 2"),
        )
        expected = placed([[WHITE] * 15] * 20, 15, 10)
        expected[3][2] = WHITE
        self.assert_same_picture(expected, picture)

    def test_objects_draw_by_priority_and_then_by_declaration(self):
        priorities = (9, 7, 3, 0, 3, 0)
        picture = self.draw(
            *(
                obj(
                    f"s{index}",
                    "sprite",
                    f"size {6 - rank} 1 pri {pri} color 0 {{{index},0,0,128}}",
                )
                for index, (pri, rank) in enumerate(zip(priorities, (4, 5, 2, 0, 3, 1)))
            )
        )
        self.assertEqual([red for red, _, _ in picture[0][:6]], [1, 0, 4, 2, 5, 3])

    def test_cel_with_a_clear_border_turns_about_the_origin(self):
        art = self.texture("cel", [[CLEAR] * 3 + row for row in noise(4, 5)] + [[CLEAR] * 7] * 2)
        book = 'flipbook "b" clip "c" cel "cel" 1 offset 2 -1 endclip endbook\n'
        for kind in ("sprite", "spin"):
            for flip, picture, x, y in (
                ("off", art, 22, 19),
                ("x", [row[::-1] for row in art], 11, 19),
                ("y", art[::-1], 22, 14),
            ):
                drawn = self.draw(
                    book, obj("s", f'{kind} clips "b"', f"vertex 0 (20, 20) flip {flip}")
                )
                self.assert_same_picture(placed(picture, x, y), drawn)

    def test_sheet_plays_its_frames_in_their_places(self):
        art = self.texture("sheet", noise(8, 4))
        frames = [
            {
                "frame": {"x": 4 * index, "y": 0, "w": 4, "h": 4},
                "trimmed": True,
                "spriteSourceSize": {"x": index, "y": 3, "w": 4, "h": 4},
                "sourceSize": {"w": 9, "h": 9},
                "duration": 100,
            }
            for index in range(2)
        ]
        self.write("sheet.json", json.dumps({"frames": frames, "meta": {"image": "sheet.png"}}))
        script = 'flipbook "b" from "sheet.json"\n', obj("s", 'sprite clips "b"', "vertex 0 (5, 5)")
        for ticks, index in ((29, 0), (30, 1), (60, 0)):
            picture = self.draw(*script, run=("--ticks", ticks))
            self.assert_same_picture(placed(part(art, 4 * index, 0, 4, 4), 5 + index, 8), picture)
        self.assert_compiles_cleanly(self.folder / "scene.morf", level="-O0")
