# This code runs once a process, so it is built quickly. Not with -Os: the linker would take its slow
# copies of std::string's functions for the whole program.
file(GLOB_RECURSE cold_sources CONFIGURE_DEPENDS commands/*.cc usage/*.cc)
add_library(docsim_commands OBJECT ${cold_sources})
target_compile_options(docsim_commands PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(docsim_commands PRIVATE DOCSIM_VERSION="${PROJECT_VERSION}")
target_include_directories(docsim_commands PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(docsim_commands PUBLIC docsim_static)
target_include_directories(docsim_commands SYSTEM PUBLIC ${DOCSIM_CLI_HEADERS})
docsim_unite(docsim_commands)

# The page and the schemas go into the binary as they are.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/server server/page/* server/*.json)
set(embedded_files "")
foreach(name IN LISTS files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS server/${name})
  file(READ server/${name} content)
  string(APPEND embedded_files "  if (name == \"${name}\") return R\"embedded(${content})embedded\";\n")
endforeach()
configure_file(server/embedded.cc.in embedded.cc @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(REMOVE_ITEM sources ${cold_sources})
add_executable(docsim_cli ${sources})
set_target_properties(docsim_cli PROPERTIES
                      OUTPUT_NAME docsim RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(docsim_cli PRIVATE docsim_commands)
docsim_unite(docsim_cli)
target_sources(docsim_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cc)

if(SKBUILD)
  install(TARGETS docsim_cli DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
