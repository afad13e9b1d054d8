# morf_add_script(TARGET SCRIPT [NAME name] [ENCODING name] [COLORS N [DITHER]] [DENSITY F] [BANK])
#
# Compiles a script into TARGET_morf/ in the current binary folder, and adds its C to the target.
# The command is morf::morf if that exists, or else MORF_COMMAND, or else the morf on the PATH.
cmake_policy(VERSION 3.20...3.25)

function(morf_add_script target script)
    cmake_parse_arguments(PARSE_ARGV 2 arg "BANK;DITHER" "NAME;ENCODING;COLORS;DENSITY" "")
    if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "morf_add_script: cannot use "
                            "${arg_UNPARSED_ARGUMENTS}${arg_KEYWORDS_MISSING_VALUES}")
    endif()
    if(NOT TARGET morf::morf)
        find_program(MORF_COMMAND morf REQUIRED NO_CMAKE_FIND_ROOT_PATH)
        add_executable(morf::morf IMPORTED GLOBAL)
        set_property(TARGET morf::morf PROPERTY IMPORTED_LOCATION "${MORF_COMMAND}")
    endif()
    get_filename_component(script "${script}" ABSOLUTE)
    if(NOT DEFINED arg_NAME)
        get_filename_component(arg_NAME "${script}" NAME_WLE)
    endif()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_morf")
    set(stem "${folder}/${arg_NAME}")
    set(outputs "${stem}.c" "${stem}.h")
    set(options --name "${arg_NAME}" --depfile "${stem}.d" --depfile-for cmake)
    if(arg_BANK)
        list(APPEND options --bank)
        list(APPEND outputs "${stem}.bank")
    endif()
    if(DEFINED arg_ENCODING)
        list(APPEND options --encoding "${arg_ENCODING}")
    endif()
    if(DEFINED arg_DENSITY)
        list(APPEND options --density "${arg_DENSITY}")
    endif()
    if(DEFINED arg_COLORS)
        list(APPEND options --colors "${arg_COLORS}")
    endif()
    if(arg_DITHER)
        list(APPEND options --dither)
    endif()

    # Only a script with art gives NAME_art.h, and a missing output would be made again for ever.
    # So that is no output, and NAME.c, which alone includes it, changes its time in its stead.
    add_custom_command(OUTPUT ${outputs}
        COMMAND morf::morf compile "${script}" -o "${folder}" ${options}
        COMMAND "${CMAKE_COMMAND}" -E touch "${stem}.c"
        DEPENDS "${script}" morf::morf
        DEPFILE "${stem}.d"
        VERBATIM)
    set_property(TARGET ${target} APPEND PROPERTY ADDITIONAL_CLEAN_FILES "${stem}_art.h")
    # CMake knows such a command only in this folder, and the target may be another's.
    string(SHA1 id "${stem}")
    string(SUBSTRING "${id}" 0 8 id)
    add_custom_target(${target}_morf_${id} DEPENDS ${outputs})
    add_dependencies(${target} ${target}_morf_${id})

    target_sources(${target} PRIVATE "${stem}.c" "${stem}.h")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    # Only morf's own package has this. An SDK's module or component builds the runtime itself.
    if(COMMAND morf_add_runtime)
        morf_add_runtime(${target})
    endif()
endfunction()
