use_packages(audio SDL2_mixer)
