# For the scripts in scripts/tools to source. Each set of packages gets a folder, and is installed once.
tools="${TESTWORTH_TOOLS:-$HOME/.cache/testworth-tools}"

has() {
  [[ -f $tools/$1/installed.txt && $(<"$tools/$1/installed.txt") == "${*:2}" ]]
}

install() {
  has "$@" && return
  mkdir -p "$tools/$1"
  npm install --prefix "$tools/$1" --no-audit --no-fund --ignore-scripts "${@:2}"
  echo "${*:2}" >"$tools/$1/installed.txt"
}

# The package `node` fetches its program in an install script.
install_node() {
  install "node-$1" --ignore-scripts=false "node@$1"
}
