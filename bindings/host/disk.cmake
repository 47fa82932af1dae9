use_packages(enginejs zlib)
