use_packages(assets expat jansson zlib libzstd)
