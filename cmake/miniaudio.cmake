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
# Its assertions would end the process on some damaged files. Its arithmetic wraps on others, which is harmless.
target_compile_definitions(miniaudio PRIVATE NDEBUG)
target_compile_options(miniaudio PRIVATE -w -fwrapv -fno-strict-aliasing -fno-sanitize=undefined,float-cast-overflow
                                         -ffunction-sections -fdata-sections)
target_link_options(miniaudio INTERFACE LINKER:--gc-sections)
