"""The CMake package, in odd folders and with the CPU set in each of the usual ways."""

import os
import shutil
import time

from harness import MORF, ROOT
from user import GREEN, RED, SLIDE, UserTest, write_tile

HEAD = "cmake_minimum_required(VERSION 3.20)\nproject(game C)\n"
FIND = "find_package(morf REQUIRED)\n"
MAIN = """#include "hud.h"
int main(void) { static hud_layout l; hud_init(&l); hud_advance(&l, 1); return hud_busy(&l); }
"""
CROSS = (
    "-DCMAKE_SYSTEM_NAME=Generic",
    "-DCMAKE_C_COMPILER=arm-none-eabi-gcc",
    "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
    "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
)
# Each is a folder with the program NAME, for the CPU whose flag is -DCPU_NAME.
WAYS = {
    "options": "@ADD@ target_compile_options(NAME PRIVATE FLAG)",
    "property": "@ADD@ set_target_properties(NAME PROPERTIES COMPILE_FLAGS FLAG)",
    "definition": "@ADD@ target_compile_definitions(NAME PRIVATE FLAG)",
    "folder": "add_compile_options(FLAG)\n@ADD@",
    "variable": "@ADD@ set(CMAKE_C_FLAGS FLAG)",
    "interface": "@ADD@ add_library(cpu INTERFACE)\ntarget_link_libraries(NAME PRIVATE cpu)\n"
    "target_compile_options(cpu INTERFACE $<$<COMPILE_LANGUAGE:C>:FLAG>)",
    "library": "add_library(NAME STATIC)\nmorf_add_script(NAME ../hud.morf)\n"
    "target_compile_options(NAME PRIVATE FLAG)",
    "objects": "add_library(NAME OBJECT)\nmorf_add_script(NAME ../hud.morf)\n"
    "target_compile_options(NAME PRIVATE FLAG)",
    "linked": "add_executable(NAME ../main.c)\ntarget_link_libraries(NAME morf::runtime)\n"
    "set(CMAKE_C_FLAGS FLAG)",
    "outside": "add_executable(NAME ../main.c)\nset(CMAKE_C_FLAGS FLAG)",
}
ADD = "add_executable(NAME ../main.c)\nmorf_add_script(NAME ../hud.morf)\n"


class Package(UserTest):
    def setUp(self):
        super().setUp()
        self.package = self.folder / "tools [1]/lib/cmake/morf"
        self.package.mkdir(parents=True)
        shutil.copy(ROOT / "gen/install/morf-config.cmake", self.package)
        (self.folder / "tools [1]/bin").mkdir()
        shutil.copy(MORF, self.folder / "tools [1]/bin/morf")

    def project(self, folder, text, *options):
        self.write(f"{folder}/CMakeLists.txt", HEAD + text)
        self.write(f"{folder}/hud.morf", 'include "more.morf"')
        self.write(f"{folder}/more.morf", SLIDE)
        self.write(f"{folder}/main.c", MAIN)
        write_tile(self.folder / folder / "dot.png", RED)
        self.tool("cmake", "-S", folder, "-B", f"{folder}/b", f"-Dmorf_DIR={self.package}", *options)

    def test_an_edit_is_noticed_in_any_folder(self):
        text = FIND + "add_executable(game main.c)\nmorf_add_script(game hud.morf)\n"
        text += "get_target_property(steps game MANUALLY_ADDED_DEPENDENCIES)\n"
        text += "add_custom_target(scripts)\nadd_dependencies(scripts ${steps})\n"
        for generator in ("Unix Makefiles", "Ninja"):
            for name in ("label=linux", "Game [v2]", "50% (a, b) é", "it's R&D"):
                with self.subTest(generator=generator, name=name):
                    folder = f"{generator[0]}/{name}"
                    self.project(folder, text, f"-G{generator}")
                    build = ("cmake", "--build", f"{folder}/b", "--target", "scripts")
                    self.assertIn("Generating", self.tool(*build))
                    if (generator, name) != ("Ninja", "it's R&D"):
                        self.assertNotIn("Generating", self.tool(*build))
                    self.tool(*build)
                    part = self.write(f"{folder}/more.morf", 'obj "second" sprite')
                    os.utime(part, (time.time() + 2,) * 2)
                    self.tool(*build)
                    self.assertIn(b"SECOND", self.snapshot(f"{folder}/b/game_morf")["hud.h"])

    def test_the_runtime_gets_the_flags_of_its_target(self):
        for name, text in WAYS.items():
            text = text.replace("@ADD@", ADD).replace("NAME", name).replace("FLAG)", f"-DCPU_{name})")
            self.write(f"p/{name}/CMakeLists.txt", text.replace("FLAG>", f"-DCPU_{name}>"))
        folders = "".join(f"add_subdirectory({name})\n" for name in WAYS)
        self.project("p", FIND + folders + "morf_add_script(outside hud.morf)\n", *CROSS)
        lines = (self.folder / "p/b/compile_commands.json").read_text().splitlines()
        commands = [line for line in lines if '"command"' in line and "morf_core.c" in line]
        for name in WAYS:
            (own,) = [line for line in commands if f"/{name}.dir" in line or f"/{name}_morf" in line.split(" -o ")[1]]
            self.assertEqual((1, True), (own.count("-DCPU_"), f"-DCPU_{name} " in own), own)

    def test_firmware_holds_code_for_its_own_cpu_alone(self):
        self.project(
            "p",
            FIND + "add_executable(game main.c)\ntarget_link_libraries(game morf::runtime)\n"
            "morf_add_script(game hud.morf)\nset(cpu -mcpu=cortex-m4 -mthumb)\n"
            "target_compile_options(game PRIVATE ${cpu} -ffreestanding)\n"
            "target_link_options(game PRIVATE ${cpu} -nostdlib\n"
            "    LINKER:-e,main,--unresolved-symbols=ignore-all)\n"
            "target_compile_options(morf_runtime PRIVATE -ffreestanding)\n",
            *CROSS,
        )
        self.tool("cmake", "--build", "p/b", "-j2")
        symbols = self.tool("readelf", "-sW", "p/b/game")
        self.assertIn("morf__advance", symbols)
        self.assertNotIn(" $a\n", symbols)
        self.assertNotIn("morf_gs_write", symbols)

    def test_a_library_is_installed_and_imported(self):
        self.project(
            "a [b]",
            FIND + "add_library(screens STATIC)\nmorf_add_script(screens hud.morf)\n"
            "install(TARGETS screens EXPORT screens INCLUDES DESTINATION include)\n"
            "install(EXPORT screens DESTINATION lib)\n"
            "install(FILES ${CMAKE_CURRENT_BINARY_DIR}/screens_morf/hud.h TYPE INCLUDE)\n"
            "install(DIRECTORY ${morf_RUNTIME_DIR}/ TYPE INCLUDE FILES_MATCHING PATTERN *.h)\n",
            "-GNinja",
        )
        self.tool("cmake", "--build", "a [b]/b")
        before = self.snapshot("a [b]/b")["libscreens.a"]
        write_tile(self.folder / "a [b]/dot.png", GREEN)
        self.tool("cmake", "--build", "a [b]/b")
        self.assertNotEqual(before, self.snapshot("a [b]/b")["libscreens.a"])
        self.assertIn("no work to do", self.tool("cmake", "--build", "a [b]/b"))
        self.tool("cmake", "--install", "a [b]/b", "--prefix", "installed")
        shutil.rmtree(self.folder / "a [b]")

        use = "include(../installed/lib/screens.cmake)\n"
        use += "add_executable(game main.c)\ntarget_link_libraries(game screens)\n"
        self.project("user", use)
        self.tool("cmake", "--build", "user/b")
        self.tool("user/b/game")
        self.project("finder", FIND + use, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        commands = (self.folder / "finder/b/compile_commands.json").read_text()
        self.assertRegex(commands, r"-I\S*finder/b/morf_runtime .*main\.c")
