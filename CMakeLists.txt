cmake_minimum_required(VERSION 3.24)
project(docsim VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "An embedded index of similar documents, exact and fast")

option(DOCSIM_BUILD_CLI "Build the docsim command" ON)
option(DOCSIM_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
set(DOCSIM_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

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

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-semantic-interposition
                    -fno-math-errno)
if(DOCSIM_SANITIZE)
  add_compile_options(-fsanitize=${DOCSIM_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${DOCSIM_SANITIZE})
endif()

include(cmake/Dependencies.cmake)

# All of the library's code. Each folder adds its own sources.
add_library(docsim_core STATIC)
target_include_directories(docsim_core PUBLIC include PRIVATE .)
target_include_directories(docsim_core SYSTEM PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(docsim_core PUBLIC docsim_abseil)
add_subdirectory(proto)
add_subdirectory(storage)
add_subdirectory(index)

# The library with its dependencies linked statically, for programs that must start quickly.
add_library(docsim_static INTERFACE)
target_link_libraries(docsim_static INTERFACE docsim_core)
target_link_libraries(docsim_core PRIVATE docsim_static_dependencies)

if(DOCSIM_BUILD_CLI)
  add_subdirectory(cli)
endif()
if(DOCSIM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
