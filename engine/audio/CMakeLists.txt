# Sounds, music and the mixer.
add_library(audio STATIC
  audio.c decoder.c downmix.c load.c mixer.c stream.c codecs/flac.c codecs/flac_frames.c
  codecs/mp3.c codecs/mp3_frames.c codecs/ogg.c codecs/opus.c codecs/tags.c codecs/vorbis.c codecs/wav.c)
include(${PROJECT_SOURCE_DIR}/cmake/miniaudio.cmake)
target_link_libraries(audio PUBLIC scene PRIVATE miniaudio)
use_packages(audio sdl2 ogg vorbisfile opusfile speexdsp)
