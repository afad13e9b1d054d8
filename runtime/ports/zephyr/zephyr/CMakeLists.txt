# Written by `morf runtime`: the runtime as a Zephyr library, and morf_add_script.
if(NOT CONFIG_MORF)
    return()
endif()

get_filename_component(folder "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
include("${folder}/morf_script.cmake")

string(REGEX REPLACE "([[*?])" "[\\1]" pattern "${folder}")
file(GLOB sources CONFIGURE_DEPENDS "${pattern}/morf_*.c")
if(NOT CONFIG_DISPLAY)
    list(FILTER sources EXCLUDE REGEX "/morf_zephyr\\.c$")
endif()
if(NOT CONFIG_LVGL)
    list(FILTER sources EXCLUDE REGEX "/morf_lvgl[^/]*$")
endif()

zephyr_include_directories("${folder}")
zephyr_library_named(morf)
zephyr_library_sources(${sources})
