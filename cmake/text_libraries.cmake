# The libraries that lay text out and draw it. Scripts read widths, and a Lienzo's pixels, so a replay crosses systems
# only if all have the same versions: none is taken from the system.

# library_of(NAME FOLDER FILE...)
function(library_of name folder)
  list(TRANSFORM ARGN REPLACE "(.+)" ${folder}/\\1.c)
  add_library(${name} STATIC ${ARGN})
  target_compile_definitions(${name} PRIVATE NDEBUG)
  target_compile_options(${name} PRIVATE -w -fwrapv -fno-strict-aliasing -ffunction-sections -fdata-sections
                                         -fno-sanitize=undefined,float-cast-overflow $<$<BOOL:${EMSCRIPTEN}>:-Oz>)
  target_link_options(${name} INTERFACE LINKER:--gc-sections)
endfunction()

set(generated ${PROJECT_BINARY_DIR}/text_libraries)

# HarfBuzz is C++ that needs no C++ library, so the C compiler's driver builds it and no toolchain names a second one.
fetch_source(harfbuzz)
file(CONFIGURE OUTPUT ${generated}/harfbuzz.c CONTENT "#include <harfbuzz.cc>\n")
library_of(harfbuzz ${generated} harfbuzz)
get_target_property(options harfbuzz COMPILE_OPTIONS)
list(REMOVE_ITEM options -Wstrict-prototypes)
set_property(TARGET harfbuzz PROPERTY COMPILE_OPTIONS ${options})
set_property(TARGET harfbuzz PROPERTY C_STANDARD)
set_property(TARGET harfbuzz PROPERTY C_EXTENSIONS) # Either would add a -std for C.
target_include_directories(harfbuzz SYSTEM PUBLIC ${harfbuzz_source}/src)
target_compile_options(harfbuzz PRIVATE -xc++ -std=c++17 -fno-exceptions -fno-rtti -fno-threadsafe-statics -g0
                                        -fno-sanitize=all $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:-O1>)
# The C++ headers would pass over the older glibc's two, and take the system's.
if(ENGINEJS_PORT STREQUAL "linux")
  target_compile_options(harfbuzz PRIVATE -includestdlib.h -includemath.h)
endif()
target_compile_definitions(harfbuzz PRIVATE HB_LEAN HB_NO_MT HB_NO_AAT HB_NO_BORING_EXPANSION
                           HB_CONFIG_OVERRIDE_H="${CMAKE_CURRENT_LIST_DIR}/harfbuzz_options.h")

# Of FreeType, only what reads and draws TrueType and OpenType.
fetch_source(freetype)
file(STRINGS ${freetype_source}/include/freetype/config/ftmodule.h modules
     REGEX "^FT_USE_MODULE.* (autofit|tt|cff|psaux|psnames|pshinter|sfnt|ft_smooth)_")
list(JOIN modules "\n" modules)
file(CONFIGURE OUTPUT ${generated}/freetype_modules.h CONTENT "${modules}\n")
library_of(freetype ${freetype_source}/src base/ftbase base/ftbitmap base/ftdebug base/ftinit base/ftsystem gzip/ftgzip
           autofit/autofit truetype/truetype cff/cff psaux/psaux psnames/psnames pshinter/pshinter sfnt/sfnt smooth/smooth)
target_include_directories(freetype SYSTEM PUBLIC ${freetype_source}/include)
target_compile_definitions(freetype PRIVATE FT2_BUILD_LIBRARY FT_CONFIG_MODULES_H="${generated}/freetype_modules.h"
                           FT_CONFIG_OPTIONS_H="${CMAKE_CURRENT_LIST_DIR}/freetype_options.h")
use_packages(freetype libpng zlib)
# Hidden, so that the shared libraries in the process keep the system's.
if(UNIX AND NOT EMSCRIPTEN)
  target_link_options(freetype INTERFACE LINKER:--exclude-libs,libfreetype.a:libharfbuzz.a)
endif()

fetch_source(sheenbidi)
library_of(sheenbidi ${sheenbidi_source}/Source SheenBidi)
target_include_directories(sheenbidi SYSTEM PUBLIC ${sheenbidi_source}/Headers PRIVATE ${sheenbidi_source}/Source)
target_compile_definitions(sheenbidi PRIVATE SB_CONFIG_UNITY SB_CONFIG_DISABLE_SCRATCH_MEMORY)

fetch_source(unibreak)
library_of(unibreak ${unibreak_source}/src eastasianwidthdef emojidef graphemebreak linebreak linebreakdata linebreakdef
           unibreakdef wordbreak)
target_include_directories(unibreak SYSTEM PUBLIC ${unibreak_source}/src)
