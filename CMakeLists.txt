# For FetchContent and add_subdirectory: defines weft::headers, the typed layer. Meson builds the library; once that is
# installed, find_package(weft) has weft::weft and weft::acl too.

cmake_minimum_required(VERSION 3.18)
project(weft LANGUAGES CXX)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  message(FATAL_ERROR "CMake takes weft only as a part of your project. To build it alone: meson setup build")
endif()

add_library(weft_headers INTERFACE)
add_library(weft::headers ALIAS weft_headers)
target_compile_features(weft_headers INTERFACE cxx_std_20)
target_include_directories(weft_headers SYSTEM INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")

find_package(Threads REQUIRED)
target_link_libraries(weft_headers INTERFACE Threads::Threads)

# xsimd is the project's own, the system's or a fetched one.
if(NOT TARGET xsimd)
  find_path(WEFT_XSIMD_INCLUDE_DIR xsimd/xsimd.hpp)
  if(NOT WEFT_XSIMD_INCLUDE_DIR)
    include(FetchContent)
    file(STRINGS subprojects/xsimd.wrap wrap REGEX "^(url|revision) = ")
    list(TRANSFORM wrap REPLACE "^.* = " "")
    list(POP_FRONT wrap url revision)
    FetchContent_Declare(xsimd GIT_REPOSITORY "${url}" GIT_TAG "${revision}" GIT_SHALLOW ON SOURCE_SUBDIR include)
    FetchContent_MakeAvailable(xsimd)
    set(WEFT_XSIMD_INCLUDE_DIR "${xsimd_SOURCE_DIR}/include")
  endif()
  target_include_directories(weft_headers SYSTEM INTERFACE "${WEFT_XSIMD_INCLUDE_DIR}")
else()
  # Debian's target links to xtl, which it does not define.
  target_include_directories(weft_headers SYSTEM INTERFACE "$<TARGET_PROPERTY:xsimd,INTERFACE_INCLUDE_DIRECTORIES>")
endif()
