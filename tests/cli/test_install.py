"""Installing, from the tree, the package, a clone and the tarball; and using what was installed."""

import os
import shlex
import shutil
import tempfile
import time
from pathlib import Path

from harness import BUILD, MORF, ROOT
from pictures import read_png
from user import GREEN, UserTest, write_tile

QUICKLY = ("-j2", "CFLAGS=-O0")
PROJECT = """cmake_minimum_required(VERSION 3.20)
project(game C)
find_package(morf 0.1 REQUIRED)
add_library(screens STATIC)
morf_add_script(screens hello/hello.morf)
morf_add_script(screens slide.morf NAME banked COLORS 16 DENSITY 2 ENCODING UTF-8 BANK)
if(NOT CMAKE_CROSSCOMPILING)
    add_executable(hello hello/main.c)
    target_link_libraries(hello screens)
endif()
"""
CORTEX_M = (
    "-DCMAKE_SYSTEM_NAME=Generic",
    "-DCMAKE_C_COMPILER=arm-none-eabi-gcc",
    "-DCMAKE_C_FLAGS=-mcpu=cortex-m4 -mthumb -ffreestanding",
    "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
)


class Install(UserTest):
    def setUp(self) -> None:
        super().setUp()
        self.away = Path(tempfile.mkdtemp(prefix="morf-install-"))
        self.addCleanup(shutil.rmtree, self.away)
        self.version = self.morf("--version").split()[1]

    def make(self, *words: str) -> None:
        """In this tree, whose command is built already and may be in use."""
        build = os.path.relpath(BUILD, ROOT)
        self.tool(
            "make",
            f"BUILD={build}",
            "-o",
            f"{build}/morf",
            "-o",
            f"{build}/libmorf.a",
            *words,
            cwd=ROOT,
        )

    def install(self) -> Path:
        prefix = self.away / "my tools"
        self.make("install", f"PREFIX={prefix}")
        return prefix

    def assert_works(self, prefix: Path) -> None:
        options = {"cwd": self.away, "env": {"PATH": f"{prefix}/bin:{os.environ['PATH']}"}}
        self.tool("sh", "-c", "morf init hello", **options)
        self.assertIn(
            "ok 2 - ", self.tool("make", "-C", "hello", "test", "run", "CFLAGS=", **options)
        )
        self.tool("sh", "-c", "morf render hello/hello.morf --play open -o hello.png", **options)
        self.assertEqual((255, 208, 64), read_png(self.away / "hello.png")[100][70])

    def test_destdir_and_uninstall(self) -> None:
        stage = self.folder / "it's $a #1"
        self.write(f"{stage.name}/opt/m/bin/other", "stays")
        self.make("install", f"DESTDIR={stage}", "PREFIX=/opt/m")
        files = self.snapshot(f"{stage.name}/opt/m")
        for name in ("bin/morf", "lib/libmorf.a", "include/morf/morf.h", "share/man/man1/morf.1"):
            self.assertTrue(files[name], name)
        self.assertIn(b"prefix=/opt/m\n", files["lib/pkgconfig/morf.pc"] or b"")
        self.make("uninstall", f"DESTDIR={stage}", "PREFIX=/opt/m")
        self.assertEqual([b"stays"], [data for data in self.snapshot(stage.name).values() if data])
        self.assertFalse((stage / "opt/m/include/morf").exists())

    def test_pkg_config(self) -> None:
        environment = {"PKG_CONFIG_PATH": str(self.install() / "lib/pkgconfig")}
        flags = shlex.split(self.tool("pkg-config", "--cflags", "--libs", "morf", env=environment))
        self.morf("init", "hello")
        self.morf("compile", "hello/hello.morf", "-o", "hello")
        self.tool("cc", "hello/main.c", "hello/hello.c", *flags, "-o", "game")
        self.assertIn("42 frames", self.tool("./game"))

    def test_cmake(self) -> None:
        self.write("CMakeLists.txt", PROJECT)
        self.morf("init", "hello")
        found = f"-DCMAKE_PREFIX_PATH={self.install()}"
        self.tool("cmake", "-B", "host build", found)
        self.tool("cmake", "--build", "host build", "-j2")
        self.assertIn("42 frames", self.tool("host build/hello"))
        self.tool("cmake", "-B", "arm build", "-GNinja", found, *CORTEX_M)
        self.assertIn("--density 2", (self.folder / "arm build/build.ninja").read_text())
        self.tool("cmake", "--build", "arm build", "-j2", "--target", "screens", "morf_runtime")
        for library in ("screens", "morf_runtime"):
            self.assertIn("ARM", self.tool("readelf", "-h", f"arm build/lib{library}.a"))
        self.assertIn("no work to do", self.tool("ninja", "-C", "arm build", "screens"))

        write_tile(self.folder / "dot.png", GREEN)
        os.utime(self.folder / "dot.png", (time.time() + 2,) * 2)
        for build in ("host build", "arm build"):
            bank = self.folder / build / "screens_morf/banked.bank"
            before = bank.read_bytes()
            self.tool("cmake", "--build", build, "--target", "screens")
            self.assertNotEqual(before, bank.read_bytes())

    def test_a_firmware_project(self) -> None:
        self.morf("init", "--firmware", "my lamp")
        self.tool("cmake", "-GNinja", "-S", "my lamp", "-B", "out")
        said = self.finish(self.start("cmake", "--build", "out", "--target", "run", "check"))
        self.assertIn("lamp: 075%", "".join(said))
        self.assertIn("ok 2 - ", said[0])
        self.assertNotIn("warning", said[0])
        pixels = (self.folder / "out/screen.ppm").read_bytes()[-3 * 320 * 240 :]
        self.assertEqual(b"\xf8\xd0\x40", pixels[3 * (320 * 100 + 70) :][:3])

    def test_man_page_and_scripts_are_well_formed(self) -> None:
        scripts = ROOT / "gen/install"
        self.assertEqual(
            ("", ""), self.finish(self.start("groff", "-man", "-ww", "-z", scripts / "morf.1.in"))
        )
        self.tool("shellcheck", *scripts.glob("*.sh"), ROOT / ".ci/run")
        self.tool("shellcheck", "--shell=bash", scripts / "completion.bash")

    def test_bash_completion(self) -> None:
        ask = (
            '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
            '_morf "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"'
        )
        for line, offer in {
            "r": "runtime render",
            "compile --c": "--check --colors",
            "check s": "slide.morf",
            "check d": "",
            "check --colors 2": "256",
            "render -o d": "dot.png",
            "compile -o t": "tmp",
        }.items():
            answer = self.tool(
                "bash", "-c", ask, ROOT / "gen/install/completion.bash", MORF, *line.split()
            )
            self.assertEqual(offer, answer.strip(), line)

    def test_zsh_completion(self) -> None:
        ask = '_describe() { print -l -- ${(P)2} }; words=("$@"); CURRENT=$#; f() { . $script }; script=$0; f'
        for line, offer in {
            "r": "compile:write a script as C\n",
            "test --": "--update:rewrite the",
        }.items():
            self.assertIn(
                offer,
                self.tool(
                    "zsh", "-fc", ask, ROOT / "gen/install/completion.zsh", MORF, *line.split()
                ),
            )

    def test_from_the_package(self) -> None:
        self.make("deb")
        (package,) = BUILD.glob(f"morf_{self.version}_*.deb")
        self.assertIn("libpng", self.tool("dpkg-deb", "--field", package, "Depends"))
        # Into a root of its own, whose database knows the packages of this machine.
        root = self.away / "root"
        database = root / "var/lib/dpkg"
        for folder in ("info", "updates"):
            (database / folder).mkdir(parents=True)
        shutil.copy("/var/lib/dpkg/status", database)
        dpkg = (
            "dpkg",
            f"--root={root}",
            "--force-not-root",
            "--force-bad-path",
            "--no-triggers",
            f"--log={self.away}/log",
        )
        self.tool(*dpkg, "--install", package)
        self.assert_works(root / "usr")
        self.tool(*dpkg, "--remove", "morf")
        self.assertFalse((root / "usr/bin/morf").exists())

    def test_from_the_tarball_of_a_clone_without_sdl(self) -> None:
        if not (ROOT / ".git").exists():
            self.skipTest("this tree is not a git repository")
        clone = self.away / "clone"
        self.tool("git", "clone", "--quiet", ROOT.as_uri(), clone)
        self.tool("make", "dist", cwd=clone)
        self.tool("tar", "xf", clone / f"build/morf-{self.version}.tar.gz", cwd=self.away)
        tree = (self.away / f"morf-{self.version}").rename(self.away / "it's my #1")
        self.tool("make", *QUICKLY, "PLAY=no", "install", f"PREFIX={self.away}/prefix", cwd=tree)
        self.tool("make", *QUICKLY, "PLAY=no", "windfall", "game-is-fresh", cwd=tree)
        self.assertTrue((tree / "build/examples/game/program/windfall").exists())
        shutil.rmtree(tree)
        self.assert_works(self.away / "prefix")
        process = self.start(self.away / "prefix/bin/morf", "play", "slide.morf")
        self.assertIn("built without SDL2", self.finish(process, 1)[1])
