# Sounds, music and the mixer.
add_library(audio STATIC
  audio.c clip.c downmix.c mixer.c music_player.c resampler.c sound_file.c stream.c track.c voice.c codecs/aiff.c
  codecs/au.c codecs/caf.c codecs/chunks.c codecs/flac.c codecs/flac_frames.c codecs/gsm.c codecs/id3.c codecs/mp3.c
  codecs/mp3_frames.c codecs/ogg.c codecs/opus.c codecs/riff.c codecs/tags.c codecs/tracker.c codecs/vorbis.c
  codecs/wav.c)
include(${PROJECT_SOURCE_DIR}/cmake/sound_codecs.cmake)
target_link_libraries(audio PUBLIC scene PRIVATE miniaudio gsm xmp)
use_packages(audio sdl2 ogg vorbisfile opusfile)
