# Sounds, music and the mixer.
add_library(audio STATIC
  audio.c device.c load.c mixer.c samples.c sdl_mixer.c sound_file.c)
target_link_libraries(audio PUBLIC scene)

# Only SDL2_mixer's header: sdl_mixer.c loads the library when a game first needs it.
pkg_check_modules(SDL2_mixer REQUIRED SDL2_mixer>=2.6)
target_include_directories(audio SYSTEM PUBLIC ${SDL2_mixer_INCLUDE_DIRS})
use_packages(audio sdl2 sndfile ogg libmpg123)
