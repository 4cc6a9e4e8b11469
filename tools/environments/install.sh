# shellcheck shell=bash
# Installs the locked environments into .deps. For scripts to source, with pipefail on and `root` the checkout.

deps=${root:?}/.deps

die() {
  echo "error: $*" >&2
  exit 1
}

[[ $(uname -sm) == "Linux x86_64" ]] ||
  die "Vouch builds only on x86-64 Linux, and this is $(uname -sm). Use a container or a virtual machine."
[[ $root != *[[:space:]]* ]] || die "the toolchain cannot work below a path with spaces. Move $root."

download_micromamba() {
  local url=${MICROMAMBA_URL:-https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64}
  local sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3
  local part=$deps/micromamba.part
  echo "Downloading micromamba" >&2
  curl --fail --silent --show-error --location --retry 3 --connect-timeout 30 --create-dirs --output "$part" "$url" ||
    die "cannot download micromamba. Put it on PATH, or set MICROMAMBA_URL to a mirror."
  sha256sum --check --status <<<"$sha256  $part" ||
    die "the download is not micromamba 2.9.0: its checksum differs. Check MICROMAMBA_URL and any proxy."
  chmod +x "$part"
  mv "$part" "$deps/micromamba"
}

# Runs micromamba, so that it writes only in .deps, yet reads the user's mirror and proxy settings.
in_micromamba() {
  local program own=$deps/mamba
  local settings=("HOME=$own" "XDG_CACHE_HOME=$own/cache" "MAMBA_ROOT_PREFIX=$own" "CONDA_PKGS_DIRS=$own/pkgs")
  program=$(type -P micromamba) || program=$deps/micromamba
  [[ -x $program ]] || download_micromamba
  [[ -f ${HOME-}/.condarc ]] && settings+=("CONDARC=${CONDARC:-$HOME/.condarc}")
  [[ -f ${HOME-}/.mambarc ]] && settings+=("MAMBARC=${MAMBARC:-$HOME/.mambarc}")
  env "${settings[@]}" "$program" "$@"
}

# Brings .deps/NAME up to NAME.lock. Its stamp is the path that it was made for, then the lock that it was made from.
install_environment() {
  local lock=$root/tools/environments/$1.lock prefix=$deps/$1 stamp=$deps/$1.stamp
  local wanted installed="" action=install packages
  wanted=$prefix$'\n'$(<"$lock")
  if [[ -f $stamp && -d $prefix ]]; then installed=$(<"$stamp"); fi
  if [[ $installed == "$wanted" ]]; then return; fi

  # An environment that was left unfinished, or has moved, cannot be updated in place.
  if [[ $installed != "$prefix"$'\n'* ]]; then
    rm -rf "$prefix" "$stamp"
    action=create
  fi
  mapfile -t packages <"$lock"
  echo "Installing ${#packages[@]} packages into $prefix" >&2
  in_micromamba "$action" --yes --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}" |
    sed -u '/^To activate/,$d' ||
    die "cannot install the packages of $lock. Check the network and the free disk space, then try again."
  echo "$wanted" >"$stamp"
}
