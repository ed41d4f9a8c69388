set(generated ${CMAKE_CURRENT_BINARY_DIR}/index.pb.cc ${CMAKE_CURRENT_BINARY_DIR}/index.pb.h)
add_custom_command(
  OUTPUT ${generated}
  COMMAND ${DOCSIM_PROTOC} --cpp_out=${PROJECT_BINARY_DIR} -I${PROJECT_SOURCE_DIR} proto/index.proto
  DEPENDS index.proto ${DOCSIM_PROTOC})
add_custom_target(docsim_proto DEPENDS ${generated})
add_dependencies(docsim_core docsim_proto)
target_sources(docsim_core PRIVATE ${generated})
