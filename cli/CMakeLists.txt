docsim_link_group(docsim_cli_dependencies STATIC edit tinfo bsd md icuuc icudata)

# This code runs once a process, so it is built quickly. Not with -Os: the linker would take its slow
# copies of std::string's functions for the whole program.
file(GLOB_RECURSE cold_sources CONFIGURE_DEPENDS commands/*.cc usage/*.cc)
add_library(docsim_commands OBJECT ${cold_sources})
target_compile_options(docsim_commands PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(docsim_commands PRIVATE DOCSIM_VERSION="${PROJECT_VERSION}")
target_include_directories(docsim_commands PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(docsim_commands PUBLIC docsim_static docsim_cli_dependencies)
docsim_unite(docsim_commands)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(REMOVE_ITEM sources ${cold_sources})
add_executable(docsim_cli ${sources})
set_target_properties(docsim_cli PROPERTIES
                      OUTPUT_NAME docsim RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(docsim_cli PRIVATE docsim_commands)
docsim_unite(docsim_cli)
