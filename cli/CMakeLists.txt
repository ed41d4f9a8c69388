find_package(CLI11 REQUIRED)
docsim_link_group(docsim_cli_dependencies STATIC edit tinfo bsd md icuuc icudata simdjson)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_executable(docsim_cli ${sources})
set_target_properties(docsim_cli PROPERTIES
                      OUTPUT_NAME docsim RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(docsim_cli PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(docsim_cli PRIVATE docsim_static docsim_cli_dependencies CLI11::CLI11)
set_property(SOURCE usage/help.cc PROPERTY COMPILE_DEFINITIONS DOCSIM_VERSION="${PROJECT_VERSION}")

# This code runs once a process, so it is built small, which is also quicker to build.
file(GLOB_RECURSE cold_sources commands/*.cc usage/*.cc)
set_property(SOURCE ${cold_sources} PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
