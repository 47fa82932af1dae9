# The sound decoders that are built from source. The linker drops what the engine does not call.

# miniaudio's WAV, FLAC and MP3 decoders, and nothing else of it. Its one file marks where each decoder's declarations
# and definitions begin and end, and those parts become miniaudio_decoders.h and miniaudio_decoders.c.
fetch_source(miniaudio)

function(extract_decoders suffix first_line)
  file(READ ${miniaudio_source}/miniaudio.h whole)
  set(text "${first_line}\n")
  foreach(format wav flac mp3)
    string(FIND "${whole}" "/* dr_${format}_${suffix} begin */" begin)
    string(FIND "${whole}" "/* dr_${format}_${suffix} end */" end)
    math(EXPR length "${end} - ${begin}")
    string(SUBSTRING "${whole}" ${begin} ${length} part)
    string(APPEND text "${part}")
  endforeach()
  set(file ${PROJECT_BINARY_DIR}/miniaudio/miniaudio_decoders.${suffix})
  file(WRITE ${file}.new "${text}")
  file(COPY_FILE ${file}.new ${file} ONLY_IF_DIFFERENT)
endfunction()
extract_decoders(h "#include <miniaudio.h>")
extract_decoders(c "#include <miniaudio_decoders.h>")

add_library(miniaudio STATIC ${PROJECT_BINARY_DIR}/miniaudio/miniaudio_decoders.c)
target_include_directories(miniaudio SYSTEM PUBLIC ${miniaudio_source} ${PROJECT_BINARY_DIR}/miniaudio)
target_compile_definitions(miniaudio PUBLIC MA_NO_DEVICE_IO MA_NO_THREADING MA_DR_WAV_NO_STDIO MA_DR_FLAC_NO_STDIO
                                            MA_DR_MP3_NO_STDIO MA_DR_MP3_FLOAT_OUTPUT)

# libgsm, for the one common WAV encoding that miniaudio lacks.
fetch_source(gsm)
set(parts add decode gsm_create gsm_decode gsm_destroy gsm_option long_term rpe short_term table)
list(TRANSFORM parts REPLACE "(.+)" ${gsm_source}/src/\\1.c)
add_library(gsm STATIC ${parts})
target_include_directories(gsm SYSTEM PUBLIC ${gsm_source}/inc)
target_compile_definitions(gsm PRIVATE WAV49 SASR)

# libxmp's player, with its loaders for MOD, XM, S3M and IT alone. A module's length can reach a replay, so every system
# must have the same version.
fetch_source(xmp)
file(GLOB parts ${xmp_source}/src/lite/*.c)
add_library(xmp STATIC ${parts})
target_include_directories(xmp SYSTEM PUBLIC ${xmp_source}/include)
target_compile_definitions(xmp PUBLIC LIBXMP_STATIC PRIVATE _DEFAULT_SOURCE)

# On a damaged file their assertions would end the process, and their arithmetic wraps, which is harmless.
foreach(library miniaudio gsm xmp)
  target_compile_definitions(${library} PRIVATE NDEBUG)
  target_compile_options(${library} PRIVATE -w -fwrapv -fno-strict-aliasing -ffunction-sections -fdata-sections
                                            -fno-sanitize=undefined,float-cast-overflow)
  target_link_options(${library} INTERFACE LINKER:--gc-sections)
endforeach()
