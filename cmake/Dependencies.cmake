# Each least version is Debian 12's, the oldest that is tested.

find_package(Threads REQUIRED)
find_package(RocksDB CONFIG QUIET)
if(NOT RocksDB_FOUND)
  message(FATAL_ERROR "RocksDB 7.8 or later is missing, or a library that its CMake package asks "
                      "for. docs/install.md says how to get the libraries.")
endif()
include(cmake/Find.cmake)

docsim_check_version(RocksDB ${RocksDB_VERSION} 7.8)
if(RocksDB_VERSION VERSION_GREATER_EQUAL 11.1 AND RocksDB_VERSION VERSION_LESS 11.6)
  message(FATAL_ERROR "RocksDB ${RocksDB_VERSION} can delete live tables when a read-only "
                      "instance closes. Use a version before 11.1 or after 11.5.")
endif()

docsim_find_package(absl 20220623)
# Only the headers of these are used. base/simd.h says why for Highway.
docsim_find_package(Eigen3 3.4)
docsim_find_package(hwy 1.0.3)
docsim_find_package(tomlplusplus 3.3)
docsim_find_package(tsl-robin-map 1.2)

set(DOCSIM_DEPENDENCY_HEADERS ${rocksdb_headers})
set(DOCSIM_LIBRARIES rocksdb)
macro(docsim_core_module name least)
  docsim_find_module(${name} ${least} DOCSIM_DEPENDENCY_HEADERS DOCSIM_LIBRARIES)
endmacro()
docsim_core_module(icu-uc 72)
docsim_core_module(libcmark-gfm 0.29)
docsim_core_module(liblzma 5.4)
docsim_core_module(libxml-2.0 2.9.14)
docsim_core_module(libxxhash 0.8)
docsim_core_module(libzstd 1.5)
docsim_core_module(protobuf-lite 3.21)
docsim_core_module(simdjson 3.0)
docsim_core_module(yaml-0.1 0.2)
docsim_core_module(zlib 1.2)
list(REMOVE_ITEM DOCSIM_LIBRARIES cmark-gfm-extensions)  # not used, and packaged apart

find_program(DOCSIM_PROTOC protoc NO_DEFAULT_PATH PATHS ${DOCSIM_PREFIXES} PATH_SUFFIXES bin)
docsim_check_place(DOCSIM_PROTOC)
if(NOT DOCSIM_PROTOC)
  docsim_note_missing("protoc is missing")
endif()

if(DOCSIM_STEMMING)  # Snowball has neither kind of package
  list(APPEND DOCSIM_LIBRARIES stemmer)
  find_library(DOCSIM_SHARED_stemmer stemmer NO_DEFAULT_PATH PATHS ${DOCSIM_LIBRARY_FOLDERS})
  if(NOT DOCSIM_SHARED_stemmer)
    docsim_note_missing("libstemmer is missing. -DDOCSIM_STEMMING=OFF builds without stemming")
  endif()
endif()

if(DOCSIM_BUILD_CLI)
  docsim_find_module(libedit 3.1 DOCSIM_CLI_HEADERS DOCSIM_CLI_LIBRARIES)
  # Beast and Asio are all headers, which conda-forge offers without a package.
  find_path(DOCSIM_BOOST_HEADERS boost/beast.hpp NO_DEFAULT_PATH
            PATHS ${Boost_ROOT} ${DOCSIM_PREFIXES} PATH_SUFFIXES include)
  set(boost_version "")
  if(DOCSIM_BOOST_HEADERS)
    file(STRINGS ${DOCSIM_BOOST_HEADERS}/boost/version.hpp line REGEX "^#define BOOST_LIB_VERSION")
    string(REGEX REPLACE ".*\"([0-9]+)_([0-9]+).*" "\\1.\\2" boost_version "${line}")
  endif()
  docsim_check_version(Boost "${boost_version}" 1.74)
  list(APPEND DOCSIM_CLI_HEADERS ${DOCSIM_BOOST_HEADERS})
endif()
docsim_report_missing()

foreach(target IN ITEMS absl::status Eigen3::Eigen hwy::hwy tomlplusplus::tomlplusplus tsl::robin_map)
  get_target_property(headers ${target} INTERFACE_INCLUDE_DIRECTORIES)
  list(APPEND DOCSIM_DEPENDENCY_HEADERS ${headers})
endforeach()

docsim_link_group(docsim_shared_dependencies SHARED ${DOCSIM_LIBRARIES})
target_link_libraries(docsim_shared_dependencies INTERFACE
                      absl::hash absl::statusor absl::str_format absl::strings absl::time)

# Abseil's CMake package names only its shared libraries; these are their archives. Without them,
# as under conda, no archive will do: a program would get two copies of what a library loads.
get_target_property(absl_status_library absl::status LOCATION)
get_filename_component(absl_folder ${absl_status_library} DIRECTORY)
file(GLOB DOCSIM_ABSEIL_ARCHIVES ${absl_folder}/libabsl_*.a)
list(FILTER DOCSIM_ABSEIL_ARCHIVES EXCLUDE REGEX "flags|testing|test_util|matchers")

if(DOCSIM_ABSEIL_ARCHIVES AND (DOCSIM_BUILD_CLI OR DOCSIM_BUILD_TESTS))
  # RocksDB's pkg-config file does not name what its archive needs.
  docsim_link_group(docsim_program_dependencies STATIC ${DOCSIM_LIBRARIES} gflags snappy bz2 lz4
                    ${DOCSIM_CLI_LIBRARIES})
else()
  docsim_link_group(docsim_program_dependencies SHARED ${DOCSIM_CLI_LIBRARIES})
  target_link_libraries(docsim_program_dependencies INTERFACE docsim_shared_dependencies)
endif()
