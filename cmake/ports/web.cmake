# The toolchain for browsers: Emscripten. Lua, libpng, libjpeg and FreeType all use longjmp, which is slow unless it
# is built on WebAssembly's exceptions.
include($ENV{PORT_EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_C_FLAGS_INIT "-msimd128 -sSUPPORT_LONGJMP=wasm")
list(APPEND CMAKE_FIND_ROOT_PATH $ENV{PORT_PREFIX})
