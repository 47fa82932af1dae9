# shellcheck shell=bash
# What the scripts here and .ci/run share: the Debian packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/enginejs

build_packages=(
  ca-certificates gcc g++ libc6-dev cmake ninja-build pkg-config
  libsdl2-dev libsdl2-image-dev libsdl2-mixer-dev libgl-dev libgl1-mesa-dri
  libzip-dev libpng-dev libjpeg-dev libgif-dev libwebp-dev
  libogg-dev libvorbis-dev libopusfile-dev
  libexpat1-dev libjansson-dev zlib1g-dev libzstd-dev
)
test_packages=(
  binutils libcmocka-dev lua5.4 lua-busted libegl1 libegl-mesa0 xvfb xauth xdotool x11-apps x11-utils weston
  x11-xkb-utils libpixman-1-dev imagemagick sox libsox-fmt-mp3 flac lame opus-tools zip unzip zstd tiled icoutils
  fonts-noto-core fonts-noto-color-emoji fonts-dotgothic16 fonts-proggy libharfbuzz-bin python3
)
lint_packages=(clang libclang-rt-dev clang-format clang-tidy lua-check shellcheck libchipmunk-dev)

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those of the named packages that are missing. Elsewhere than on Debian and its kin, CMake names
# what it cannot find.
install_packages() {
  command -v apt-get > /dev/null || return 0
  local package missing=() installed
  # shellcheck disable=SC2016
  installed=$'\n'$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')$'\n'
  for package in "$@"; do
    [[ $installed == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# from_conda_forge FOLDER PACKAGE...: for what Debian lacks.
from_conda_forge() (
  mkdir -p "${1%/*}"
  exec 9> "$1.lock" && flock 9
  [ ! -e "$1/.installed" ] || exit 0
  command -v micromamba > /dev/null || { echo "Install micromamba first: it fetches ${*:2} from conda-forge." >&2; exit 1; }
  echo "Installing ${*:2}" >&2
  rm -rf "$1"
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2 &&
    touch "$1/.installed"
)

# Prints the address of apt's own Debian mirror, or fails.
debian_mirror() {
  local pick=(apt-get indextargets --no-release-info --format "\$(REPO_URI)" 'Component: main')
  "${pick[@]}" | grep '/debian/$' | sed -n 1p
}

# Puts the sources that cmake/sources.txt pins in CMake's download cache, from apt's own Debian mirror. What the
# mirror lacks, CMake downloads from its maker.
cache_sources() {
  local name sha256 address path archive mirror
  command -v apt-get > /dev/null || return 0
  while read -r name sha256 address path _; do
    archive=$cache/${address##*/}
    sha256sum --check --status <<< "$sha256  $archive" 2> /dev/null && continue
    mirror=${mirror:-$(debian_mirror)} || return 0
    echo "Fetching the source of $name" >&2
    mkdir -p "$cache"
    if /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User="$(id -un)" \
      download-file "${mirror}pool/$path" "$archive.part" "SHA256:$sha256" >&2 < /dev/null; then
      mv "$archive.part" "$archive"
    fi
  done < <(grep -v '^#' "$root/cmake/sources.txt")
}

need_to_build() { install_packages "${build_packages[@]}" "$@" && cache_sources; }
need_to_test() { need_to_build "${test_packages[@]}" "$@"; }
need_to_lint() { need_to_test "${lint_packages[@]}"; }

# configure FOLDER [CMAKE OPTION...]
configure() {
  local folder=$1
  shift
  if command -v ninja > /dev/null; then export CMAKE_GENERATOR=Ninja; fi
  cmake -S "$root" -B "$folder" --log-level=WARNING "$@" > /dev/null
}

# build FOLDER [TARGET...]
build() {
  local folder=$1
  shift
  cmake --build "$folder" --parallel "$(nproc)" --target all "$@" >&2
}
