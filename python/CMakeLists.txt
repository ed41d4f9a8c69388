if(NOT SKBUILD)
  set(Python_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python to build the package for")
endif()
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cc)
Python_add_library(docsim_python MODULE WITH_SOABI ${sources})
set_target_properties(docsim_python PROPERTIES OUTPUT_NAME _native CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/docsim)
target_include_directories(docsim_python PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(docsim_python PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(docsim_python PRIVATE pybind11::headers docsim_service docsim_shared_dependencies)
target_link_options(docsim_python PRIVATE LINKER:--as-needed,--exclude-libs,ALL)
target_compile_definitions(docsim_python PRIVATE DOCSIM_VERSION="${PROJECT_VERSION}")
docsim_unite(docsim_python)

if(SKBUILD)
  install(TARGETS docsim_python DESTINATION docsim)
else()
  # With these links, PYTHONPATH=build/python imports the package.
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/docsim)
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} docsim/*.py)
  foreach(module IN LISTS modules)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${module} ${CMAKE_CURRENT_BINARY_DIR}/${module}
         SYMBOLIC)
  endforeach()
endif()
