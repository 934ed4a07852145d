# shellcheck shell=bash
# Installs system packages on Debian and Ubuntu. The other scripts source this.

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named packages that are missing, and says so first.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu; carrying on as if these were installed: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing system packages: ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# The version of a package that apt would install, or nothing.
candidate_version() {
  LC_ALL=C apt-cache policy "$1" 2>/dev/null | sed -n 's/^ *Candidate: \([0-9].*\)/\1/p'
}

# What building the game and opening its window need.
need_game() {
  need_packages gcc libc6-dev libvulkan1 mesa-vulkan-drivers \
    libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0
  need_rust
}

# A toolchain as new as Cargo.toml asks for, through rustup if there is none.
need_rust() {
  local wanted found
  wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  found=$(rustc --version 2>/dev/null | cut -d' ' -f2) || true
  [[ $(printf '%s\n' "$wanted" "$found" | sort -V | head -n 1) == "$wanted" ]] && return
  if ! rustup toolchain list 2>/dev/null | grep -q "^$wanted"; then
    install_rust "$wanted"
  fi
  PATH=$(dirname "$(rustup which --toolchain "$wanted" cargo)"):$PATH
}

install_rust() {
  echo "Installing Rust $1 with rustup, in your home folder" >&2
  if ! command -v rustup >/dev/null; then
    need_packages curl ca-certificates
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
      sh -s -- -y --no-modify-path --default-toolchain none >&2
  fi
  rustup toolchain install "$1" >&2
}
