# Stands in for Visual Studio: clang's cl mode for the processor PROCESSOR, as version CL_VERSION, without a C library.
set(CMAKE_SYSTEM_NAME Windows)
# What a 64-bit Windows reports, whatever it builds for.
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PROCESSOR CL_VERSION)
set(CMAKE_C_COMPILER clang-cl)
set(CMAKE_C_FLAGS_INIT "--target=${PROCESSOR}-pc-windows-msvc -fms-compatibility-version=${CL_VERSION} /Zl")
set(CMAKE_EXE_LINKER_FLAGS_INIT "/entry:main /manifest:no")
set(CMAKE_C_STANDARD_LIBRARIES "" CACHE STRING "")
