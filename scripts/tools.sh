# shellcheck shell=bash
# Puts pinned tools on PATH. Each has a folder in the user's cache, named by its version, which checkouts share.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/planlens

announce() { printf '\n==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }

# need TOOL...: the names are those of environment.yml, and wasm-bindgen, node_modules and chromium.
need() {
  local tool
  for tool; do
    case $tool in
      wasm-bindgen) cached "$tool" "$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)" from_cargo wasm-bindgen-cli ;;
      node_modules) need_node_modules ;;
      chromium) need_chromium ;;
      *)
        if have micromamba; then
          need_with_micromamba "$tool" "$(pinned "$tool")"
        elif have rustup; then
          need_with_rustup "$tool" "$(pinned "$tool")"
        else
          fail "install micromamba (https://mamba.readthedocs.io), or rustup (https://rustup.rs) and Node.js, then run this again."
        fi
        ;;
    esac
  done
}

pinned() { sed -n "s/^  - $1=//p" environment.yml; }

# cached TOOL VERSION INSTALLER PACKAGE...: a folder whose marker does not list those packages is made anew.
cached() {
  local folder=$cache/$1-$2
  if [[ ! -e $folder/.installed || $(<"$folder/.installed") != "${*:4}" ]]; then
    announce "Installing $1 $2 into $folder"
    rm -rf "$folder"
    "$3" "$folder" "$2" "${@:4}"
    echo "${*:4}" >"$folder/.installed"
  fi
  PATH=$folder/bin:$PATH
}

# The installers take FOLDER VERSION PACKAGE...
from_conda() {
  local packages=("${@:3}")
  micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "${packages[@]/%/==$2}"
}
# These tools run for seconds, so a quick build matters more than a fast program.
from_cargo() { CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off cargo install --locked --root "$1" "$3@$2"; }
from_npm() { npm install --global --prefix "$1" "$3@$2"; }
from_go() { GOBIN=$1/bin go install "$3@v$2"; }

need_with_micromamba() {
  case $1 in
    rust)
      have cc || fail "Rust needs a linker. Install a C compiler, such as Debian's build-essential or Xcode's command line tools."
      cached rust "$2" from_conda rust rust-src rust-std-wasm32-unknown-unknown
      ;;
    firefox)
      cached firefox "$2" from_conda firefox
      # geckodriver refuses the link in bin/.
      PATH=$cache/firefox-$2/bin/FirefoxApp:$PATH
      ;;
    *) cached "$1" "$2" from_conda "$1" ;;
  esac
}

need_with_rustup() {
  case $1 in
    rust)
      export RUSTUP_TOOLCHAIN=$2
      rustup toolchain install "$2" --no-self-update --profile minimal --component clippy,rustfmt,rust-src --target wasm32-unknown-unknown
      ;;
    trunk | mdbook | wasm-pack | geckodriver) cached "$1" "$2" from_cargo "$1" ;;
    binaryen) cached "$1" "$2" from_npm binaryen ;;
    actionlint) cached "$1" "$2" from_go github.com/rhysd/actionlint/cmd/actionlint ;;
    nodejs) have npm || ask_for Node.js "$2" ;;
    go-nocgo) have go || ask_for Go "$2" ;;
    # The recordings are those of one release.
    terraform) [[ $(terraform version 2>/dev/null) == *"Terraform v$2"$'\n'* ]] || ask_for Terraform "$2" ;;
    *) have "$1" || ask_for "$1" "$2" ;;
  esac
}

ask_for() { fail "install $1 $2, or micromamba (https://mamba.readthedocs.io) to have that done for you."; }

need_node_modules() {
  if ! cmp -s package-lock.json node_modules/.installed; then
    announce "Installing the packages of package-lock.json"
    npm ci
    cp package-lock.json node_modules/.installed
  fi
  PATH=$PWD/node_modules/.bin:$PATH
}

find_chromium() {
  local name
  for name in ${CHROMIUM:+"$CHROMIUM"} chromium chromium-browser google-chrome; do
    command -v "$name" && return
  done
}

# conda-forge has no Chromium, so only root can be spared installing it.
need_chromium() {
  if ! find_chromium >/dev/null && ((EUID == 0)) && have apt-get; then
    announce "Installing Chromium"
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends chromium fonts-dejavu-core
  fi
  CHROMIUM=$(find_chromium) || fail "install Chromium or Chrome (on Debian: sudo apt-get install chromium), or set CHROMIUM to its path."
  export CHROMIUM
}
