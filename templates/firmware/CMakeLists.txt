# cmake -B build && cmake --build build     builds build/hello.elf
# cmake --build build --target run          runs it under QEMU, which writes build/screen.ppm
# cmake --build build --target check        runs the script's tests on this machine
cmake_minimum_required(VERSION 3.20)
set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_LIST_DIR}/cortex-m.cmake CACHE FILEPATH "")
set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "")
project(hello C)

set(MORF morf CACHE STRING "The morf command")

execute_process(COMMAND "${MORF}" runtime -o runtime WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
                COMMAND_ERROR_IS_FATAL ANY)
aux_source_directory("${CMAKE_CURRENT_BINARY_DIR}/runtime" runtime_sources)
add_library(morf_runtime STATIC ${runtime_sources})
target_include_directories(morf_runtime PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/runtime")

# The depfile adds the files that the script includes, and its art.
set(script "${CMAKE_CURRENT_SOURCE_DIR}/hello.morf")
add_custom_command(OUTPUT hello.c hello.h DEPENDS "${script}" DEPFILE hello.d VERBATIM
    COMMAND "${MORF}" compile "${script}" -o . --depfile hello.d --depfile-for cmake)

add_executable(hello.elf main.c start.c board_qemu.c hello.c)
target_include_directories(hello.elf PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(hello.elf PRIVATE -Wall -Wextra)
target_link_libraries(hello.elf morf_runtime gcc)
target_link_options(hello.elf PRIVATE -T "${CMAKE_CURRENT_SOURCE_DIR}/memory.ld"
                    -Wl,--print-memory-usage)
set_property(TARGET hello.elf PROPERTY LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/memory.ld")

add_custom_target(run qemu-system-arm -M mps2-an386 -nographic -semihosting -kernel hello.elf
                  DEPENDS hello.elf USES_TERMINAL)
add_custom_target(check "${MORF}" test "${script}" VERBATIM)
