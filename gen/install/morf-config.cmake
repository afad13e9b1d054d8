# find_package(morf) gives:
#
#   morf::morf      the command, which runs on the machine that builds
#   morf::runtime   the runtime, built from source with the project's own compiler and flags
#   morf_add_script(TARGET SCRIPT [NAME name] [ENCODING name] [COLORS 16|256] [BANK])
#
# The generated files go to TARGET_morf/ in the current binary folder.
if(CMAKE_VERSION VERSION_LESS 3.20)
    set(morf_FOUND FALSE)
    set(morf_NOT_FOUND_MESSAGE "morf needs CMake 3.20 or later")
    return()
endif()
cmake_policy(VERSION 3.20...3.25)

if(NOT TARGET morf::morf)
    get_filename_component(morf_command "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
    get_filename_component(morf_command "${morf_command}/../../../bin/morf" ABSOLUTE)
    add_executable(morf::morf IMPORTED GLOBAL)
    set_target_properties(morf::morf PROPERTIES IMPORTED_LOCATION "${morf_command}")

    # An upgrade of morf configures the project again, and so brings the runtime that goes with it.
    set(morf_runtime "${CMAKE_CURRENT_BINARY_DIR}/morf_runtime")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${morf_command}")
    file(SHA256 "${morf_command}" morf_hash)
    if(NOT EXISTS "${morf_runtime}/${morf_hash}")
        file(REMOVE_RECURSE "${morf_runtime}")
    endif()
    execute_process(COMMAND "${morf_command}" runtime -o "${morf_runtime}"
                    COMMAND_ERROR_IS_FATAL ANY)
    file(TOUCH "${morf_runtime}/${morf_hash}")
    file(GLOB morf_sources "${morf_runtime}/*.c")

    enable_language(C)
    add_library(morf_runtime STATIC EXCLUDE_FROM_ALL ${morf_sources})
    add_library(morf::runtime ALIAS morf_runtime)
    target_include_directories(morf_runtime PUBLIC "${morf_runtime}")
    target_compile_features(morf_runtime PUBLIC c_std_99)
    target_compile_options(morf_runtime PRIVATE
        "$<$<C_COMPILER_ID:GNU,Clang>:-ffunction-sections;-fdata-sections>")
endif()

function(morf_add_script target script)
    cmake_parse_arguments(PARSE_ARGV 2 arg "BANK" "NAME;ENCODING;COLORS" "")
    if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "morf_add_script: cannot use "
                            "${arg_UNPARSED_ARGUMENTS}${arg_KEYWORDS_MISSING_VALUES}")
    endif()
    get_filename_component(script "${script}" ABSOLUTE)
    if(NOT DEFINED arg_NAME)
        get_filename_component(arg_NAME "${script}" NAME_WLE)
    endif()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_morf")
    set(stem "${folder}/${arg_NAME}")
    set(outputs "${stem}.c" "${stem}.h")
    set(options --name "${arg_NAME}" --depfile "${stem}.d")
    if(arg_BANK)
        list(APPEND options --bank)
        list(APPEND outputs "${stem}.bank")
    endif()
    if(DEFINED arg_ENCODING)
        list(APPEND options --encoding "${arg_ENCODING}")
    endif()
    if(DEFINED arg_COLORS)
        list(APPEND options --colors "${arg_COLORS}")
    endif()

    add_custom_command(OUTPUT ${outputs}
        COMMAND morf::morf compile "${script}" -o "${folder}" ${options}
        DEPENDS "${script}" morf::morf
        DEPFILE "${stem}.d"
        VERBATIM)
    # CMake knows such a command only in this folder, and the target may be another's.
    string(SHA1 id "${stem}")
    string(SUBSTRING "${id}" 0 8 id)
    add_custom_target(${target}_morf_${id} DEPENDS ${outputs})
    add_dependencies(${target} ${target}_morf_${id})

    target_sources(${target} PRIVATE "${stem}.c" "${stem}.h")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    # target_link_libraries would force its keyword form, or its plain one, on the whole project.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES morf::runtime)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES morf::runtime)
endfunction()
