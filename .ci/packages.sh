# The jobs that take weft as its users do. They build the programs and build files of the manual, and take weft from the
# last commit. .ci/run sources this.

users=$root/build-users
# Those that the manual's programs use.
few_families=-Dweft:families=layout,image

from_manual() { python3 test/docs/extract.py "$1" "docs/$2.md"; }

new_project() {
    rm -rf "$1"
    mkdir -p "$1/subprojects"
    from_manual cpp getting-started >"$1/main.cpp"
    from_manual cpp porting >"$1/ported.cpp"
    { from_manual meson getting-started && from_manual meson porting; } >"$1/meson.build"
    { from_manual cmake getting-started && from_manual cmake porting; } >"$1/CMakeLists.txt"
}

# check_programs FOLDER [RUNNER...]: both must print what the manual says.
check_programs() {
    "${@:2}" "$1/app" | diff - <(from_manual text getting-started)
    "${@:2}" "$1/ported" | diff - <(from_manual text porting)
}

# build_project FOLDER MESON_OPTION...: unoptimised, which is quicker and leaves the most to the linker.
build_project() {
    quietly meson setup "$1/build" "$1" --force-fallback-for=weft -Dwerror=true -Dweft:werror=true -Dwarning_level=3 \
        --buildtype=plain "-Dcpp_args=$no_inlining" "${@:2}"
    quietly ninja -C "$1/build" -j "$(nproc)"
}

wrap_weft() { from_manual ini getting-started | sed "s|^url = .*|url = file://$root|" >"$1/subprojects/weft.wrap"; }

from_git() {
    new_project "$1"
    wrap_weft "$1"
    build_project "$@"
}

cross_subproject() {
    from_git "$users/cross" "$few_families" --cross-file tools/aarch64.ini "-Dcpp_args=$no_inlining ${new_xsimd_flags[*]}"
    check_programs "$users/cross/build" "${on_arm[@]}"
}

archive() {
    new_project "$users/archive"
    quietly meson dist -C build --no-tests --allow-dirty
    tar -xf build/meson-dist/weft-*.tar.xz -C "$users/archive/subprojects" --one-top-level=weft --strip-components=1
    CXX=clang++-19 build_project "$users/archive" "$few_families"
    check_programs "$users/archive/build"
}

# use_installation BUILD FOLDER: installs under FOLDER, then builds with pkg-config, CMake and a bare compiler.
use_installation() {
    local prefix=$2/root/usr/local libraries
    new_project "$2"
    quietly meson install -C "$1" --no-rebuild --destdir "$2/root"
    libraries=$(dirname "$(find "$prefix" -name pkgconfig)")
    flags() { PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config "--define-variable=prefix=$prefix" --cflags --libs "$1"; }
    together "c++ -std=c++20 $2/main.cpp $(flags weft) -o $2/app" "c++ -std=c++20 $2/ported.cpp $(flags weft-acl) -o $2/ported"
    LD_LIBRARY_PATH=$libraries check_programs "$2"

    quietly cmake -S "$2" -B "$2/cmake" -G Ninja "-DCMAKE_PREFIX_PATH=$prefix"
    quietly cmake --build "$2/cmake"
    check_programs "$2/cmake"

    together "c++ -std=c++20 -I$prefix/include $2/main.cpp -L$libraries -lweft -pthread -fopenmp -o $2/app" \
        "c++ -std=c++20 -I$prefix/include examples/frequency_shift.cpp -o $2/typed"
    LD_LIBRARY_PATH=$libraries check_programs "$2"
    "$2/typed"
}

# fetch_content FOLDER CMAKE_OPTION...
fetch_content() {
    rm -rf "$1"
    mkdir -p "$1"
    from_manual CMake getting-started | sed "s|/path/to/weft|$root|" >"$1/CMakeLists.txt"
    quietly cmake -S "$1" -B "$1/build" -G Ninja "${@:2}"
    quietly cmake --build "$1/build"
    "$1/build/app"
}

# A subproject with one family, which holds no other's kernels; and the library of `native`, installed.
packaging() {
    new_project "$users/git"
    from_manual meson getting-started >"$users/git/meson.build"
    wrap_weft "$users/git"
    build_project "$users/git" -Dweft:families=layout
    "$users/git/build/app" | diff - <(from_manual text getting-started)
    nm -C "$users/git/build/subprojects/weft/src/libweft.a" >"$users/git/symbols"
    grep -q PadKernel::prepare "$users/git/symbols" || fail "families=layout lacks PadKernel"
    ! grep -E '(Addition|Morphology|Reduction)Kernel::prepare' "$users/git/symbols" || fail "families=layout holds other families"
    use_installation build "$users/static"
    fetch_content "$users/fetched"
    echo 'find_package(xsimd REQUIRED)' >"$users/own_xsimd.cmake"
    fetch_content "$users/fetched" "-DCMAKE_PROJECT_app_INCLUDE=$users/own_xsimd.cmake"
}

shared_subproject() {
    from_git "$users/shared" -Ddefault_library=shared -Dweft:default_library=shared "${new_xsimd_options[@]}"
    check_programs "$users/shared/build"
    use_installation "$users/shared/build" "$users/shared-installed"
}

# mock_xsimd FOLDER MAJOR MINOR: enough of that version to configure with.
mock_xsimd() {
    mkdir -p "$1/xsimd/config"
    printf '#define XSIMD_VERSION_%s\n' "MAJOR $2" "MINOR $3" >"$1/xsimd/config/xsimd_config.hpp"
    touch "$1/xsimd/xsimd.hpp"
}

# takes_xsimd wrap|system MESON_OPTION...
takes_xsimd() {
    local project=$users/xsimd taken=system
    rm -rf "$project/build"
    quietly meson setup "$project/build" "$project" "${@:2}"
    ! grep -q subprojects/xsimd/include "$project/build/compile_commands.json" || taken=wrap
    [[ $taken == "$1" ]] || fail "with '${*:2}', xsimd is the $taken's; wanted the $1's"
}

# cmake_finds 1|0 VERSIONS: of a weft whose version is 0.1.0.
cmake_finds() {
    local project=$users/versions
    rm -rf "$project"
    mkdir -p "$project"
    sed s/@VERSION@/0.1.0/ packaging/weftConfigVersion.cmake.in >"$project/weftConfigVersion.cmake"
    touch "$project/weftConfig.cmake"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' "find_package(weft $2 QUIET NO_DEFAULT_PATH PATHS $project)" \
        'message("${weft_FOUND}")' >"$project/find.cmake"
    [[ $(cmake -P "$project/find.cmake" 2>&1) == "$1" ]] || fail "find_package(weft $2) does not give weft_FOUND=$1"
}

# Which xsimd Meson takes, and which versions CMake accepts. Nothing is built or fetched.
build_files() {
    local project=$users/xsimd
    rm -rf "$project"
    mkdir -p "$project/subprojects/weft"
    cp -r meson.build meson_options.txt include src packaging "$project/subprojects/weft"
    cp -r subprojects/packagefiles/xsimd "$project/subprojects"
    mock_xsimd "$project/subprojects/xsimd/include" 14 3
    mock_xsimd "$project/old" 7 6
    printf '%s\n' "project('user', 'cpp')" "subproject('weft')" >"$project/meson.build"
    takes_xsimd system
    takes_xsimd wrap --force-fallback-for=xsimd
    takes_xsimd wrap --wrap-mode=forcefallback
    CPLUS_INCLUDE_PATH=$project/old takes_xsimd wrap
    PKG_CONFIG_LIBDIR=$project/old CPLUS_INCLUDE_PATH=$project/old takes_xsimd wrap

    for versions in '' 0.0.1 '0.1.0 EXACT' 0.0.1...0.1 '0.1...<0.2'; do cmake_finds 1 "$versions"; done
    for versions in 0.2 '0.0.1...<0.1' 0.0.1...0.0.9 0.2...0.3; do cmake_finds 0 "$versions"; done
}
