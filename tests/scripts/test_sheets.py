"""Grids, TexturePacker's atlases, and the sheets that Aseprite's export options give."""

import itertools
import json
import random

from art_files import CLEAR, ArtTest, stored
from harness import seeds
from pictures import write_png

BOOK = 'flipbook "b" from "s.json"'
ATLAS = 'textures "s.json"'


def color(number):
    return number + 1, 1, 1, 255


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


class Textures(ArtTest):
    def setUp(self):
        super().setUp()
        write_png(self.folder / "s.png", [[color(4 * y + x) for x in range(4)] for y in range(3)])

    def assert_pixels(self, wanted, pictures):
        numbers = [[[pixel[0] - 1 for pixel in row] for row in each] for each in pictures]
        self.assertEqual(wanted, numbers)

    def atlas(self, form=dict, **more):
        trimmed = {"spriteSourceSize": box(1, 0, 2, 3), "sourceSize": {"w": 3, "h": 4}}
        frames = {
            "ui/ok.png": {"frame": box(0, 0, 1, 2), "rotated": False},
            "turned.PNG": {"frame": box(1, 0, 2, 3), "rotated": True, **trimmed},
            "key.up": {"frame": box(0, 2, 2, 1), "vertices": [[2, 0], [2, 1], [0, 1], [0, 0]]},
        }
        if form is list:
            frames = [{"filename": name, **frame} for name, frame in frames.items()]
        return {"frames": frames, "meta": {"image": "s.png"}, **more}

    def test_a_grid_goes_by_rows(self):
        script = 'obj "o" sprite { tex "c5" } textures "c" "s.png" grid 2 1'
        cells = [[[first, first + 1]] for first in range(0, 12, 2)]
        self.assert_pixels(cells, self.bank(script, {}).textures)

    def test_a_grid_that_does_not_fit_says_so(self):
        bank, said = self.compile('textures "c" "s.png" grid 2 2', {})
        self.assertEqual(2, len(bank.textures))
        self.assertIn("is 4x3, which is no whole number of 2x2 cells", said)
        for script, words in (
            ('textures "c" "s.png" grid 5 1 obj "o" sprite { tex "c0" }', "no whole cell of 5x1"),
            ('textures "c" "s.png" grid 0 1', "a side of a cell must be from 1 to 4,096"),
            ('textures "c" "s.png" grid 1 1 texture "c3" "s.png"', '"c3" is declared twice'),
            ('textures "s.png"', "it is a picture, not an atlas"),
        ):
            self.assert_refused(script, {}, words)

    def test_an_atlas_gives_each_frame_upright_and_untrimmed(self):
        script = ATLAS + ' obj "o" sprite { mode a tex "ui/ok" endmode mode b tex "key.up" endmode }'
        wanted = [[[0], [4]], [[-1, 3, 7], [-1, 2, 6], [-1, 1, 5], [-1] * 3], [[8, 9]]]
        pages = {"textures": [{"image": "s.png", "frames": self.atlas(list)["frames"]}]}
        for atlas in self.atlas(), self.atlas(list), pages:
            self.assert_pixels(wanted, self.bank(script, {"s.json": json.dumps(atlas)}).textures)

    def test_animations_or_else_all_frames_are_clips(self):
        cels = self.bank(BOOK, {"s.json": json.dumps(self.atlas())}).books["b"]["all"]
        wanted = [[[0], [4]], [[3, 7], [2, 6], [1, 5]], [[8, 9]]]
        self.assert_pixels(wanted, [each.pixels for each in cels])
        self.assertEqual([(30, (0, 0)), (30, (1, 0)), (30, (0, 0))], [(c.ticks, c.offset) for c in cels])
        animations = {"z": ["key.up", "ui/ok.png", "key.up"], "a": ["turned"]}
        clips = self.bank(BOOK, {"s.json": json.dumps(self.atlas(animations=animations))}).books["b"]
        self.assertEqual({"z": [cels[2], cels[0], cels[2]], "a": [cels[1]]}, clips)
        self.assertEqual(["z", "a"], list(clips))

    def test_a_faulty_atlas_gets_its_cause(self):
        text = json.dumps(self.atlas(animations={"a": ["key.up"]}))
        for script, old, new, words in (
            (BOOK, '["key.up"]', '["key"]', 'animation "a": the atlas has no frame "key"'),
            (BOOK, '["key.up"]', "[]", "with at least one"),
            (ATLAS, "turned.PNG", "ui/ok.jpg", 'would both be the texture "ui/ok"'),
            (ATLAS, "[0, 0]]", "[1, 0]]", "packed as a polygon"),
            (ATLAS, '"x": 1, "y": 0', '"x": 2, "y": 0', "reaches outside the picture"),
            (ATLAS, '"h": 4', '"h": 4097', "the limit is 4096x4096"),
        ):
            self.assert_refused(script, {"s.json": text.replace(old, new)}, words)

    def test_a_picture_of_another_kind_is_offered(self):
        (self.folder / "art").mkdir()
        for name, file in ("sky", "sky.JPG"), ("logo", "logo.svg"), ("sea.jpeg", "sea.jpeg"):
            script = f'reftri art obj "o" sprite {{ tex "{name}" }}'
            advice = f'declare it: texture "{name}" "art/{file}"'
            self.assert_refused(script, {f"art/{file}": ""}, advice)


def export(tags, count, form=None, split=False, only=None, empty=(), layers=(None,), title="cat2", start=0):
    """The names and numbers of the frames that Aseprite puts in a sheet. `only` exports one tag, and
    `start` a range of frames."""
    frames = []
    items = [tag for tag in tags if only in (None, tag[0])] if split or only else [None]
    for item, layer in itertools.product(items, layers):
        chosen = range(item[1], item[2] + 1) if item else range(start, count)
        usual = "{title}" + " ({layer})" * bool(layer) + " #{tag}" * bool(item)
        usual += " {frame}" * (len(chosen) > 1) + ".aseprite"
        for index, frame in enumerate(chosen):
            around = [tag for tag in tags if tag[1] <= frame <= tag[2]]
            inner = item or min(around, key=lambda tag: tag[2] - tag[1], default=None)
            fields = {"title": title, "layer": layer, "tag": inner[0] if inner else ""}
            fields |= {"frame": index, "frame1": index + 1, "duration": 10 + 10 * frame}
            fields |= {"tagframe": frame - inner[1] if inner else index}
            if frame not in empty:
                frames.append(((form or usual).format(**fields), frame))
    return frames


def sheet(frames, tags, form=list, **meta):
    rows = [(name, {"frame": box(x, 0, 1, 1), "duration": 10 + 10 * x}) for name, x in frames]
    listed = [{"filename": name, **row} for name, row in rows] if form is list else form(rows)
    tags = [{"name": name, "from": first, "to": last} for name, first, last in tags]
    return json.dumps({"frames": listed, "meta": {"image": "s.png", "frameTags": tags, **meta}})


def sorted_hash(rows):
    return dict(sorted(rows, key=lambda row: row[0]))


PLAIN = [("idle", 0, 1), ("run", 2, 13), ("run 2", 14, 15)]
NESTED = [("attack", 1, 12), ("a", 2, 3), ("hit3", 3, 3), ("cat", 14, 15)]
FORMS = (
    None,
    "{tag}_{tagframe}",
    "{title}-{tag}-{frame}",
    "{frame}",
    "{frame1:03}_{title}",
    "{title} {tagframe}",
    "{frame}_{duration}",
    "{tag}",
)


class Exports(ArtTest):
    def setUp(self):
        super().setUp()
        write_png(self.folder / "s.png", [[color(x) for x in range(16)]])

    def play(self, *sheets):
        """For each sheet, the frames of its clips, with None for an empty one; and what was said."""
        script = "".join(f'flipbook "{i}" from "{i}.json"\n' for i in range(len(sheets)))
        bank, said = self.compile(script, {f"{i}.json": text for i, text in enumerate(sheets)})
        self.assertIsNotNone(bank, said)
        numbers = {stored([[color(x)]])[0][0]: x for x in range(16)} | {CLEAR: None}
        return [
            {name: [numbers[each.pixels[0][0]] for each in cels] for name, cels in book.items()}
            for book in bank.books.values()
        ], said

    @staticmethod
    def clips_of(tags, empty=()):
        spans = {name: range(first, last + 1) for name, first, last in tags}
        return {name: [None if x in empty else x for x in span] for name, span in spans.items()}

    def test_tags_play_their_frames_whether_or_not_they_are_split(self):
        cases = []
        for tags, form, split in itertools.product((PLAIN, NESTED), FORMS, (False, True)):
            frames = export(tags, 16, form, split)
            is_hash = len(dict(frames)) == len(frames)
            shapes = [list] + [dict] * is_hash + [sorted_hash] * (is_hash and form in FORMS[:4])
            cases += [(tags, form, split, shape, sheet(frames, tags, shape)) for shape in shapes]
        books, said = self.play(*(case[-1] for case in cases))
        self.assertEqual("", said)
        for case, book in zip(cases, books, strict=True):
            self.assertEqual(self.clips_of(case[0]), book, case[:-1])

    def test_the_export_of_one_tag_has_its_clip_and_those_inside_it(self):
        books, said = self.play(
            sheet(export(PLAIN, 16, only="run"), PLAIN),
            sheet(export(NESTED, 16, only="attack"), NESTED),
            sheet(export(NESTED, 16, only="hit3"), NESTED),
        )
        wanted = [self.clips_of(tags) for tags in (PLAIN[1:2], NESTED[:3], NESTED[2:3])]
        self.assertEqual((wanted, ""), (books, said))

    def test_frames_that_were_ignored_as_empty_show_nothing_and_get_a_warning(self):
        options = itertools.product((PLAIN, NESTED), FORMS[:3], (False, True), ({4}, {0, 5, 6, 15}))
        for tags, form, split, empty in options:
            with self.subTest(tags=tags, form=form, split=split, empty=empty):
                books, said = self.play(sheet(export(tags, 16, form, split, empty=empty), tags))
                self.assertEqual([self.clips_of(tags, empty)], books)
                self.assertIn('"Ignore Empty" or a range left out frames', said)
        books, said = self.play(sheet(export([], 3, empty={1}), []))
        self.assertEqual([{"all": [0, None, 2]}], books)

    def test_names_that_start_at_one_are_doubted_only_in_aseprites_own_form(self):
        tags = [("a", 1, 2)]
        books, said = self.play(sheet(export(tags, 5, empty={0}), tags))
        self.assertEqual([{"a": [1, 2]}], books)
        self.assertIn("the frames' names start at 1", said)

    def test_names_that_only_look_like_numbers_or_tags_keep_the_order_of_the_file(self):
        by_tags = [(f"bars {3 - x}", x, x) for x in range(4)]
        chance = [("cat2 1", 2, 3), ("7", 0, 0)]
        by_hand = [("hit 1", 0), ("fall 5", 1), ("up 9", 2)]
        books, said = self.play(
            sheet(export(by_tags, 4, "{tag}.aseprite"), by_tags, dict),
            sheet(export(chance, 12), chance, dict),
            sheet(by_hand, [("x", 1, 2)], dict),
        )
        wanted = [self.clips_of(by_tags), self.clips_of(chance), {"x": [1, 2]}]
        self.assertEqual((wanted, ""), (books, said))

    def test_the_cells_of_a_split_grid_have_no_offset(self):
        text = json.loads(sheet([("cat.aseprite", x) for x in range(3)], []))
        for x, frame in enumerate(text["frames"]):
            frame |= {"spriteSourceSize": box(x, 0, 1, 1), "sourceSize": {"w": 1, "h": 1}}
        cels = self.bank(BOOK, {"s.json": json.dumps(text)}).books["b"]["all"]
        self.assertEqual([(0, 0)] * 3, [each.offset for each in cels])
        text["meta"]["frameTags"] = [{"name": "a", "from": 0, "to": 0}]
        self.assert_refused(BOOK, {"s.json": json.dumps(text)}, '"Split Grid"')

    def test_what_cannot_be_played_gets_its_cause(self):
        tags, layers = [("a", 0, 0), ("b", 1, 2)], ("body", "hat")
        listed = [{"name": name} for name in layers]
        two_sprites = export(tags, 3) + export(tags, 4, title="dog")
        usual = sheet(export(tags, 3), tags, app="https://www.aseprite.org/")
        for text, words in (
            (sheet(export(tags, 3, layers=layers), tags), '"Split Layers"'),
            (sheet(export(tags, 3, layers=layers, split=True), tags), '"Split Layers"'),
            (sheet(export(tags, 3, "{layer}_{frame}", layers=layers), tags, layers=listed), "Layers"),
            (sheet(two_sprites, tags + tags), "several sprites"),
            (sheet(export(tags, 3, empty={2}), tags), '"Ignore Empty"'),
            (sheet(export(tags, 2), tags), "only some frames are chosen"),
            (usual.replace('"x": 1, "y": 0, "w": 1', '"x": 0, "y": 0, "w": 2'), "size is too small"),
            (usual.replace('"to": 2', '"to": 2, "data": "one\ntwo"'), "user data of a tag"),
            (usual.replace('"to": 2', '"to": 2, "data": "one\r\ntwo"'), "has a line break"),
        ):
            with self.subTest(words):
                self.assert_refused(BOOK, {"s.json": text}, words)

    def test_names_that_fit_no_account_get_a_warning(self):
        tags = [("a", 0, 0), ("b", 1, 2)]
        for text, words in (
            (sheet(export(tags, 3, "{layer}{frame}", layers="xy"), tags), "do not fit the tags"),
            (sheet(export([], 3, layers="xy"), []), '"Split Layers"'),
        ):
            self.assertIn(words, self.play(text)[1])

    def test_a_range_that_starts_late_is_seen_if_the_names_have_tags(self):
        tags = [("idle", 1, 3), ("run", 4, 5)]
        forms = "{tag}_{tagframe}", "{tag}{frame}", "{title} #{tag} {tagframe}.aseprite", "{tag}.png"
        for form, start in itertools.product(forms, range(1, 5)):
            with self.subTest(form=form, start=start):
                text = sheet(export(tags, 12, form, start=start), tags)
                said = self.compile(BOOK, {"s.json": text})[1]
                if said:
                    self.assertIn("export all frames", said)
                else:
                    self.assertEqual([self.clips_of(tags)], self.play(text)[0])

    def test_any_export_plays_rightly_or_says_something(self):
        for seed in seeds(25):
            dice = random.Random(seed)
            count = dice.randint(1, 14)
            names = dice.sample(["idle", "run", "run 2", "cat", "hit3", "a", "7", "up_left", "up"], 4)
            spans = (sorted(dice.choices(range(count), k=2)) for _ in range(dice.randint(1, 4)))
            spans = sorted(spans, key=lambda span: (span[0], -span[1]))
            tags = [(name, *span) for name, span in zip(names, spans)]
            form = dice.choice((None, None, None, *FORMS[:4]))
            empty = set(dice.choices(range(count), k=dice.choice((0, 0, 1, 3))))
            layers = dice.choice(([None], [None], [None], ["x"], ["x", "y"])) if not form else [None]
            only = dice.choice((None, None, None, dice.choice(tags)[0]))
            frames = export(tags, count, form, dice.random() < 0.4, only, empty, layers)
            shape = dice.choice((list, dict, sorted_hash)) if len(dict(frames)) == len(frames) else list
            bank, said = self.compile(BOOK, {"s.json": sheet(frames, tags, shape)})
            if said:
                continue
            wanted = self.clips_of(tags)
            for name, cels in bank.books["b"].items():
                shown = [each.pixels[0][0][0] - 1 for each in cels]
                with self.subTest(seed=seed, tags=tags, frames=frames):
                    self.assertEqual((wanted[name], 1), (shown, len(layers)))
