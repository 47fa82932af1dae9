# Sounds, music and the mixer.
add_library(audio STATIC
  audio.c device.c decoder.c downmix.c load.c mixer.c sdl_mixer.c stream.c codecs/flac.c codecs/flac_frames.c
  codecs/mp3.c codecs/mp3_frames.c codecs/ogg.c codecs/opus.c codecs/tags.c codecs/vorbis.c codecs/wav.c)
include(${PROJECT_SOURCE_DIR}/cmake/miniaudio.cmake)
target_link_libraries(audio PUBLIC scene PRIVATE miniaudio)

# Only SDL2_mixer's header: sdl_mixer.c loads the library when a game first needs it.
pkg_check_modules(SDL2_mixer REQUIRED SDL2_mixer>=2.6)
target_include_directories(audio SYSTEM PUBLIC ${SDL2_mixer_INCLUDE_DIRS})
use_packages(audio sdl2 ogg vorbisfile opusfile speexdsp)
