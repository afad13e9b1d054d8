# Written by `morf runtime`: it gives morf_add_script to every component.
include("${CMAKE_CURRENT_LIST_DIR}/morf_script.cmake")
