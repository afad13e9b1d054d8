"""What `morf runtime --with` writes for the SDKs, under stand-ins for their CMake functions."""

from harness import MORF, ROOT
from user import UserTest

HEAD = f"""cmake_minimum_required(VERSION 3.20)
project(app C)
include_directories("{ROOT}/tests/ports/sdk")
add_library(app STATIC main.c)
"""
ZEPHYR = """
macro(zephyr_include_directories folder)
    target_include_directories(app PRIVATE "${folder}")
endmacro()
macro(zephyr_library_named name)
endmacro()
macro(zephyr_library_sources)
    file(WRITE "${CMAKE_BINARY_DIR}/sources" "${ARGN}")
endmacro()
add_subdirectory("the module [1]/zephyr")
"""
ESP_IDF = """
macro(idf_component_register)
    cmake_parse_arguments(arg "" "" "SRC_DIRS;INCLUDE_DIRS;REQUIRES;PRIV_REQUIRES" ${ARGN})
    target_include_directories(app PRIVATE ${arg_INCLUDE_DIRS})
endmacro()
macro(idf_component_optional_requires)
endmacro()
include(component/project_include.cmake)
add_subdirectory(component)
"""


class Ports(UserTest):
    def build(self, sdk: str, header: str, *options: str) -> None:
        self.write("main.c", f'#include "{header}"\n#include "hud.h"\nhud_layout hud;\n')
        self.write("CMakeLists.txt", HEAD + sdk + "morf_add_script(app slide.morf NAME hud)\n")
        path = {"PATH": f"{MORF.parent}:{self.environment['PATH']}"}
        self.tool("cmake", "-GNinja", "-B", "build", *options, env=path)
        self.tool("cmake", "--build", "build")
        self.assertIn("T hud_refresh__with", self.tool("nm", "build/libapp.a"))

    def zephyr_sources(self, header: str, *options: str) -> set[str]:
        self.build(ZEPHYR, header, "-DCONFIG_MORF=y", *options)
        paths = (self.folder / "build/sources").read_text().split(";")
        return {path.rpartition("/")[2] for path in paths}

    def test_the_zephyr_module_builds_what_is_configured(self) -> None:
        self.morf("runtime", "-o", "the module [1]", "--with", "zephyr", "--with", "lvgl")
        runtime = {path.name for path in ROOT.glob("runtime/*/*.c")}
        widget = {path.name for path in ROOT.glob("runtime/ports/lvgl/*.c")}
        self.assertEqual(runtime, self.zephyr_sources("morf.h"))
        self.assertEqual(
            runtime | widget | {"morf_zephyr.c"},
            self.zephyr_sources("morf_zephyr.h", "-DCONFIG_DISPLAY=y", "-DCONFIG_LVGL=y"),
        )

    def test_the_esp_idf_component_adds_a_script(self) -> None:
        self.morf("runtime", "-o", "component", "--with", "esp-idf")
        self.build(ESP_IDF, "morf_esp.h")

    def test_only_its_own_build_files_are_replaced(self) -> None:
        ports = [f"--with={path.name}" for path in (ROOT / "runtime/ports").iterdir()]
        self.morf("runtime", "-o", "out", *ports)
        written = self.snapshot("out")
        for name, contents in written.items():
            if contents:
                (self.folder / "out" / name).write_bytes(contents + b"of an earlier release\n")
        self.morf("runtime", "-o", "out", *ports)
        self.assertEqual(written, self.snapshot("out"))

        self.write("mine/CMakeLists.txt", "project(mine)\n")
        self.refused("morf did not generate", "runtime", "-o", "mine", "--with", "esp-idf")
        self.assertEqual({"CMakeLists.txt": b"project(mine)\n"}, self.snapshot("mine"))
