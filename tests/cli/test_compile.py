"""What `compile`, `runtime` and `init` write, and what they leave alone."""

import fcntl
import os
import resource
import shutil
import signal
import time

from harness import MORF, ROOT, RUNTIME
from user import GREEN, RED, SLIDE, UserTest, write_tile

COMPILE = ("compile", "slide.morf", "-o", "out")
ODD_NAMES = [
    "a b",
    "it's",
    'say "hi"',
    "$HOME",
    "$(x)",
    "#1",
    "-dash",
    "50%",
    "a:b",
    "k=v",
    "[x]*",
    "a|b",
    "a&b",
    "`id`",
    "é無",
]


class Files(UserTest):
    def times(self) -> list[int]:
        return [path.stat().st_mtime_ns for path in sorted((self.folder / "out").iterdir())]

    def test_names_and_folders(self) -> None:
        self.morf("compile", "slide.morf", "-o", "new/deep/", "--name", "hud", "--bank")
        self.assertEqual({"hud.c", "hud.h", "hud.bank"}, set(self.snapshot("new/deep")))

    def test_same_bytes_from_any_folder_and_locale(self) -> None:
        self.morf(*COMPILE)
        self.morf(
            "compile",
            self.folder / "slide.morf",
            "-o",
            self.folder / "again",
            cwd="/",
            env={"LC_ALL": "C.UTF-8", "TZ": "Asia/Tokyo"},
        )
        self.assertEqual(self.snapshot("out"), self.snapshot("again"))

    def test_unchanged_files_keep_their_times(self) -> None:
        self.morf(*COMPILE)
        before = self.times()
        self.morf(*COMPILE)
        self.assertEqual(before, self.times())

    def test_check(self) -> None:
        self.refused("out/slide.c", *COMPILE, "--check")
        self.assertFalse((self.folder / "out").exists())
        self.morf(*COMPILE, "--bank")
        header = self.folder / "out/slide.h"
        header.write_bytes(header.read_bytes().replace(b"\n", b"\r\n"))
        self.morf(*COMPILE, "--bank", "--check")
        write_tile(self.folder / "dot.png", GREEN)
        before = self.snapshot()
        self.refused('"out/slide.bank" is stale', *COMPILE, "--bank", "--check", "--depfile", "d")
        self.assertEqual(before, self.snapshot())

    def test_a_failed_run_changes_nothing(self) -> None:
        self.morf(*COMPILE)
        self.write("slide.morf", SLIDE.replace("60", "61"))
        self.write("mine/slide.c", "int main(void) { return 0; }\n")
        self.write("bad.morf", "obj")
        before = self.snapshot()
        for message, *words in (
            ("error", "compile", "bad.morf", "-o", "out", "--name", "slide"),
            ("morf did not generate", "compile", "slide.morf", "-o", "mine"),
            ("Not a directory", "compile", "slide.morf", "-o", "dot.png"),
            ("it is the script", *COMPILE, "--depfile", "slide.morf"),
            ("it is the script", "render", "slide.morf", "-o", "dot.png"),
            ("Is a directory", *COMPILE, "--depfile", "mine"),
            ("two of the files", *COMPILE, "--depfile", "out/slide.c"),
            ("two of the files", "compile", "slide.morf", "-o", "a", "--depfile", "./a/slide.c"),
            ("Is a directory", "compile", "slide.morf", "-o", "a", "--depfile", "a"),
            ("Is a directory", *COMPILE, "--depfile", "deps/"),
            ("No space left", *COMPILE, "--depfile", "/dev/full"),
        ):
            with self.subTest(words):
                self.refused(message, *words)
                self.assertEqual(before, self.snapshot())

    def test_links_and_modes_stay(self) -> None:
        self.morf(*COMPILE)
        link, real = self.folder / "out/slide.c", self.folder / "real.c"
        link.rename(real)
        link.symlink_to("../real.c")
        real.chmod(0o640)
        self.write("slide.morf", SLIDE.replace("60", "61"))
        self.morf(*COMPILE)
        self.morf(*COMPILE, "--check")
        self.assertEqual((True, 0o640), (link.is_symlink(), real.stat().st_mode & 0o777))

    def test_a_full_disk_leaves_all_as_it_was(self) -> None:
        def limit_files() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        self.morf(*COMPILE)
        self.write("slide.morf", SLIDE.replace("60", "61"))
        before = self.snapshot()
        for words in (COMPILE, ("runtime", "-o", "a/b"), ("init", "c"), ("trace", "slide.morf")):
            with self.subTest(words):
                # A build for coverage has counts of its own to write.
                process = self.start(
                    MORF, *words, preexec_fn=limit_files, env={"GCOV_PREFIX": "/dev/null"}
                )
                self.assertIn("File too large", self.finish(process, 1)[1])
                self.assertEqual(before, self.snapshot())

    def test_an_interrupt_leaves_all_as_it_was(self) -> None:
        self.morf(*COMPILE)
        self.write("slide.morf", SLIDE.replace("60", "61"))
        before = self.snapshot()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):

            def signal_on_first_new_file(number: int = number) -> None:
                signal.signal(number, signal.SIG_DFL)
                folder = os.open(self.folder / "out", os.O_RDONLY)
                os.set_inheritable(folder, True)
                fcntl.fcntl(folder, fcntl.F_SETSIG, number)
                fcntl.fcntl(folder, fcntl.F_NOTIFY, fcntl.DN_CREATE)

            self.morf(
                *COMPILE, status=-number, preexec_fn=signal_on_first_new_file, close_fds=False
            )
            self.assertEqual(before, self.snapshot())

    def test_many_runs_at_once(self) -> None:
        lines = [
            ("compile", "slide.morf", "-o", "both/in"),
            ("runtime", "-o", "both/in"),
            ("render", "slide.morf", "-o", "both/in/a.png"),
        ]
        for process in [self.start(MORF, *line) for line in lines * 4]:
            self.finish(process)
        together = self.snapshot("both")
        shutil.rmtree(self.folder / "both")
        for line in lines:
            self.morf(*line)
        self.assertEqual(self.snapshot("both"), together)

    def test_runtime(self) -> None:
        self.morf("runtime", "-o", "out")
        sources = {path.name: path.read_bytes() for path in RUNTIME.glob("*.[ch]")}
        self.assertEqual(sources, self.snapshot("out"))
        self.morf("runtime", "-o", "out", "--check")
        self.write("out/morf.h", "")
        self.refused('"out/morf.h" is stale', "runtime", "-o", "out", "--check")

    def test_a_port_is_written_only_when_asked_for(self) -> None:
        self.morf("runtime", "-o", "plain")
        self.morf("runtime", "-o", "out", "--with", "sdl2", "--with=sdl2")
        port = {path.name: path.read_bytes() for path in (ROOT / "runtime/ports/sdl2").iterdir()}
        self.assertEqual(self.snapshot("plain") | port, self.snapshot("out"))
        self.morf("runtime", "-o", "out", "--with", "sdl2", "--check")
        self.refused("morf_sdl.h", "runtime", "-o", "plain", "--with", "sdl2", "--check")
        _, errors = self.finish(self.start(MORF, "runtime", "-o", "out"))
        self.assertIn('morf_sdl.h" is not kept up to date without `--with sdl2`', errors)
        self.refused('sdl2', "runtime", "-o", "other", "--with", "sdl", status=2)

    def test_an_earlier_runtime_goes_and_other_files_stay(self) -> None:
        self.morf("runtime", "-o", "out")
        for name in ("morf_gif.c", "morf_scene.h", "morf_port.c", "mine.c"):
            self.write(f"out/{name}", "old")
        self.refused("morf_gif.c\" is left from an earlier", "runtime", "-o", "out", "--check")
        _, errors = self.finish(self.start(MORF, "runtime", "-o", "out"))
        self.assertEqual(["out/morf_port.c"], errors.split('"')[1::2])
        left = {name for name, text in self.snapshot("out").items() if text == b"old"}
        self.assertEqual({"morf_port.c", "mine.c"}, left)
        self.morf("runtime", "-o", "out", "--check")

    def test_a_name_that_hides_a_system_header(self) -> None:
        for name in ("time", "Signal", "math", "unistd", "alloca", "windows", "menu", "timer", "io x"):
            _, errors = self.finish(self.start(MORF, *COMPILE, "--name", name))
            self.assertEqual(name not in ("menu", "timer", "io x"), f"{name}.h can hide" in errors)


class Depfiles(UserTest):
    def test_ninja_follows_every_input_in_any_folder(self) -> None:
        for_both = ("a b", "$HOME", "#1", "a:b", "Game [v2]", "(x)", "é無")
        cases = [(name, "make") for name in for_both]
        for name, tool in cases + [(name, "ninja") for name in (*for_both, "k=v", "50%")]:
            with self.subTest(name=name, tool=tool):
                self.write(f"{name}/main.morf", SLIDE)
                art = self.folder / name / "dot.png"
                write_tile(art, RED)
                path = name.replace("$", "$$").replace(" ", "$ ").replace(":", "$:")
                outputs = f"{path}/main.c" + f" {path}/main.h" * (tool == "make")
                words = f"compile $in -o '{path}' --depfile d --depfile-for {tool}"
                rule = f"rule morf\n  command = '{MORF}' {words}\n  depfile = d\n"
                self.write("build.ninja", f"{rule}build {outputs}: morf {path}/main.morf\n")
                self.tool("ninja")
                self.assertIn("no work to do", self.tool("ninja"))
                os.utime(art, (time.time() + 100,) * 2)
                self.assertIn("[1/1]", self.tool("ninja", "-n"))

    def test_wildcards_that_match_another_file_are_escaped(self) -> None:
        for folder in ("[ab]", "a"):
            self.write(f"{folder}/main.morf", 'obj "a" sprite')
        self.morf("compile", "[ab]/main.morf", "-o", "out", "--depfile", "d")
        self.write("Makefile", "include d\n%.c:\n\t@echo stale\n")
        for folder, stale in (("a", False), ("[ab]", True)):
            os.utime(self.folder / folder / "main.morf", (time.time() + 100,) * 2)
            self.assertEqual(stale, "stale" in self.tool("make", "-r"))

    def test_make_follows_every_input_in_any_folder(self) -> None:
        for name in ODD_NAMES:
            with self.subTest(name):
                script = self.write(f"{name}/main.morf", 'include "part one.morf"\n')
                part = self.write(f"{name}/part one.morf", SLIDE)
                art = self.folder / name / "dot.png"
                write_tile(art, RED)
                words = ("compile", f"{name}/main.morf", "-o", f"{name}/out", "--depfile", "d")
                self.morf(*words)
                self.write("Makefile", "include d\n%.c:\n\t@echo stale\n")
                # A goal with '%' is never the default, and one with '=' cannot be named.
                make = ("make", "-r", *([f"{name}/out/main.c"] if "%" in name else []))
                self.assertNotIn("stale", self.tool(*make))
                for path in (script, part, art):
                    os.utime(path, (time.time() + 100,) * 2)
                    self.assertIn("stale", self.tool(*make), path)
                    os.utime(path, (1, 1))
                art.unlink()
                self.assertIn("stale", self.tool(*make))

    def test_make_comes_to_rest_after_a_save_that_changes_no_output(self) -> None:
        self.write(
            "Makefile",
            f"out/slide.c out/slide.h &:\n\t'{MORF}' {' '.join(COMPILE)} --depfile d\n-include d\n",
        )
        self.tool("make")
        for output in (self.folder / "out").iterdir():
            os.utime(output, (1, 1))
        self.tool("make", "-q", status=1)
        self.tool("make")
        self.tool("make", "-q", "out/slide.c", "out/slide.h")

    def test_its_text(self) -> None:
        self.write("my ui/a.morf", SLIDE)
        write_tile(self.folder / "my ui/dot.png", RED)
        self.morf("compile", "my ui/a.morf", "-o", "$#", "--bank", "--depfile", "d")
        rule = b"$$\\#/a.c $$\\#/a.h $$\\#/a.bank: \\\n  my\\ ui/a.morf \\\n  my\\ ui/dot.png\n"
        self.assertEqual(rule + b"\nmy\\ ui/a.morf:\n\nmy\\ ui/dot.png:\n", self.snapshot()["d"])

    def test_a_path_that_make_cannot_read_is_refused(self) -> None:
        self.refused(
            "a depfile cannot name", "compile", "slide.morf", "-o", "a\nb", "--depfile", "d"
        )
        self.assertFalse((self.folder / "a\nb").exists())
        for name in ("~root", "slide (2)", "slide "):
            self.write(name, SLIDE)
            options = "--name", "it", "-o", "out", "--depfile", "d"
            self.refused("a depfile cannot name", "compile", name, *options)


class OddPaths(UserTest):
    def test_script_output_and_temporary_folder(self) -> None:
        self.morf("render", "slide.morf", "-o", "plain.png")
        self.temporary = self.folder / " ".join(ODD_NAMES)
        self.temporary.mkdir()
        for name in ("-o it's $a #1", '--"b"'):
            self.write(f"{name}.morf", SLIDE)
            self.morf(
                "render",
                "-o",
                f"{name}.png",
                "--",
                f"{name}.morf",
                env={"TMPDIR": str(self.temporary)},
            )
            files = self.snapshot()
            self.assertEqual(files["plain.png"], files[f"{name}.png"])

    def test_a_script_with_an_odd_name_gives_c_that_compiles(self) -> None:
        for name in ("-dash", "a b", "it's", "$x #1"):
            with self.subTest(name):
                self.assert_compiles_cleanly(self.write(f"{name}.morf", SLIDE))


class Init(UserTest):
    def test_the_project_builds_runs_and_passes_its_tests(self) -> None:
        program = self.folder / "it's $a #1/morf"
        program.parent.mkdir()
        shutil.copy(MORF, program)
        self.assertIn("cd 'my game'", self.tool(program, "init", "my game"))
        output = self.tool(
            "make", "-j2", "-C", "my game", "run", "test", "CFLAGS=-Wall -Wextra -Werror"
        )
        self.assertIn("ok 2 - ", output)
        self.assertIn("opened in 42 frames", output)
        self.morf("render", "my game/hello.morf", "--play", "open", "-o", "hello.png")
        self.tool("compare", "-metric", "AE", "my game/build/hello.ppm", "hello.png", "null:")
        self.tool("make", "-C", "my game", "-q")

    def test_it_replaces_nothing(self) -> None:
        self.write("old/main.c", "mine")
        self.refused('"old/main.c" exists already', "init", "old")
        self.assertEqual({"main.c": b"mine"}, self.snapshot("old"))
        self.write("repository/.gitignore", "mine")
        self.morf("init", "repository")
        self.assertEqual(b"mine", self.snapshot("repository")[".gitignore"])
