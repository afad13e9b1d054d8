# find_package(morf) gives:
#
#   morf::morf        the command, which runs on the machine that builds
#   morf::runtime     the runtime, built from source with the flags of the folder that found morf
#   morf_RUNTIME_DIR  where its sources and headers are
#   morf_add_runtime(TARGET)  builds the runtime with that target's own flags, and links it
#   morf_add_script(TARGET SCRIPT [NAME name] [ENCODING name] [COLORS N [DITHER]] [DENSITY F] [BANK])
#
# The generated files go to TARGET_morf/ in the current binary folder.
if(CMAKE_VERSION VERSION_LESS 3.20)
    set(morf_FOUND FALSE)
    set(morf_NOT_FOUND_MESSAGE "morf needs CMake 3.20 or later")
    return()
endif()
cmake_policy(VERSION 3.20...3.25)

function(_morf_add_sources target)
    get_target_property(folder morf::morf MORF_RUNTIME_DIR)
    string(REGEX REPLACE "([[*?])" "[\\1]" pattern "${folder}")
    file(GLOB sources "${pattern}/morf_*.c")
    target_sources(${target} PRIVATE ${sources})
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    target_compile_features(${target} PUBLIC c_std_99)
    set(options -ffunction-sections -fdata-sections -fvisibility=default)
    if(MSVC OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        set(options "")
    endif()
    set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES
        COMPILE_OPTIONS "${options}" SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# Has a target's runtime compiled as the target is. This waits until the project has been read.
function(_morf_copy_settings target runtime)
    foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
        set_property(TARGET ${runtime} PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
    endforeach()
    foreach(property COMPILE_FLAGS POSITION_INDEPENDENT_CODE INTERPROCEDURAL_OPTIMIZATION
                     MSVC_RUNTIME_LIBRARY OSX_ARCHITECTURES)
        get_property(value TARGET ${target} PROPERTY ${property})
        if(NOT value STREQUAL "")
            set_property(TARGET ${runtime} PROPERTY ${property} "${value}")
        endif()
    endforeach()

    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(own_folder ${runtime} SOURCE_DIR)
    if(NOT folder STREQUAL own_folder)
        string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
        get_directory_property(flags DIRECTORY "${folder}" DEFINITION CMAKE_C_FLAGS)
        get_directory_property(more DIRECTORY "${folder}" DEFINITION CMAKE_C_FLAGS_${type})
        get_property(own TARGET ${runtime} PROPERTY COMPILE_FLAGS)
        set_property(TARGET ${runtime} PROPERTY COMPILE_FLAGS "${flags} ${more} ${own}")
    endif()
endfunction()

# A library holds the runtime, so that it can be installed and exported by itself. A program links
# an archive of it instead, and so takes only the files that it uses.
function(morf_add_runtime target)
    get_target_property(done ${target} MORF_HAS_RUNTIME)
    if(done)
        return()
    endif()
    set_property(TARGET ${target} PROPERTY MORF_HAS_RUNTIME ON)

    # target_link_libraries would force its keyword form, or its plain one, on the whole project.
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(STATIC|SHARED|MODULE)_LIBRARY$")
        _morf_add_sources(${target})
    else()
        set(runtime ${target}_morf_runtime)
        add_library(${runtime} STATIC EXCLUDE_FROM_ALL)
        _morf_add_sources(${runtime})
        set_property(GLOBAL APPEND PROPERTY MORF_TARGETS_WITH_ARCHIVES ${target})
        get_property(others TARGET ${target} PROPERTY LINK_LIBRARIES)
        set_property(TARGET ${target} PROPERTY LINK_LIBRARIES ${runtime} ${others})
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
                     "$<BUILD_INTERFACE:${runtime}>")
    endif()
    # Who imports the target gets the runtime's headers from their own find_package(morf), if any.
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
                 "$<INSTALL_INTERFACE:$<TARGET_NAME_IF_EXISTS:morf::runtime>>")
endfunction()

# A program that names morf::runtime may set its CPU on itself too.
function(_morf_serve_programs folder)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        get_target_property(libraries ${target} LINK_LIBRARIES)
        if(type STREQUAL "EXECUTABLE" AND "morf::runtime" IN_LIST libraries)
            morf_add_runtime(${target})
        endif()
    endforeach()
    get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(child IN LISTS children)
        _morf_serve_programs("${child}")
    endforeach()
endfunction()

function(_morf_finish)
    _morf_serve_programs("${CMAKE_SOURCE_DIR}")
    get_property(targets GLOBAL PROPERTY MORF_TARGETS_WITH_ARCHIVES)
    foreach(target IN LISTS targets)
        _morf_copy_settings(${target} ${target}_morf_runtime)
    endforeach()
endfunction()

if(NOT TARGET morf::morf)
    get_filename_component(morf_command "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
    get_filename_component(morf_command "${morf_command}/../../../bin/morf" ABSOLUTE)
    set(morf_RUNTIME_DIR "${CMAKE_CURRENT_BINARY_DIR}/morf_runtime")
    add_executable(morf::morf IMPORTED GLOBAL)
    set_target_properties(morf::morf PROPERTIES
        IMPORTED_LOCATION "${morf_command}" MORF_RUNTIME_DIR "${morf_RUNTIME_DIR}")

    # An upgrade of morf configures the project again, and so brings the runtime that goes with it.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${morf_command}")
    file(SHA256 "${morf_command}" morf_hash)
    if(NOT EXISTS "${morf_RUNTIME_DIR}/${morf_hash}")
        file(REMOVE_RECURSE "${morf_RUNTIME_DIR}")
    endif()
    execute_process(COMMAND "${morf_command}" runtime -o "${morf_RUNTIME_DIR}" --with cmake
                    COMMAND_ERROR_IS_FATAL ANY)
    file(TOUCH "${morf_RUNTIME_DIR}/${morf_hash}")

    enable_language(C)
    add_library(morf_runtime STATIC EXCLUDE_FROM_ALL)
    add_library(morf::runtime ALIAS morf_runtime)
    _morf_add_sources(morf_runtime)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _morf_finish)
endif()
get_target_property(morf_RUNTIME_DIR morf::morf MORF_RUNTIME_DIR)

include("${morf_RUNTIME_DIR}/morf_script.cmake")
