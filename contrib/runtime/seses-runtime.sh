#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Builds a hardened sysroot for seses-gcc.  This file reads the options, runs
# the steps of steps.sh that are still to do, and moves the result into place.
#
# Everything is made in a work folder, so that the prefix is either whole or
# absent.  A step that has finished leaves a stamp there.

set -eu

home=$(dirname "$(realpath "$0")")
driver=$home/seses-gcc

usage() {
  cat <<END
Usage: seses-runtime --prefix=DIR [--mode=MODE] [--libc=glibc] [OPTION]...
Build a C library, the start files, libgcc and libstdc++ in hardened code, for
'seses-gcc --seses-runtime=DIR'.  If it is stopped, run it again to go on.

  --prefix=DIR        where the runtime goes: a new or an empty folder
  --mode=MODE         full by default; and so on for each argument of the
                      plugin, which 'seses-gcc --seses-help' lists
  --libc=musl|glibc   musl for static programs, or glibc for any (musl)
  --languages=c|c,c++ whether to build libstdc++ (c,c++)
  --cflags=FLAGS      for all of the runtime (-O2)
  --musl-source=TREE  your own musl, in place of the distribution's
  --glibc-source=TREE your own glibc, 2.36 or later
  --gcc-source=TREE   your own GCC, of the compiler's major version
  --downloads=DIR     keep the distribution's sources here for later builds
  --work=DIR          a new folder to build in (DIR.partial)
  --keep-work         leave that folder, as for running glibc's tests
  -j N, --jobs=N      compile N files at once (one for each core)
  --help              print this text
  --version           print the version

See seses-runtime(1).
END
}

fail() {
  printf 'seses-runtime: error: %s\n' "$1" >&2
  exit "${2:-1}"
}

bad_usage() {
  fail "$1; see seses-runtime --help" 2
}

absolute() {
  realpath -m -- "$1"
}

add_setting() {
  problem=$("$driver" "--seses-$1" -dumpversion 2>&1) ||
    bad_usage "${problem#*error: }"
  settings="$settings$1
"
}

read_option() {
  value=${1#*=}
  case $1 in
    --help) usage && exit ;;
    --version) "$driver" --seses-version | sed s/gcc/runtime/ && exit ;;
    --keep-work) keeps_work=yes ;;
    --*=) bad_usage "$1 needs a value" ;;
    --libc=musl | --libc=glibc) libc=$value ;;
    --libc=*) bad_usage "--libc takes musl or glibc" ;;
    --prefix=*) prefix=$(absolute "$value") ;;
    --languages=c | --languages=c,c++) languages=$value ;;
    --languages=*) bad_usage "--languages takes c or c,c++" ;;
    --cflags=*seses*) bad_usage "give the plugin's arguments as --KEY=VALUE" ;;
    --cflags=*) cflags=$value ;;
    --musl-source=* | --glibc-source=*)
      libc_source=$(absolute "$value") source_option=${1%%=*}
      ;;
    --gcc-source=*) gcc_source=$(absolute "$value") ;;
    --downloads=*) downloads=$(absolute "$value") ;;
    --work=*) work=$(absolute "$value") ;;
    --jobs=*) jobs=$value ;;
    -j?*) jobs=${1#-j} ;;
    --mode=*) mode=$value ;;
    --report=*) add_setting "report=$(absolute "$value")" ;;
    --*=*) add_setting "${1#--}" ;;
    *) bad_usage "'$1' is not of the form --OPTION=VALUE" ;;
  esac
}

read_options() {
  prefix='' work='' downloads='' libc_source='' gcc_source='' settings=''
  libc=musl keeps_work='' mode=full languages=c,c++ cflags=-O2 jobs=$(nproc)
  while [ $# -gt 0 ]; do
    if [ "$1" = -j ] && [ $# -gt 1 ]; then
      shift
      jobs=$1
    else
      read_option "$1"
    fi
    shift
  done
  add_setting "mode=$mode"
  [ -n "$prefix" ] || bad_usage "say where the runtime goes with --prefix=DIR"
  [ -z "$libc_source" ] || [ "$source_option" = "--$libc-source" ] ||
    bad_usage "$source_option does not go with --libc=$libc"
  case $jobs in
    '' | 0* | *[!0-9]*) bad_usage "'$jobs' is not a number of jobs" ;;
  esac
}

need_program() {
  command -v "$1" >/dev/null || fail "$1 is missing; $2"
}

check_tools() {
  case $("$driver" -dumpmachine) in
    x86_64-*linux*) ;;
    *) fail "the runtime is for x86-64 Linux, and this GCC is not" ;;
  esac
  gcc_version=$("$driver" -dumpfullversion)
  gcc_major=${gcc_version%%.*}
  [ -f "$("$driver" -print-file-name=plugin)/include/tm.h" ] ||
    fail "libgcc needs GCC's own headers; install gcc-$gcc_major-plugin-dev"
  need_program make "install make"
  [ "$languages" = c ] ||
    "$home/seses-g++" -E -x c++ /dev/null >/dev/null ||
    fail "install g++-$gcc_major, or give --languages=c"
  if [ "$libc" = glibc ]; then
    for program in bison gawk python3; do
      need_program $program "glibc's build needs it, so install $program"
    done
  fi
  if [ -z "$libc_source" ] || [ -z "$gcc_source" ]; then
    need_program apt-get "give --$libc-source=TREE and --gcc-source=TREE"
    need_program dpkg-source "install dpkg-dev"
  fi
}

check_sources() {
  case $libc in
    musl) sign=crt/crt1.c ;;
    glibc) sign=elf/rtld.c ;;
  esac
  [ -z "$libc_source" ] || [ -f "$libc_source/$sign" ] ||
    fail "$libc_source is not a source tree of $libc: it has no $sign"
  [ -n "$gcc_source" ] || return 0
  [ -f "$gcc_source/gcc/BASE-VER" ] ||
    fail "$gcc_source is not a source tree of GCC: it has no gcc/BASE-VER"
  version=$(cat "$gcc_source/gcc/BASE-VER")
  [ "${version%%.*}" = "$gcc_major" ] ||
    fail "$gcc_source is GCC $version, and the compiler is $gcc_version"
}

# All that decides what the runtime holds.  The driver reads some of it.
print_manifest() {
  printf '%s' "$settings" | sed 's/^/argument=/'
  cat <<END
languages=$languages
gcc=$gcc_version
seses=$("$driver" --seses-version | sed 's/^[^ ]* //; s/,.*//')
cflags=$cflags
libc=$libc
$libc-source=$libc_source
gcc-source=$gcc_source
tools=$(cat "$home/seses.so" "$home/libexec/as" "$home/support/seses-ld" |
    sha256sum | cut -d' ' -f1)
END
  [ "$libc" = musl ] || echo "prefix=$prefix"
}

has_manifest() {
  print_manifest | cmp -s - "$1/manifest"
}

is_empty() {
  [ ! -e "$1" ] || { [ -d "$1" ] && [ -z "$(ls -A "$1")" ]; }
}

# Exit unless there is a runtime to build, and a place for it.
check_prefix() {
  if has_manifest "$prefix"; then
    echo "$prefix holds this runtime already."
    exit
  fi
  [ ! -f "$prefix/lib/runtime.specs" ] ||
    fail "$prefix holds a runtime of other settings or tools; remove it first"
  is_empty "$prefix" || fail "$prefix exists, and is not an empty folder"
  [ "$libc" = musl ] || is_plain_path "$prefix" ||
    fail "glibc cannot be built for '$prefix'; use only letters, digits and _./+-"
  nearest=$prefix
  while [ ! -e "$nearest" ]; do
    nearest=$(dirname "$nearest")
  done
  [ -w "$nearest" ] || fail "cannot write to $nearest"
}

# The makefiles of the C libraries and GCC do not quote their paths.
is_plain_path() {
  case $1 in
    *[!A-Za-z0-9_./+-]*) return 1 ;;
  esac
}

choose_work_folder() {
  if [ -z "$work" ]; then
    work=$prefix.partial
    if ! is_plain_path "$work" ||
      { [ -d "$prefix" ] && [ ! -w "$(dirname "$prefix")" ]; }; then
      name=$(printf '%s' "$prefix" | sha256sum | cut -c1-16)
      work=$(absolute "${TMPDIR:-/tmp}")/seses-runtime-$name
    fi
  fi
  is_plain_path "$work" ||
    fail "cannot build in '$work'; give --work=DIR with a plain name"
  case $work/ in
    "$prefix"/*) fail "the work folder must be outside the prefix" ;;
  esac
  for kept in "$prefix" "$downloads"; do
    case $kept/ in
      "$work"/*) fail "$kept is inside the work folder, which is removed" ;;
    esac
  done
}

enter_work_folder() {
  # It is removed at the end, so it must be ours.
  is_empty "$work" || [ -f "$work/seses-runtime.lock" ] ||
    fail "$work exists, and is not a work folder of seses-runtime"
  mkdir -p "$(dirname "$work")"
  [ -d "$work" ] || mkdir -m 700 "$work"
  # shellcheck disable=SC3067 # every sh of Linux has -O
  [ -O "$work" ] || fail "$work belongs to another user"
  cd "$work"
  exec 9>seses-runtime.lock
  if ! flock -n 9; then
    echo "Waiting for another seses-runtime in $work"
    flock 9
    check_prefix
  fi

  if has_manifest build && [ -d build/stage ]; then
    echo "Going on with the build in $work"
  else
    rm -rf build
    mkdir -p build/stage build/logs build/stamps
    # The driver must take the stage for a runtime, although it is elsewhere.
    print_manifest | grep -v '^prefix=' >build/stage/manifest
    print_manifest >build/manifest
  fi
  cd build
}

# Read make's commands, and now and then say how many files it has compiled.
show_progress() {
  count=0
  while IFS= read -r line; do
    case $line in
      libtool:*) ;;
      *" -c "*.[cso]* | *" -c "*.S*)
        count=$((count + 1))
        [ $((count % $1)) -ne 0 ] || echo "      $count files"
        ;;
    esac
  done
}

run_step() {
  if [ -f "stamps/$1" ]; then
    echo "$2 (done before)"
    return
  fi
  echo "$2"
  case $1 in
    build_libstdcxx) interval=20 ;;
    *) interval=200 ;;
  esac
  { sh "$home/support/steps.sh" "$1" && : >"stamps/$1"; } </dev/null 2>&1 |
    tee "logs/$1.log" | show_progress $interval
  [ ! -f "stamps/$1" ] || return 0
  grep -v -F "$PWD/bin/" "logs/$1.log" | tail -n 20 >&2
  fail "that step failed; its log is $PWD/logs/$1.log.
Run the same command to go on, or remove $work to start afresh."
}

list_steps() {
  cat <<END
get_libc Getting $libc's source
get_gcc Getting GCC's source
configure_libc Configuring $libc
build_libc Building $libc
configure_libgcc Configuring libgcc
build_libgcc Building libgcc and the start files
END
  [ "$languages" = c ] || cat <<END
configure_libstdcxx Configuring libstdc++
build_libstdcxx Building libstdc++
END
  echo "check Checking the runtime"
}

run_steps() {
  : "${downloads:=$work/downloads}"
  export home settings languages cflags jobs downloads gcc_major \
    libc libc_source gcc_source prefix
  total=$(list_steps | wc -l) number=0
  while read -r step title; do
    number=$((number + 1))
    run_step "$step" "[$number/$total] $title"
  done <<END
$(list_steps)
END
  cat verdict
}

# The driver takes nothing for a runtime until it has its manifest.
copy_into_place() {
  created=$([ -d "$prefix" ] || echo yes)
  if ! mkdir -p "$prefix" ||
    ! cp -RP stage/include stage/lib manifest "$prefix"; then
    rm -rf "${prefix:?}/include" "${prefix:?}/lib" "$prefix/manifest"
    [ -z "$created" ] || rmdir "$prefix"
    fail "cannot write $prefix; the build is kept in $work"
  fi
}

move_into_place() {
  trap '' HUP INT TERM
  is_empty "$prefix" || fail "$prefix is no longer empty"
  if [ "$work" = "$prefix.partial" ] && [ ! -e "$prefix" ]; then
    cp manifest stage
    mv -T stage "$prefix"
  else
    copy_into_place
  fi
  cd /
  [ -n "$keeps_work" ] || rm -rf "$work"
}

read_options "$@"
check_tools
check_sources
check_prefix
choose_work_folder
enter_work_folder
run_steps
move_into_place
echo "The runtime is in $prefix"
