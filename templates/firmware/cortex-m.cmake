# For another CPU:  cmake -B build -DCPU=cortex-m0plus
set(CPU cortex-m4 CACHE STRING "The value of -mcpu")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CPU)

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "-mcpu=${CPU} -mthumb -ffreestanding -ffunction-sections -fdata-sections")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-nostdlib -Wl,--gc-sections")
