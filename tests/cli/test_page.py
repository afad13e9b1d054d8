"""`morf render -o page.html`, in a real browser."""

import base64

from browser import Browser
from pictures import read_png
from user import UserTest

ODD_NAME = "</script><!--<img src=x onerror=alert(1)> $script é"
SCRIPT = f"""screen 96 64
font "ui" "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf" size 12
input "level" range 0 10 endinput
obj "card" rect {{
    at (8, 8)  size 80 48  radius 12  fill linear (0, 0) (80, 48) 0 "#149" 1 "#3eb"
    on tap  input "level" by 1  signal "{ODD_NAME}"  endon
    obj "label" text chars 8 {{ dock 0.5 0.5  anchor 0.5 0.5 }}
    obj "bar" rect {{
        height 4  fill "#fff"  mode full  width 80  endmode  follow "level"  0 rest  10 full
    }}
}}
obj "dot" sprite expose motion {{ tex "dot"  mode far  at (90, 58)  endmode }}
obj "lamp" ellipse {{ size 6 6  fill "#f00"  mode green  fill "#0f0"  endmode }}
action "{ODD_NAME}"  track "lamp"  morf 30 green  trend  actend
action "fly" loaded  track "dot"  morf 30 far  trend  actend
test "t"  set "label" text "Hello"  tap "card"  wait 10  endtest
test "all"
    set "label" text "Hello"  input "level" 4  key next  play "{ODD_NAME}"  perform "fly"  wait 30
endtest
"""
RIGHT, PAGE_DOWN, ENTER = "\ue014", "\ue00f", "\ue007"


class Page(UserTest):
    def assert_shows(self, browser: Browser, test: str) -> None:
        browser.wait_for("wasm && !cues.length && !document.querySelector('[aria-pressed=true]')")
        address = browser.value("(show(), canvas.toDataURL())")
        (self.folder / "canvas.png").write_bytes(base64.b64decode(address.partition(",")[2]))
        self.morf("render", "ui.morf", "--test", test, "-o", "frame.png")
        self.assert_same_picture(*(read_png(self.folder / n) for n in ("frame.png", "canvas.png")))

    def test_it_draws_what_render_draws_and_takes_input(self) -> None:
        self.write("ui.morf", SCRIPT)
        self.morf("render", "ui.morf", "--test", "t", "-o", "ui.html")
        self.assertNotRegex((self.folder / "ui.html").read_text("utf-8"), r"https?:")
        browser = Browser()
        self.addCleanup(browser.close)
        browser.open(self.folder / "ui.html")
        self.assert_shows(browser, "t")
        self.assertEqual(ODD_NAME, browser.value("document.querySelector('#actions *').textContent"))
        self.assertIn(ODD_NAME, browser.value("document.getElementById('signals').textContent"))
        self.assertEqual(0, browser.value("document.images.length"))

        browser.click("canvas")
        browser.type("canvas", PAGE_DOWN + ENTER)
        browser.wait_for("document.querySelector('output').value === '3'")
        browser.type("input", RIGHT)
        for button in (1, 2):
            browser.click(f"#actions :nth-child({button})")
        browser.wait_for("!wasm.playing(0, 1) && !wasm.playing(1, 1)")
        self.assert_shows(browser, "all")

    def test_without_clang_it_says_what_to_install(self) -> None:
        for compiler in ("no-such-clang", "gcc"):
            self.environment["WASM_CC"] = compiler
            self.refused("apt install clang lld", "render", "slide.morf", "-o", "a.html")
        self.assertFalse((self.folder / "a.html").exists())
        self.refused("--panel", "render", "slide.morf", "--panel", "grey8", "-o", "a.html", status=2)
