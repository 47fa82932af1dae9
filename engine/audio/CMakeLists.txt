# Sounds, music and the mixer.
add_library(audio STATIC
  audio.c downmix.c load.c mixer.c sound_file.c stream.c codecs/flac.c codecs/flac_frames.c codecs/gsm.c codecs/mp3.c
  codecs/mp3_frames.c codecs/ogg.c codecs/opus.c codecs/riff.c codecs/tags.c codecs/vorbis.c codecs/wav.c)
include(${PROJECT_SOURCE_DIR}/cmake/sound_codecs.cmake)
target_link_libraries(audio PUBLIC scene PRIVATE miniaudio gsm)
use_packages(audio sdl2 ogg vorbisfile opusfile speexdsp)
