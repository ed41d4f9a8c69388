find_package(Threads REQUIRED)
find_package(RocksDB REQUIRED)
if(RocksDB_VERSION VERSION_GREATER_EQUAL 11.1 AND RocksDB_VERSION VERSION_LESS 11.6)
  message(FATAL_ERROR "RocksDB ${RocksDB_VERSION} can delete live tables when a read-only "
                      "instance closes. Use a version before 11.1 or after 11.5.")
endif()

# The rest is looked for beside RocksDB before the PATH is tried: an active conda environment has
# an Abseil and a protoc of its own, which do not match the system's libraries.
get_target_property(rocksdb_headers RocksDB::rocksdb-shared INTERFACE_INCLUDE_DIRECTORIES)
get_filename_component(rocksdb_prefix ${rocksdb_headers} DIRECTORY)
list(APPEND CMAKE_PREFIX_PATH ${rocksdb_prefix})
find_package(absl REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)  # it is all headers
find_package(hwy REQUIRED)  # its headers alone; base/simd.h says why
find_package(LibXml2 REQUIRED)
find_package(Protobuf MODULE REQUIRED)
find_package(tomlplusplus REQUIRED)  # its headers alone
find_package(tsl-robin-map REQUIRED)
list(POP_BACK CMAKE_PREFIX_PATH)
get_target_property(absl_headers absl::status INTERFACE_INCLUDE_DIRECTORIES)
get_target_property(robin_map_headers tsl::robin_map INTERFACE_INCLUDE_DIRECTORIES)
get_target_property(eigen_headers Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
set(DOCSIM_DEPENDENCY_HEADERS ${absl_headers} ${rocksdb_headers} ${Protobuf_INCLUDE_DIRS}
                              ${LIBXML2_INCLUDE_DIRS} ${robin_map_headers} ${eigen_headers})

# Loading shared libraries would be most of a short command's time, so a target made here prefers
# archives (STATIC) or, for use inside a shared object, does not (SHARED).
function(docsim_link_group target linkage)
  add_library(${target} INTERFACE)
  foreach(name IN LISTS ARGN)
    set(names ${name})
    if(linkage STREQUAL "STATIC")
      list(PREPEND names lib${name}.a)
    endif()
    find_library(DOCSIM_${linkage}_${name} NAMES ${names} HINTS ${rocksdb_prefix}/lib REQUIRED)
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
docsim_link_group(docsim_shared_dependencies SHARED ${DOCSIM_LIBRARIES})
target_link_libraries(docsim_shared_dependencies INTERFACE
                      absl::hash absl::statusor absl::str_format absl::strings absl::time)

# Abseil's CMake package names only its shared libraries; these are their archives.
get_target_property(absl_status_library absl::status LOCATION)
get_filename_component(absl_folder ${absl_status_library} DIRECTORY)
file(GLOB absl_archives ${absl_folder}/libabsl_*.a)
list(FILTER absl_archives EXCLUDE REGEX "flags|testing|test_util|matchers")
add_library(docsim_static_abseil INTERFACE)
target_link_libraries(docsim_static_abseil INTERFACE "$<LINK_GROUP:RESCAN,${absl_archives}>")
