# A toolchain file for C programs with Microsoft's ABI, built on Linux by clang and lld-link and run
# by Wine. Microsoft's C runtime is not free to fetch, so Wine's headers and import libraries stand in.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET x86_64-pc-windows-msvc)
set(CMAKE_RC_COMPILER llvm-rc)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

set(wine_libraries /usr/lib/x86_64-linux-gnu/wine/x86_64-windows)
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES /usr/include/wine/wine/msvcrt /usr/include/wine/wine/windows)
set(CMAKE_C_FLAGS_INIT -D_UCRT)
set(CMAKE_MSVC_RUNTIME_LIBRARY "")
set(CMAKE_C_STANDARD_LIBRARIES
    "${wine_libraries}/libucrtbase.a ${wine_libraries}/libkernel32.a ${wine_libraries}/libntdll.a"
    CACHE STRING "")
# Code that uses floats names this mark, which Microsoft's runtime defines and nothing reads.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,/entry:mainCRTStartup,/alternatename:_fltused=main")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
