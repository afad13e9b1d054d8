"""The commands on Lottie files: archives, what is refused, damaged files, and odd names."""

import csv
import json
import zipfile

from design import (
    Json,
    animation,
    box,
    dot,
    eased,
    fill,
    going,
    group,
    item,
    layer,
    mask,
    precomp,
    properties,
    rect,
    shapes,
    solid,
    with_precomp,
)
from harness import MORF, ROOT
from pictures import read_png
from user import BLACK, RED, UserTest

SPINNER = animation(dot(nm="Arm", ks={"p": going([5, 20], [35, 20], **eased(0.4, 0, 0.2, 1))}))
SCRIPTED = {"k": 100, "x": "wiggle(1, 2)"}

REFUSED = {
    "text": layer(5),
    "an expression": dot(ks={"o": SCRIPTED}),
    "an effect": dot(ef=[{"ty": 29, "en": 1}]),
    "a layer style": dot(sy=[{"ty": 1}]),
    "a blend mode": shapes(group(rect(), fill(bm=3))),
    "3D": dot(ddd=1),
    "a luma matte": dot(tt=3),
    "a boolean merge": shapes(rect(), item("mm", {"mm": 3}), fill()),
    "an offset path": shapes(rect(), item("op"), fill()),
    "a pucker": shapes(rect(), item("pb"), fill()),
    "a zig zag": shapes(rect(), item("zz"), fill()),
    'a shape of the unknown type "xx"': shapes(item("xx")),
    "an external image": layer(2, refId="i"),
    "a mask expansion": dot(masksProperties=[mask("a", box(0, 0, 9, 9), x={"k": 2})]),
    "a mask feather": dot(masksProperties=[mask("a", box(0, 0, 9, 9), f={"k": [2, 2]})]),
    "a mask that lightens": dot(masksProperties=[mask("l", box(0, 0, 9, 9))]),
}


class Files(UserTest):
    def save(self, file: Json, name: str = "a.json") -> str:
        self.write(name, json.dumps(file))
        return name

    def said(self, *words: object, status: int = 0) -> str:
        return self.finish(self.start(MORF, *words), status)[1]

    def imported(self, name: str, *options: str) -> str:
        self.assertEqual("", self.said("import", name, "-o", "out.morf", "--name", "a", *options))
        return (self.folder / "out.morf").read_text(encoding="utf-8")

    def archive(self, members: dict[str, str | bytes]) -> str:
        with zipfile.ZipFile(self.folder / "a.lottie", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, contents in members.items():
                archive.writestr(name, contents)
        return "a.lottie"

    def test_import_writes_a_component_to_read(self) -> None:
        script = self.imported(self.save(SPINNER))
        self.assertIn('obj "Arm" rect {', script)
        self.assertIn("morf 300 at1 ease (0.4, 0, 0.2, 1)", script)
        self.write("user.morf", 'include "out.morf"  use "a" "it"')
        self.assertEqual("", self.said("check", "user.morf"))

    def test_a_file_stands_for_a_script_and_plays(self) -> None:
        self.morf("render", self.save(SPINNER), "-o", "end.png")
        picture = read_png(self.folder / "end.png")
        self.assertEqual((RED, BLACK), (picture[20][35][:3], picture[20][5][:3]))
        self.morf("compile", "a.json", "-o", "c", "--depfile", "c/a.d")
        self.assertIn("A_ACTION_LOOP", (self.folder / "c/a.h").read_text())
        self.assertIn("a.json", (self.folder / "c/a.d").read_text())

    def test_other_forms_give_the_same_script(self) -> None:
        script, text = self.imported(self.save(SPINNER)), json.dumps(SPINNER, indent=1)
        (self.folder / "B.JSON").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
        self.assertEqual(script, self.imported("B.JSON"))
        self.write("quoted.json", text.replace("35", '"35"'))
        self.assertEqual(script, self.imported("quoted.json"))
        manifest = json.dumps({"animations": [{"id": "one"}]})
        for folder in ("a", "animations"):
            members = {f"{folder}/other.json": "{}", f"{folder}/one.json": text}
            members["manifest.json"] = manifest
            self.assertEqual(script, self.imported(self.archive(members)))

    def test_an_archive_holds_its_images(self) -> None:
        asset = {"id": "i", "u": "/images/", "p": "dot.png"}
        self.archive(
            {
                "manifest.json": '{"animations": [{"id": "x"}]}',
                "animations/x.json": json.dumps(animation(layer(2, refId="i"), assets=[asset])),
                "images/dot.png": (self.folder / "dot.png").read_bytes(),
            }
        )
        script = self.imported("a.lottie")
        self.assertIn('texture "i" "data:image/png;base64,iVBOR', script)
        self.assertIn("size 4 4", script)
        self.assertEqual("", self.said("check", "a.lottie"))

    def test_what_cannot_be_drawn_is_named(self) -> None:
        self.write("strict.morf", 'component "a" from "a.json"  use "a" "it"')
        self.write("lenient.morf", 'component "a" from "a.json" lenient  use "a" "it"')
        assets = [{"id": "i", "w": 4, "h": 4, "p": "dot.png"}]
        for feature, culprit in REFUSED.items():
            with self.subTest(feature):
                self.save(animation(solid(), {**culprit, "nm": "Odd"}, assets=assets))
                words = f'the layer "Odd" of "a.json" has {feature}'
                first = self.said("check", "strict.morf", status=1).splitlines()[0]
                self.assertIn(f"strict.morf:1:20: error: {words}", first)
                self.assertIn(f"warning: {words}", self.said("check", "lenient.morf"))
                self.assertIn(f"warning: {words}", self.said("check", "a.json", "--lenient"))

    def test_what_is_switched_off_is_no_fault(self) -> None:
        hidden = [{**culprit, "hd": True} for culprit in REFUSED.values()]
        off = shapes(rect(), fill(), {**fill(opacity=SCRIPTED), "hd": True}, ef=[{"en": 0}])
        unused = [{"id": "c", "layers": [layer(5)]}]
        self.assertEqual("", self.said("check", self.save(animation(off, *hidden, assets=unused))))

    def test_a_hidden_parent_still_counts(self) -> None:
        parent = layer(3, {"r": SCRIPTED}, ind=1, hd=True, nm="Rig")
        name = self.save(animation(dot(parent=1), parent))
        self.refused('"Rig" of "a.json" has an expression', "check", name)

    def test_a_swap_of_no_colour_is_pointed_out(self) -> None:
        self.write("s.morf", f'component "a" from "{self.save(SPINNER)}" swap "#123" "#fff"')
        self.assertIn("this `swap` has no effect", self.said("check", "s.morf"))

    def test_endless_structures_are_errors(self) -> None:
        copies = item("rp", {"tr": properties(r=1)}, c=1000)
        doubling = [{"id": str(n), "layers": [precomp(str(n + 1))] * 2} for n in range(40)]
        doubling.append({"id": "40", "layers": [dot()]})
        deep = rect()
        for _ in range(100):
            deep = group(deep)
        for message, file in {
            "cycle of precomps": with_precomp(precomp("c"), precomp("c")),
            "parents in a cycle": animation(dot(ind=1, parent=2), dot(ind=2, parent=1)),
            "mattes in a cycle": animation(dot(ind=1, tt=1, tp=1)),
            "limit of 1,000 copies": animation(shapes(rect(), fill(), item("rp", c=1e9))),
            "multiplied out": animation(shapes(rect(), fill(), copies, copies, copies)),
            "are multiplied out": animation(precomp("0"), assets=doubling),
            "groups nested deeper": animation(shapes(deep)),
            "limit of 1,000 points": animation(shapes(item("sr", pt=1e9), fill())),
            "limit of one hour": animation(op=1e6),
            'lacks the precomp "c"': animation(precomp("c")),
        }.items():
            with self.subTest(message):
                self.refused(message, "check", self.save(file), "--lenient")

    def test_damaged_files_are_errors(self) -> None:
        text = json.dumps(SPINNER)
        for message, contents in {
            "is not valid JSON": text[:-20].encode(),
            "is in UTF-16": text.encode("utf-16"),
            "is not a Lottie animation": b'{"frames": []}',
            "has no size": json.dumps(animation(w=0)).encode(),
            "has no frame rate": json.dumps(animation(fr="x")).encode(),
            "has no out point": json.dumps(animation(op=-1)).encode(),
            'has "n/a" in place of a number': text.replace("35", '"n/a"').encode(),
            "is a damaged archive": b"PK\3\4 and no more",
        }.items():
            with self.subTest(message):
                (self.folder / "a.json").write_bytes(contents)
                self.refused(f'"a.json" {message}', "import", "a.json", "-o", "out.morf")
        self.refused("no manifest.json", "check", self.archive({"x": ""}))
        self.refused("lacks the animation", "check", self.archive({"manifest.json": "{}"}))
        bomb = self.archive({"manifest.json": bytes(33 << 20)})
        self.refused("larger than the limit of 32 MiB", "check", bomb)
        self.assertFalse((self.folder / "out.morf").exists())

    def test_names_stay_text(self) -> None:
        names = ['a" } obj "b', "*/ #error\n??/", "${index}", "\\", "", "a.b[0]", "frame"]
        names += ["é", "e\u0301"]
        layers = [dot(nm=name, ks={"o": going(0, 100)}) for name in names]
        markers = [{"cm": name, "tm": 0, "dr": 1} for name in names]
        script = self.imported(self.save(animation(*layers, markers=markers)))
        for name in ("a' } obj 'b", "*/ #error ??/", "$ {index}", "\\", "frame", "é (2)"):
            self.assertIn(f'obj "{name}" rect', script)
        user = self.write("s.morf", 'component "a" from "a.json"  use "a" "it" count 2')
        self.assertEqual("", self.said("check", user))
        self.assert_compiles_cleanly(user, level="-O0")

    def test_other_peoples_files(self) -> None:
        folder = ROOT / "../shared/data/lottie"
        if not folder.exists():
            self.skipTest("../shared/data is not there")
        for file in sorted(folder.glob("*.json")):
            self.assertEqual("", self.said("check", file))
        with open(folder / "refused/cases.tsv", encoding="utf-8") as cases:
            for row in csv.DictReader(cases, delimiter="\t"):
                file = folder / f"refused/{row['name']}.json"
                first = self.said("check", file, status=1).splitlines()[0]
                self.assertRegex(first, f'the layer "({row["layer"]})"')
                self.said("check", file, "--lenient")
