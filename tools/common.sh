# What the scripts in this folder share. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

fail() {
    echo "$(basename "$0"): $*" >&2
    exit 1
}

# Prints the calling script's opening comment.
usage() {
    sed -n '2,/^set /s/^# \?//p' "$0"
    exit 0
}

# have PROBE: whether a command, or a <header>, is there.
have() {
    if [[ $1 == \<* ]]; then
        printf '#if !__has_include(%s)\n#error\n#endif\n' "$1" | "${CXX:-c++}" -E -x c++ - >/dev/null 2>&1
    else
        command -v "$1" >/dev/null || [[ -e $1 ]]
    fi
}

# missing PACKAGE=PROBE...: prints the Debian packages whose probe finds nothing.
missing() {
    local entry
    for entry; do
        have "${entry#*=}" || echo "${entry%%=*}"
    done
}

# install_packages PACKAGE...: false where there is no apt, or no way to use it.
install_packages() {
    local as_root=()
    command -v apt-get >/dev/null || return 1
    if ((EUID != 0)); then
        command -v sudo >/dev/null || return 1
        as_root=(sudo)
    fi
    echo "Installing with apt: $*" >&2
    "${as_root[@]}" apt-get -qq update >&2 &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends install "$@" >/dev/null
}

# need PACKAGE=PROBE...: installs what is missing, or names it and stops.
need() {
    local packages
    mapfile -t packages < <(missing "$@")
    ((${#packages[@]} == 0)) || install_packages "${packages[@]}" ||
        fail "please install what Debian calls: ${packages[*]}"
}

# want PACKAGE=PROBE...: the same for what the build can fetch or do without.
want() {
    local packages
    mapfile -t packages < <(missing "$@")
    ((${#packages[@]} == 0)) || install_packages "${packages[@]}" ||
        echo "Going on without what Debian calls: ${packages[*]}" >&2
}

need_toolchain() {
    need "g++=${CXX:-c++}" meson=meson ninja-build=ninja pkg-config=pkg-config python3=python3 "$@"
    want 'libxsimd-dev=<xsimd/xsimd.hpp>'
}

# Sets `build` and `setup_options` for AArch64, and `runner` to what runs its programs here.
use_aarch64() {
    if [[ $(uname -m) != aarch64 ]]; then
        need g++-aarch64-linux-gnu=aarch64-linux-gnu-g++ qemu-user=qemu-aarch64
        build=$root/build-aarch64
        setup_options=(--cross-file "$root/tools/aarch64.ini")
        runner=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
    fi
}

# quietly COMMAND...: shows the output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# configure OPTION...: sets up `build`, or changes its options.
configure() {
    if [[ ! -f $build/build.ninja ]]; then
        echo "Setting up ${build#"$root"/}" >&2
        quietly meson setup "$build" "$root" "${setup_options[@]}" "$@"
    elif (($# > 0)); then
        quietly meson configure "$build" "$@"
    fi
}

# Fetches Arm Compute Library into `acl`, unless it is there. False if it cannot be had.
fetch_acl() {
    [[ ! -d $acl/usr ]] || return 0
    echo "Fetching Arm Compute Library" >&2
    "$root/tools/get-arm64" "$acl" libarm-compute-dev >&2
}

# Fetches the libraries of the ONNX runner for AArch64 into `arm_onnx`, unless they are there.
fetch_arm_onnx() {
    [[ -d $arm_onnx ]] || "$root/tools/get-arm64" "$root/build-onnx" libonnx-dev libonnx1 libprotobuf-dev libprotobuf32 zlib1g >&2
}

# Gathers the helper code that ACL's users copy into `acl_helpers`, away from ACL's own arm_compute/.
link_acl_helpers() {
    fetch_acl || fail "Arm Compute Library could not be fetched"
    mkdir -p "$acl_helpers"
    ln -sfn "$acl"/usr/include/aarch64-linux-gnu/{utils,support,half,libnpy,stb} -t "$acl_helpers"
}

# build_against_acl PROGRAM SOURCE: links SOURCE, a path from the root, with the differential catalogue and the real
# library, whose headers need C++17. It compiles only what has changed.
build_against_acl() {
    local source object objects=()
    for source in "$root/$2" "$root"/test/differential/{catalogue,instance,operand}.cpp "$root"/test/differential/catalogue/*.cpp; do
        object=$acl/objects/${source#"$root"/}.o
        objects+=("$object")
        [[ ! -f $object || $(find "$source" "$root"/test/differential/*.hpp "$root/tools/common.sh" -newer "$object") ]] || continue
        echo "Compiling ${source#"$root"/} against Arm Compute Library" >&2
        mkdir -p "$(dirname "$object")"
        aarch64-linux-gnu-g++ -std=c++17 -O1 -w -DREAL_ACL -I"$acl/usr/include/aarch64-linux-gnu" -c "$source" -o "$object"
    done
    aarch64-linux-gnu-g++ -static "${objects[@]}" "$acl"/usr/lib/aarch64-linux-gnu/libarm_compute{,_core}-static.a -o "$1"
}

acl=$root/build-acl
acl_helpers=$acl/helpers
arm_onnx=$root/build-onnx/usr/lib/aarch64-linux-gnu
onnx=('libonnx-dev=<onnx/onnx_pb.h>' 'libprotobuf-dev=<google/protobuf/message.h>')
onnx_tests=(libonnx-testdata=/usr/share/libonnx-testdata python3-onnx=/usr/lib/python3/dist-packages/onnx)
# For unoptimised builds, where forced inlining would treble the time to compile.
no_inlining='-Dalways_inline=unused -Dflatten=unused'
clang=(clang-19=clang++-19 libclang-rt-19-dev=/usr/lib/llvm-19/lib/clang/19/lib/linux)
peers=('libopencv-imgproc-dev=<opencv4/opencv2/imgproc.hpp>' 'libvolk2-dev=<volk/volk.h>' 'libeigen3-dev=<eigen3/Eigen/Core>' 'libyuv-dev=<libyuv.h>'
    'libopenblas-dev=<openblas_config.h>' 'libdnnl-dev=<dnnl.hpp>' 'libfftw3-dev=<fftw3.h>' 'libopencv-objdetect-dev=<opencv4/opencv2/objdetect.hpp>'
    'libopencv-features2d-dev=<opencv4/opencv2/features2d.hpp>' 'libopencv-video-dev=<opencv4/opencv2/video.hpp>' 'libopencv-dnn-dev=<opencv4/opencv2/dnn.hpp>')
build=$root/build
setup_options=()
runner=()
