# shellcheck shell=bash disable=SC2154
# Fetches and builds the libraries of libraries.sh into $prefix. Each is built again only when its recipe, its
# source or the toolchain changes.
#
# The sources are those of Debian 13's latest point release when they are first fetched. apt checks them against Debian's signature, in a state of its
# own that leaves the system's alone.

downloads=$cache/debian

apt_sources() {
  apt-get -qq -o Dir::State::Lists="$downloads/lists" -o Dir::Etc::SourceList="$downloads/sources.list" \
    -o Dir::Etc::SourceParts=/dev/null -o Dir::Cache="$downloads" -o APT::Sandbox::User="$(id -un)" "$@" >&2
}

# Prints the path of the package's .dsc file, or nothing.
source_of() {
  find "$downloads" -maxdepth 1 -name "$1_*.dsc" | sort -V | tail -n 1
}

fetch_sources() (
  mkdir -p "$downloads/lists/partial"
  cd "$downloads" || exit
  exec 9> lock && flock 9
  local name mirror missing=()
  for name in "${libraries[@]}"; do [ -n "$(source_of "$name")" ] || missing+=("$name"); done
  [ ${#missing[@]} -gt 0 ] || exit 0
  echo "Fetching the source of ${missing[*]}" >&2
  mirror=$(debian_mirror) || { echo "apt's sources name no Debian mirror by an address that ends in /debian." >&2; exit 1; }
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" > sources.list
  apt_sources update
  rm -rf partial && mkdir partial && cd partial || exit
  apt_sources source --download-only --only-source "${missing[@]}"
  find . -type f ! -name '*.dsc' -exec mv -t .. {} +
  mv ./*.dsc .. # Last, since each says that its archives are whole.
)

# with_cmake FOLDER [OPTION...]: builds and installs. With TARGET set, it builds only that, in $objects.
with_cmake() {
  rm -rf "$objects"
  cmake -S "$1" -B "$objects" -G Ninja --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_C_FLAGS_RELEASE="$library_flags -DNDEBUG -ffile-prefix-map=$work/=" -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "${@:2}"
  cmake --build "$objects" --parallel "$(nproc)" --target "${TARGET:-install}"
}

# plain PACKAGE LIBRARY SOURCES HEADERS [FLAGS]: for a library whose own build is missing, or spends longer on checks
# than on compiling. PACKAGE is its name to pkg-config, and SOURCES and HEADERS are lists of patterns. REQUIRES may
# list other packages, and HEADER_FOLDER name a folder below include/.
plain() {
  with_cmake "$root/cmake/ports/plain" -DFOLDER="$PWD" -DPACKAGE="$1" -DLIBRARY="$2" -DSOURCES="${3//$'\n'/ }" \
    -DHEADERS="$4" -DFLAGS="$(tr '\n' ' ' <<< "${5:-}")" -DVERSION="$version" -DREQUIRES="${REQUIRES:-}" \
    -DHEADER_FOLDER="${HEADER_FOLDER:-}"
}

# licence NAME FILE...
licence() {
  mkdir -p "$prefix/licences"
  cat "${@:2}" > "$prefix/licences/$1.txt"
}

# Prints a hash of all that decides how the library comes out.
inputs_of() {
  {
    declare -f "recipe_$1" with_cmake plain
    echo "$library_flags ${PORT_EMSCRIPTEN:-} ${PORT_SYSROOT:-}"
    cat "$(source_of "$1")" "$toolchain" "$root/cmake/ports/plain/CMakeLists.txt"
  } | sha256sum
}

build_library() {
  local name=$1 dsc stamp=$prefix/stamps/$1 work=$prefix/work objects=$prefix/work/objects wanted version
  dsc=$(source_of "$name")
  wanted=$(inputs_of "$name")
  [ "$(cat "$stamp" 2> /dev/null)" != "$wanted" ] || return 0
  echo "Building $name for $port" >&2
  version=$(sed -nE '0,/^Version: ([0-9]+:)?([0-9.]*[0-9]).*/ s//\2/p' "$dsc")
  rm -rf "$work" "$stamp"
  mkdir -p "$work" "${stamp%/*}"
  set +e # In the condition of an `if`, the recipe would go on after a failure.
  (
    set -e
    dpkg-source --no-copy --extract "$dsc" "$work/$name"
    cd "$work/$name"
    "recipe_$name"
  ) > "$work/log" 2>&1
  local status=$?
  set -e
  [ $status = 0 ] || { tail -n 40 "$work/log" >&2; echo "$name did not build; see $work/log" >&2; exit 1; }
  echo "$wanted" > "$stamp"
  rm -rf "$work"
}

build_libraries() (
  fetch_sources
  mkdir -p "$prefix"
  exec 9> "$prefix/lock" && flock 9
  for name in "${libraries[@]}"; do build_library "$name"; done
)
