cmake_minimum_required(VERSION 4.4)
project(docsim VERSION 1.1.0 LANGUAGES CXX
        DESCRIPTION "An embedded index of similar documents, exact and fast")

set(least_GNU 16)
set(least_Clang 22)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${least_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} has version ${CMAKE_CXX_COMPILER_VERSION}. Use GCC "
                      "${least_GNU} or Clang ${least_Clang}, or later, and configure with --fresh.")
endif()

option(DOCSIM_BUILD_CLI "Build the docsim command" ${PROJECT_IS_TOP_LEVEL})
option(DOCSIM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DOCSIM_BUILD_PYTHON "Build the Python package" OFF)
option(DOCSIM_INSTALL "Add rules for cmake --install and CPack" ${PROJECT_IS_TOP_LEVEL})
option(DOCSIM_STEMMING "Stem words with Snowball's libstemmer" ON)
set(DOCSIM_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=. They turn assertions on")

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)  # for libraries outside the system's folders

include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__cpp_lib_containers_ranges version DOCSIM_HAS_NEW_LIBRARY)
if(NOT DOCSIM_HAS_NEW_LIBRARY)
  message(FATAL_ERROR "The standard library of ${CMAKE_CXX_COMPILER} is too old. Give Clang that of "
                      "GCC 16 with --gcc-install-dir, and configure with --fresh.")
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
  find_program(CCACHE_PROGRAM ccache)
  if(CCACHE_PROGRAM)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE_PROGRAM})
  endif()
endif()

# A fused multiply-add would give a score another last bit on ARM64, or under -march=native.
# -Wno-cpp: Debian's Abseil includes <ciso646>, which warns.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-cpp -Werror=enum-compare
                    -fno-semantic-interposition -fno-math-errno -ffp-contract=off)
if(DOCSIM_SANITIZE)
  add_compile_options(-fsanitize=${DOCSIM_SANITIZE} -fno-sanitize-recover=all -g1
                      -UNDEBUG -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${DOCSIM_SANITIZE})
endif()

include(cmake/Dependencies.cmake)
include(cmake/Unity.cmake)

# All of the library's code, compiled once. Each folder adds its own sources. The targets below add
# the libraries that it needs, so that no program gets two copies of one.
add_library(docsim_core STATIC)
target_include_directories(docsim_core PUBLIC include PRIVATE .)
target_include_directories(docsim_core SYSTEM PUBLIC ${DOCSIM_DEPENDENCY_HEADERS}
                           PRIVATE ${PROJECT_BINARY_DIR})
if(DOCSIM_STEMMING)
  file(SHA1 ${DOCSIM_SHARED_stemmer} stemmer_build)
  target_compile_definitions(docsim_core PRIVATE DOCSIM_STEMMER_BUILD="${stemmer_build}")
endif()
add_subdirectory(proto)
add_subdirectory(system)
add_subdirectory(base)
add_subdirectory(storage)
add_subdirectory(index)
docsim_unite(docsim_core)

# For other projects. Abseil is part of the interface, so they share its libraries with this one.
add_library(docsim_shared SHARED $<TARGET_OBJECTS:docsim_core>)
add_library(docsim::docsim ALIAS docsim_shared)
add_dependencies(docsim_shared docsim_core)
set_target_properties(docsim_shared PROPERTIES
                      OUTPUT_NAME docsim EXPORT_NAME docsim LINKER_LANGUAGE CXX
                      VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(docsim_shared PUBLIC cxx_std_20)  # all that its headers need
target_include_directories(docsim_shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(docsim_shared PUBLIC absl::status absl::statusor
                      PRIVATE docsim_shared_dependencies)
target_link_options(docsim_shared PRIVATE LINKER:--as-needed,-Bsymbolic-functions)
if(NOT DOCSIM_SANITIZE)
  target_link_options(docsim_shared PRIVATE LINKER:--no-undefined)
endif()

if(DOCSIM_BUILD_CLI OR DOCSIM_BUILD_PYTHON OR DOCSIM_BUILD_TESTS)
  add_subdirectory(service)
endif()

# For this project's programs, which must start quickly.
if(DOCSIM_BUILD_CLI OR DOCSIM_BUILD_TESTS)
  add_library(docsim_static INTERFACE)
  target_link_libraries(docsim_static INTERFACE docsim_service docsim_core
                        docsim_program_dependencies)
endif()

if(DOCSIM_BUILD_CLI)
  add_subdirectory(cli)
endif()
if(DOCSIM_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(DOCSIM_INSTALL)
  include(cmake/Install.cmake)
  include(cmake/Package.cmake)
endif()
if(DOCSIM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tests/packaging)
  add_subdirectory(tests/python)
endif()
