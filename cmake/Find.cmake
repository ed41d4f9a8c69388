# Ways to find a library beside RocksDB. Debian and a conda environment each have an Abseil, an ICU
# and a protoc, and one's headers do not match the other's libraries, so nothing is taken from
# elsewhere. What is missing or too old is listed, for docsim_report_missing to name all at once.

if(NOT TARGET RocksDB::rocksdb-shared)
  message(FATAL_ERROR "The RocksDB in ${RocksDB_DIR} has no shared library, which docsim needs.")
endif()
get_target_property(rocksdb_headers RocksDB::rocksdb-shared INTERFACE_INCLUDE_DIRECTORIES)
get_filename_component(DOCSIM_PREFIX ${rocksdb_headers} DIRECTORY)
message(STATUS "Libraries from ${DOCSIM_PREFIX}, with RocksDB ${RocksDB_VERSION}")
set(DOCSIM_PREFIXES ${DOCSIM_PREFIX})
if(NOT EXISTS ${DOCSIM_PREFIX}/conda-meta)
  list(APPEND DOCSIM_PREFIXES /usr)  # a RocksDB that was built by hand uses the system's libraries
  list(REMOVE_DUPLICATES DOCSIM_PREFIXES)
endif()
set(DOCSIM_LIBRARY_FOLDERS "")
foreach(prefix IN LISTS DOCSIM_PREFIXES)
  foreach(folder IN ITEMS lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib share)
    list(APPEND DOCSIM_LIBRARY_FOLDERS ${prefix}/${folder})
  endforeach()
endforeach()

# The prefix's own, if it has one: conda's would misplace Debian's headers.
find_program(DOCSIM_PKG_CONFIG pkg-config HINTS ${DOCSIM_PREFIXES} PATH_SUFFIXES bin REQUIRED)

function(docsim_note_missing what)
  set_property(GLOBAL APPEND_STRING PROPERTY DOCSIM_MISSING "\n  ${what}")
endfunction()

function(docsim_is_beside_rocksdb path result)
  foreach(prefix IN LISTS DOCSIM_PREFIXES)
    cmake_path(IS_PREFIX prefix "${path}" NORMALIZE is_inside)
    if(is_inside)
      break()
    endif()
  endforeach()
  set(${result} ${is_inside} PARENT_SCOPE)
endfunction()

# CMake's cache may hold what an earlier run, or the project around this one, found elsewhere.
function(docsim_check_place variable)
  docsim_is_beside_rocksdb("${${variable}}" is_beside)
  if(${variable} AND NOT is_beside)
    docsim_note_missing("${variable} is elsewhere, at ${${variable}}. Configure with --fresh")
  endif()
endfunction()

function(docsim_check_version name found least)
  if(NOT found)
    docsim_note_missing("${name} ${least} or later is missing")
  elseif(found VERSION_LESS least)
    docsim_note_missing("${name} ${found} is too old: use ${least} or later")
  endif()
endfunction()

function(docsim_report_missing)
  get_property(missing GLOBAL PROPERTY DOCSIM_MISSING)
  if(missing)
    message(FATAL_ERROR "Beside RocksDB, under ${DOCSIM_PREFIX}:${missing}\n"
                        "docs/install.md says how to get the libraries.")
  endif()
endfunction()

# By its CMake package.
macro(docsim_find_package name least)
  find_package(${name} CONFIG QUIET NO_DEFAULT_PATH PATHS ${DOCSIM_PREFIXES})
  docsim_check_version(${name} "${${name}_VERSION}" ${least})
  docsim_check_place(${name}_DIR)
endmacro()

# By pkg-config. Adds its header folders to `headers`, and the names of the libraries that it needs
# to `libraries`.
function(docsim_find_module name least headers libraries)
  list(TRANSFORM DOCSIM_LIBRARY_FOLDERS APPEND /pkgconfig OUTPUT_VARIABLE folders)
  list(JOIN folders : path)
  set(ask ${CMAKE_COMMAND} -E env PKG_CONFIG_PATH=${path} PKG_CONFIG_LIBDIR=${path}
          ${DOCSIM_PKG_CONFIG} ${name})
  set(quietly OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND ${ask} --modversion OUTPUT_VARIABLE version ${quietly})
  # conda's pkg-config searches its own folders too, whatever it is told.
  execute_process(COMMAND ${ask} --variable=pcfiledir OUTPUT_VARIABLE folder ${quietly})
  docsim_is_beside_rocksdb("${folder}" is_beside)
  if(NOT is_beside)
    set(version "")
  endif()
  docsim_check_version(${name} "${version}" ${least})
  execute_process(COMMAND ${ask} --static --cflags-only-I --libs-only-l OUTPUT_VARIABLE flags
                  ${quietly})
  separate_arguments(flags UNIX_COMMAND "${flags}")
  foreach(flag IN LISTS flags)
    if(flag MATCHES "^-I(.+)")
      list(APPEND ${headers} ${CMAKE_MATCH_1})
    elseif(NOT flag MATCHES "^-l(m|dl|pthread|rt)$" AND flag MATCHES "^-l(.+)")
      list(APPEND ${libraries} ${CMAKE_MATCH_1})
    endif()
  endforeach()
  set(${headers} ${${headers}} PARENT_SCOPE)
  set(${libraries} ${${libraries}} PARENT_SCOPE)
endfunction()

# An interface target for libraries given by name. Loading shared libraries would be most of a
# short command's time, so STATIC prefers archives; SHARED is for use inside a shared object.
function(docsim_link_group target linkage)
  set(files "")
  list(REMOVE_DUPLICATES ARGN)
  foreach(name IN LISTS ARGN)
    set(names ${name})
    if(linkage STREQUAL "STATIC")
      list(PREPEND names lib${name}.a)
    endif()
    find_library(DOCSIM_${linkage}_${name} NAMES ${names} NAMES_PER_DIR
                 NO_DEFAULT_PATH PATHS ${DOCSIM_LIBRARY_FOLDERS})
    mark_as_advanced(DOCSIM_${linkage}_${name})
    if(linkage STREQUAL "SHARED")  # an archive may be given by hand
      docsim_check_place(DOCSIM_SHARED_${name})
    endif()
    if(NOT DOCSIM_${linkage}_${name})
      docsim_note_missing("lib${name} is missing")
    endif()
    list(APPEND files ${DOCSIM_${linkage}_${name}})
  endforeach()
  docsim_report_missing()
  if(linkage STREQUAL "STATIC")
    set(files "$<LINK_GROUP:RESCAN,${files};${DOCSIM_ABSEIL_ARCHIVES}>")
  endif()
  add_library(${target} INTERFACE)
  target_link_libraries(${target} INTERFACE "${files}" Threads::Threads ${CMAKE_DL_LIBS})
endfunction()
