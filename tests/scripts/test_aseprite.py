"""Aseprite's own files and GIFs, as textures and flipbooks."""

from art_files import *
from harness import ROOT
from pictures import write_png

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
WHITE = (255, 255, 255, 255)
BOOK = 'flipbook "b" from "file"'
SAMPLES = ROOT.parent / "shared/data/asefile"


class Aseprite(ArtTest):
    def assert_shows(self, data, *frames):
        shown = [each.pixels for each in self.clips(data)["all"]]
        self.assertEqual([stored(frame) for frame in frames], shown)

    def test_cels_lie_at_their_places_and_are_cut_to_the_canvas(self):
        cels = cel(0, [[RED, GREEN], [BLUE, WHITE]], x=-1, y=-1), cel(1, [[RED, GREEN]], True, x=2)
        far = cel(2, [[RED]], x=-32768, y=32767)
        data = aseprite((3, 2), [layer(), layer(), layer(), chunk(0x7777, b"new"), *cels, far], [])
        self.assert_shows(data, [[WHITE, CLEAR, RED], [CLEAR] * 3], [[CLEAR] * 3] * 2)

    def test_hidden_and_reference_layers_and_members_of_hidden_groups_do_not_show(self):
        layers = layer(0), layer(65), layer(0, 1), layer(1, 1, 1), layer(level=2), layer()
        cels = (cel(index, [[RED]], x=x) for x, index in enumerate((0, 1, 4, 5)))
        self.assert_shows(aseprite((4, 1), [*layers, *cels]), [[CLEAR, CLEAR, CLEAR, RED]])

    def test_opacity_is_that_of_the_cel_times_that_of_the_layer_if_the_file_has_that(self):
        chunks = [layer(), layer(opacity=128), cel(0, [[BLUE]]), cel(1, [[RED, RED]], opacity=128)]
        self.assert_shows(aseprite((2, 1), chunks), [[(64, 0, 191, 255), (255, 0, 0, 64)]])
        self.assert_shows(aseprite((2, 1), chunks, flags=0), [[(128, 0, 127, 255), (255, 0, 0, 128)]])

    def test_a_group_is_drawn_by_itself_only_if_the_file_says_so(self):
        layers = layer(), layer(1, 1, blend=1, opacity=128), layer(level=1), layer(level=1)
        chunks = [*layers, cel(0, [[(200, 200, 200, 255)]]), cel(2, [[GREEN]]), cel(3, [[RED]])]
        self.assert_shows(aseprite((1, 1), chunks), [[RED]])
        self.assert_shows(aseprite((1, 1), chunks, flags=3), [[(200, 100, 100, 255)]])

    def test_each_blend_mode_follows_its_formula(self):
        below, above = (200, 100, 50), (60, 140, 220)
        wanted = [
            *(above, (47, 55, 43), (213, 185, 227), (171, 110, 86), (60, 100, 50), (200, 140, 220)),
            *((255, 222, 255), (21, 0, 17), (94, 115, 199), (177, 106, 96), (140, 40, 170)),
            *((166, 130, 184), (63, 138, 213), (205, 98, 45), (59, 139, 219), (200, 100, 50)),
            *((255, 240, 255), (140, 0, 0), (255, 182, 58)),
        ]
        layers = [layer(), *(layer(blend=mode) for mode in range(19))]
        cels = (cel(mode + 1, [[(*above, 255)], [(*above, 255)]], x=mode) for mode in range(19))
        data = aseprite((19, 2), [*layers, cel(0, [[(*below, 255)] * 19]), *cels])
        over_color, over_nothing = self.clips(data)["all"][0].pixels
        self.assertEqual(wanted, [pixel[:3] for pixel in over_color])
        self.assertEqual([(*above, 128)] * 19, over_nothing)

    def test_saturation_is_as_the_version_that_saved_the_file_showed_it(self):
        chunks = [layer(), layer(blend=13), cel(0, [[(100, 100, 200, 255)]]), cel(1, [[RED]])]
        self.assert_shows(aseprite((1, 1), [palette([RED]), *chunks]), [[(93, 93, 255, 255)]])
        early = aseprite((1, 1), [palette([RED]), old_palette([RED[:3]]), *chunks])
        self.assert_shows(early, [[(141, 68, 255, 255)]])

    def test_z_moves_a_cel_past_layers_but_not_behind_the_background(self):
        layers = [layer(9), layer(), layer(0), layer()]
        frames = (
            [cel(0, [[WHITE]]), cel(1, [[RED]], z=first), cel(3, [[GREEN]], z=second)]
            for first, second in ((1, 0), (2, 0), (0, -2), (-9, -8))
        )
        data = aseprite((1, 1), layers + next(frames), *frames)
        self.assert_shows(data, [[GREEN]], [[RED]], [[RED]], [[GREEN]])

    def test_a_linked_cel_has_its_own_place(self):
        data = aseprite((2, 1), [layer(), cel(0, [[RED]])], [link(0, 0)], [link(0, 1, x=1)], [link(0, 9)])
        self.assert_shows(data, [[RED, CLEAR]], [[RED, CLEAR]], [[CLEAR, RED]], [[CLEAR, CLEAR]])

    def test_grey(self):
        data = aseprite((2, 1), [layer(), cel(0, [[(9, 255), (200, 100)]])], depth=16)
        self.assert_shows(data, [[(9, 9, 9, 255), (200, 200, 200, 100)]])

    def test_indexed_with_each_kind_of_palette(self):
        pixels = cel(0, [[0, 1, 2]])
        for colors in (
            palette([RED, GREEN, BLUE]),
            old_palette([RED[:3], GREEN[:3], BLUE[:3]]),
            old_palette([(63, 0, 0), (0, 63, 0), (0, 0, 63)], 0x11),
        ):
            frames = [colors, layer(), pixels], [palette([WHITE], 2), pixels]
            data = aseprite((3, 1), *frames, depth=8, clear=1)
            self.assert_shows(data, [[RED, CLEAR, BLUE]], [[RED, CLEAR, WHITE]])
        data = aseprite((3, 1), [colors, layer(9), pixels], depth=8, clear=1)
        self.assert_shows(data, [[RED, GREEN, BLUE]])

    def test_an_indexed_sprite_keeps_its_indices_for_palette(self):
        files = {
            "a": aseprite((2, 1), [palette([CLEAR, RED, GREEN]), layer(), cel(0, [[2, 1]])], depth=8),
            "b": aseprite((1, 1), [palette([CLEAR, BLUE, WHITE]), layer()], depth=8),
        }
        script = 'screen 2 1 texture "a" "a" texture "b" "b" obj "o" sprite { tex "a" palette "b" }'
        self.bank(script, files)
        self.assertEqual([[WHITE[:3], BLUE[:3]]], self.render(self.folder / "art.morf", "--ticks", 0))

    def test_tiles_and_their_flips(self):
        tiles = tileset(7, [[[WHITE] * 2] * 2, [[RED, GREEN], [BLUE, WHITE]]])
        row = [1, 1 | FLIP_X, 1 | FLIP_Y, 1 | TRANSPOSE, 1 | TRANSPOSE | FLIP_X, 0, 2]
        data = aseprite((13, 2), [tiles, layer(kind=2, tileset=7), tilemap(0, [row], x=-1)])
        top = [GREEN, GREEN, RED, BLUE, WHITE, RED, BLUE, BLUE, RED]
        bottom = [WHITE, WHITE, BLUE, RED, GREEN, GREEN, WHITE, WHITE, GREEN]
        self.assert_shows(data, [top + [CLEAR] * 4, bottom + [CLEAR] * 4])

    def test_tags_are_clips(self):
        marks = tags(("on", 0, 1, 0, 0), ("back", 1, 2, 1, 0), ("swing", 0, 2, 3, 0), ("é", 2, 9, 0, 1))
        clips = self.clips(aseprite((1, 1), [layer(), marks], [], [], times=(100, 0, 200)))
        ticks = {name: [each.ticks for each in cels] for name, cels in clips.items()}
        self.assertEqual({"on": [30, 21], "back": [60, 21], "swing": [60, 21, 30, 21], "é": [60]}, ticks)

    def test_a_texture_is_the_first_frame_and_its_sprites_start_blending(self):
        data = aseprite((2, 1), [layer(), cel(0, [[RED, (0, 0, 200, 128)]])], [cel(0, [[GREEN]])])
        script = """screen 2 1 texture "t" "file" part 1 0 1 1 flipbook "b" from "file"
            obj "a" sprite clips "b" obj "c" sprite { tex "t" }"""
        self.bank(script, {"file": data})
        self.assertEqual([[(127, 0, 100), (0, 0, 100)]], self.render(self.folder / "art.morf", "--ticks", 0))

    def test_a_faulty_file_gets_its_cause(self):
        sound = aseprite((1, 1), [layer(), cel(0, [[RED]])])
        tiled = [layer(kind=2, tileset=0), tilemap(0, [[1]])]
        for data, words in (
            (sound[:-1], "is cut short"),
            (sound[:100], "is cut short"),
            (sound[:-1] + b"?", "do not decompress"),
            (aseprite((1, 1), [layer(), cel_of(2, b"\xff" * 20, 0)]), "do not decompress"),
            (aseprite((4097, 1), []), "is 4097x1; the limit is 4096x4096"),
            (aseprite((4096, 4096), *[[]] * 9), "the limit of 134,217,728 pixels"),
            (aseprite((1, 1), [], depth=24), "no known colour mode"),
            (aseprite((1, 1), [cel(0, [[RED]])]), "a layer that does not exist"),
            (aseprite((1, 1), [layer(blend=19)]), "a blend mode that morf does not know"),
            (aseprite((1, 1), [layer(level=65)]), "groups 64 deep"),
            (aseprite((1, 1), tiled), "has no tileset"),
            (aseprite((1, 1), [tileset(0, [[[RED]]], 5), *tiled]), "in another file"),
        ):
            with self.subTest(words):
                self.assert_refused(BOOK, {"file": data}, words)

    def test_other_peoples_files_give_their_pictures(self):
        if not SAMPLES.is_dir():
            self.skipTest(f"{SAMPLES} is not there")
        for path in SAMPLES.glob("*.aseprite"):
            files = {"a": path.read_bytes(), "b": path.with_suffix(".png").read_bytes()}
            with self.subTest(path.name):
                self.assertEqual(*self.bank('texture "a" "a" texture "b" "b"', files).textures)


class Gif(ArtTest):
    COLORS = RED, GREEN, BLUE

    def test_frames_are_laid_over_what_the_one_before_leaves(self):
        frames = (
            gif_frame([[0, 0, 1]], clear=1, delay=0),
            gif_frame([[2]], (1, 0), disposal=3, delay=1),
            gif_frame([[1, 2]], disposal=2, clear=2, delay=2),
            gif_frame([[0, 0], [0, 0]], (2, 0), colors=[WHITE], delay=150),
        )
        cels = self.clips(gif((3, 1), self.COLORS, *frames))["all"]
        rows = [RED, RED, CLEAR], [RED, BLUE, CLEAR], [GREEN, RED, CLEAR], [CLEAR, CLEAR, WHITE]
        self.assertEqual([stored([row]) for row in rows], [each.pixels for each in cels])
        self.assertEqual([30, 30, 6, 450], [each.ticks for each in cels])

    def test_an_interlaced_texture_with_no_size_of_its_own(self):
        rows = [[y % 3, y // 4] for y in range(11)]
        data = gif((0, 0), self.COLORS, gif_frame(rows, interlaced=True), gif_frame([[2]]))
        wanted = stored([[self.COLORS[index] for index in row] for row in rows])
        self.assertEqual([wanted], self.bank('texture "t" "file"', {"file": data}).textures)

    def test_a_faulty_file_gets_its_cause(self):
        frame = gif_frame([[0]])
        write_png(self.folder / "still.png", [[RED]])
        for data, words in (
            (gif((1, 1), self.COLORS, frame, frame)[:-6], "is cut short"),
            (gif((1, 1), self.COLORS), "with no frames"),
            (gif((1, 1), self.COLORS, frame, b"?"), "is a damaged GIF file"),
            (gif((1, 5000), self.COLORS, frame), "is 1x5000; the limit is 4096x4096"),
            ((self.folder / "still.png").read_bytes(), "it is a single picture"),
        ):
            with self.subTest(words):
                self.assert_refused(BOOK, {"file": data}, words)
