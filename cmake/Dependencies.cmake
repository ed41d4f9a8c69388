find_package(Threads REQUIRED)
find_package(RocksDB REQUIRED)
if(RocksDB_VERSION VERSION_LESS 7.8)
  message(FATAL_ERROR "RocksDB ${RocksDB_VERSION} is too old. Use 7.8 or later.")
elseif(RocksDB_VERSION VERSION_GREATER_EQUAL 11.1 AND RocksDB_VERSION VERSION_LESS 11.6)
  message(FATAL_ERROR "RocksDB ${RocksDB_VERSION} can delete live tables when a read-only "
                      "instance closes. Use a version before 11.1 or after 11.5.")
endif()

# The rest comes from where RocksDB does. The system and a conda environment each have an Abseil,
# an ICU and a protoc, and one's headers do not match the other's libraries.
get_target_property(rocksdb_headers RocksDB::rocksdb-shared INTERFACE_INCLUDE_DIRECTORIES)
get_filename_component(DOCSIM_PREFIX ${rocksdb_headers} DIRECTORY)
message(STATUS "Libraries from ${DOCSIM_PREFIX}, with RocksDB ${RocksDB_VERSION}")
list(PREPEND CMAKE_PREFIX_PATH ${DOCSIM_PREFIX})
set(CMAKE_FIND_USE_CMAKE_ENVIRONMENT_PATH OFF)
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
if(EXISTS ${DOCSIM_PREFIX}/conda-meta)
  set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
endif()

find_package(absl REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)  # it is all headers
find_package(hwy REQUIRED)  # its headers alone; base/simd.h says why
find_package(LibXml2 REQUIRED)
# Its own package, which Debian lacks, knows the libraries that a newer one needs.
find_package(Protobuf CONFIG QUIET PATHS ${DOCSIM_PREFIX} NO_DEFAULT_PATH)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()
find_package(tomlplusplus REQUIRED)  # its headers alone
find_package(tsl-robin-map REQUIRED)
get_target_property(absl_headers absl::status INTERFACE_INCLUDE_DIRECTORIES)
get_target_property(robin_map_headers tsl::robin_map INTERFACE_INCLUDE_DIRECTORIES)
get_target_property(eigen_headers Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
set(DOCSIM_DEPENDENCY_HEADERS ${absl_headers} ${rocksdb_headers} ${Protobuf_INCLUDE_DIRS}
                              ${LIBXML2_INCLUDE_DIRS} ${robin_map_headers} ${eigen_headers})

find_library(DOCSIM_SHARED_stemmer stemmer)
if(DOCSIM_STEMMING AND NOT DOCSIM_SHARED_stemmer)
  message(FATAL_ERROR "Snowball's libstemmer is not under ${DOCSIM_PREFIX}. Install it, or build "
                      "without stemming: -DDOCSIM_STEMMING=OFF")
endif()

list(POP_FRONT CMAKE_PREFIX_PATH)
foreach(place IN ITEMS CMAKE_ENVIRONMENT SYSTEM_ENVIRONMENT CMAKE_SYSTEM)
  unset(CMAKE_FIND_USE_${place}_PATH)
endforeach()

# Loading shared libraries would be most of a short command's time, so a target made here prefers
# archives (STATIC) or, for use inside a shared object, does not (SHARED).
get_target_property(absl_status_library absl::status LOCATION)
get_filename_component(library_folder ${absl_status_library} DIRECTORY)
function(docsim_link_group target linkage)
  add_library(${target} INTERFACE)
  foreach(name IN LISTS ARGN)
    set(names ${name})
    if(linkage STREQUAL "STATIC")
      list(PREPEND names lib${name}.a)
    endif()
    find_library(DOCSIM_${linkage}_${name} NAMES ${names} NAMES_PER_DIR
                 HINTS ${library_folder} ${DOCSIM_PREFIX}/lib REQUIRED)
    mark_as_advanced(DOCSIM_${linkage}_${name})
    target_link_libraries(${target} INTERFACE ${DOCSIM_${linkage}_${name}})
  endforeach()
  target_link_libraries(${target} INTERFACE Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

# Each before the ones that it needs.
set(DOCSIM_LIBRARIES
    rocksdb gflags snappy bz2 lz4 protobuf-lite
    cmark-gfm yaml xml2 icui18n icuuc icudata stemmer simdjson
    xxhash zstd lzma z)
if(NOT DOCSIM_STEMMING)
  list(REMOVE_ITEM DOCSIM_LIBRARIES stemmer)
endif()
docsim_link_group(docsim_shared_dependencies SHARED ${DOCSIM_LIBRARIES})
target_link_libraries(docsim_shared_dependencies INTERFACE protobuf::libprotobuf-lite
                      absl::hash absl::statusor absl::str_format absl::strings absl::time)

# Abseil's CMake package names only its shared libraries; these are their archives. Without them,
# as under conda, no archive will do: a program would get two copies of what a library loads.
file(GLOB DOCSIM_ABSEIL_ARCHIVES ${library_folder}/libabsl_*.a)
list(FILTER DOCSIM_ABSEIL_ARCHIVES EXCLUDE REGEX "flags|testing|test_util|matchers")
