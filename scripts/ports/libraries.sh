# shellcheck shell=bash disable=SC2154,SC2191
# How each library of the ports is built. A recipe is named after the library's Debian source package, and runs in
# its unpacked source, with $port, $prefix and $version set. It installs into $prefix, and names its licence.
# Everything here is linked into players' games, so none may be under the GPL or the LGPL.

# In the order of building.
libraries=(libsdl2 zlib libpng1.6 libjpeg-turbo giflib libwebp libsdl2-image libzip expat jansson
  libzstd libogg libvorbis opus opusfile)
[ "$port" = web ] || libraries+=(libsdl2-mixer)
[ "$port" != windows ] || libraries+=(lua-{busted,cliargs,dkjson,filesystem,luassert,mediator,penlight,say,system,term})

# Of SDL the engine uses windows, input, sound and threads. In a browser engine/platform/web provides the window and
# the sound, so there it keeps only events, gamepads and surfaces.
recipe_libsdl2() {
  local options=(-DSDL_{SHARED,TEST,RENDER,POWER,SENSOR,LOCALE,VULKAN,DISKAUDIO,RPATH}=OFF -DSDL_STATIC=ON
    -DSDL2_DISABLE_SDL2MAIN=ON)
  case $port in
    web) options+=(-DSDL_{VIDEO,AUDIO,HAPTIC,HIDAPI,FILESYSTEM,LOADSO,OPENGL,OPENGLES}=OFF) ;;
    windows) options+=(-DSDL_RENDER_D3D=OFF) ;;
    linux)
      # Without a renderer, SDL cannot show a window's pixels on Wayland.
      options+=(-DSDL_RENDER=ON -DSDL_{KMSDRM,JACK,ESD,NAS,SNDIO,OSS,PIPEWIRE,LIBSAMPLERATE,HIDAPI_LIBUSB}=OFF)
      unset PKG_CONFIG_LIBDIR # It reads the system's, for headers and for the names of what it loads.
      ;;
  esac
  with_cmake . "${options[@]}"
  licence SDL2 LICENSE.txt
  [ "$port" = web ] || licence HIDAPI src/hidapi/LICENSE-orig.txt
}

recipe_zlib() {
  plain zlib z 'adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c' 'zlib.h zconf.h'
  licence zlib LICENSE
}

recipe_libpng1.6() {
  cp scripts/pnglibconf.h.prebuilt pnglibconf.h
  REQUIRES=zlib plain libpng png 'png.c pngerror.c pngget.c pngmem.c pngpread.c pngr*.c pngset.c pngtrans.c pngw*.c' \
    'png.h pngconf.h pnglibconf.h'
  licence libpng LICENSE
}

recipe_libjpeg-turbo() {
  local simd=ON
  [ "$port" != web ] || simd=OFF
  TARGET=jpeg-static with_cmake . -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DWITH_SIMD=$simd
  install -D -t "$prefix/lib" "$objects/libjpeg.a"
  install -D -t "$prefix/lib/pkgconfig" "$objects/pkgscripts/libjpeg.pc"
  install -D -t "$prefix/include" jpeglib.h jmorecfg.h jerror.h "$objects/jconfig.h"
  licence libjpeg-turbo LICENSE.md README.ijg
}

recipe_giflib() {
  plain libgif gif 'dgif_lib.c gifalloc.c gif_err.c openbsd-reallocarray.c' gif_lib.h
  licence giflib COPYING
}

recipe_libwebp() {
  local dsp='src/dsp/alpha_processing*.c src/dsp/cpu.c src/dsp/dec*.c src/dsp/filters*.c src/dsp/lossless.c
    src/dsp/lossless_sse*.c src/dsp/lossless_neon.c src/dsp/rescaler*.c src/dsp/upsampling*.c src/dsp/yuv*.c'
  HEADER_FOLDER=webp plain libwebp webp "src/dec/*.c src/utils/*.c $dsp" 'src/webp/*.h' "-I$PWD"
  REQUIRES=libwebp plain libwebpdemux webpdemux 'src/demux/*.c' '' "-I$PWD"
  licence libwebp COPYING
}

recipe_libsdl2-image() {
  REQUIRES='sdl2 libwebpdemux' HEADER_FOLDER=SDL2 plain SDL2_image SDL2_image 'src/IMG*.c' include/SDL_image.h \
    "-I$PWD/include -DLOAD_BMP -DLOAD_GIF -DLOAD_WEBP -DSDL_IMAGE_SAVE_PNG=0 -DSDL_IMAGE_SAVE_JPG=0"
  licence SDL2_image LICENSE.txt
}

# With no codecs: the engine decodes for itself.
recipe_libsdl2-mixer() {
  REQUIRES=sdl2 HEADER_FOLDER=SDL2 plain SDL2_mixer SDL2_mixer 'src/*.c src/codecs/load_*.c' include/SDL_mixer.h \
    "-I$PWD/include -I$PWD/src -I$PWD/src/codecs"
  licence SDL2_mixer LICENSE.txt
}

recipe_libzip() {
  with_cmake . -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF \
    -DBUILD_{TOOLS,REGRESS,OSSFUZZ,EXAMPLES,DOC}=OFF -DZLIB_LIBRARY="$prefix/lib/libz.a" \
    -DZLIB_INCLUDE_DIR="$prefix/include"
  licence libzip LICENSE
}

recipe_expat() {
  with_cmake expat -DEXPAT_{SHARED_LIBS,BUILD_TOOLS,BUILD_EXAMPLES,BUILD_TESTS,BUILD_DOCS}=OFF
  licence Expat expat/COPYING
}

recipe_jansson() {
  with_cmake . -DJANSSON_{EXAMPLES,BUILD_DOCS}=OFF -DJANSSON_WITHOUT_TESTS=ON
  licence Jansson LICENSE
}

recipe_libzstd() {
  local small=
  [ "$port" != web ] || small='-DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT -DZSTD_NO_INLINE'
  plain libzstd zstd 'lib/common/*.c lib/decompress/*.c' 'lib/zstd.h lib/zstd_errors.h' "-DZSTD_DISABLE_ASM $small"
  licence Zstandard LICENSE
}

recipe_libogg() {
  sed -E 's/@INCLUDE_.*@/1/; s/@SIZE(..)@/int\1_t/; s/@USIZE(..)@/uint\1_t/' include/ogg/config_types.h.in \
    > include/ogg/config_types.h
  HEADER_FOLDER=ogg plain ogg ogg 'src/*.c' 'include/ogg/*.h' "-I$PWD/include"
  licence libogg COPYING
}

recipe_libvorbis() {
  rm -f lib/{barkmel,psytune,tone,vorbisenc}.c
  mkdir file && mv lib/vorbisfile.c file
  REQUIRES=ogg HEADER_FOLDER=vorbis plain vorbis vorbis 'lib/*.c' 'include/vorbis/*.h' "-I$PWD/include -I$PWD/lib"
  REQUIRES=vorbis plain vorbisfile vorbisfile file/vorbisfile.c '' "-I$PWD/include -I$PWD/lib"
  licence libvorbis COPYING
}

recipe_opus() {
  HEADER_FOLDER=opus plain opus opus 'celt/*.c silk/*.c src/opus.c src/opus_decoder.c src/opus_multistream.c
    src/opus_multistream_decoder.c src/extensions.c' 'include/*.h' \
    "-I$PWD -I$PWD/include -I$PWD/celt -I$PWD/silk -I$PWD/silk/float -DOPUS_BUILD -DVAR_ARRAYS -DHAVE_LRINTF
    -DENABLE_HARDENING"
  licence Opus COPYING
}

recipe_opusfile() {
  REQUIRES='opus ogg' HEADER_FOLDER=opus plain opusfile opusfile 'src/info.c src/internal.c src/opusfile.c src/stream.c' \
    include/opusfile.h "-I$PWD/include"
  licence opusfile COPYING
}

# busted and what it needs, for `enginejs test` on a system with no Lua. Their source is installed as it is, for
# cmake/ports/busted.cmake. lua_modules FOLDER FILE... puts files below share/busted/FOLDER.
lua_modules() {
  mkdir -p "$prefix/share/busted/$1"
  cp -r "${@:2}" "$prefix/share/busted/$1"
}

recipe_lua-busted() {
  lua_modules lua busted busted.lua
  licence busted LICENSE
}

recipe_lua-cliargs() {
  lua_modules lua src/*
  licence lua_cliargs LICENSE
}

recipe_lua-dkjson() {
  lua_modules lua dkjson.lua
  licence dkjson <(sed -n '/^Copyright/,/^SOFTWARE\./ p' dkjson.lua)
}

recipe_lua-filesystem() {
  lua_modules c/lfs src/lfs.[ch]
  licence LuaFileSystem LICENSE
}

recipe_lua-luassert() {
  lua_modules lua/luassert src/*
  licence luassert LICENSE
}

recipe_lua-mediator() {
  lua_modules lua src/mediator.lua
  licence mediator_lua debian/copyright
}

recipe_lua-penlight() {
  lua_modules lua lua/pl
  licence Penlight LICENSE.md
}

recipe_lua-say() {
  lua_modules lua src/say
  licence say LICENSE
}

recipe_lua-system() {
  lua_modules lua system
  lua_modules c/system src/*.[ch]
  licence LuaSystem LICENSE.md
}

recipe_lua-term() {
  lua_modules lua term
  lua_modules c/term core.c
  licence lua-term COPYING
}
