# Compiles each folder of a target as a few units of several files. Most of a file's time goes to
# its headers, so this is about three times as fast. It means that the files of one folder cannot
# give one private name two meanings. -DDOCSIM_UNITY=OFF compiles each file alone.
option(DOCSIM_UNITY "Compile the files of a folder together" ON)

function(docsim_unite target)
  set(files_per_unit 8)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${DOCSIM_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "\\.pb\\.")
  foreach(source IN LISTS sources)
    # Such a file sets up a library's header, which another may have included already.
    file(STRINGS ${source} macros REGEX "^#define")
    if(macros)
      continue()
    endif()
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    math(EXPR unit "(0${count_${name}}) / ${files_per_unit}")
    math(EXPR count_${name} "0${count_${name}} + 1")
    # By the word UnifiedSource, Clang's analyser knows to look into the included files.
    set_source_files_properties(${source} TARGET_DIRECTORY ${target}
                                PROPERTIES UNITY_GROUP ${name}_${unit}_UnifiedSource)
  endforeach()
endfunction()
