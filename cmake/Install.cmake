include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/docsim)
install(TARGETS docsim_shared EXPORT docsimTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/docsim TYPE INCLUDE)
install(EXPORT docsimTargets NAMESPACE docsim:: DESTINATION ${package_folder})
write_basic_package_version_file(docsimConfigVersion.cmake COMPATIBILITY SameMajorVersion)
configure_file(cmake/docsimConfig.cmake.in docsimConfig.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/docsimConfig.cmake
              ${PROJECT_BINARY_DIR}/docsimConfigVersion.cmake DESTINATION ${package_folder})

# The component `command` is what the release's archive holds.
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT command)
install(FILES NOTICE TYPE DOC COMPONENT command)

if(NOT DOCSIM_BUILD_CLI)
  return()
endif()
install(TARGETS docsim_cli COMPONENT command)

# Installs, as `name` in `folder`, what the command prints when it is given the other arguments.
function(docsim_install_output folder name)
  set(file ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(OUTPUT ${file} COMMAND docsim_cli ${ARGN} > ${file} DEPENDS docsim_cli)
  target_sources(docsim_generated PRIVATE ${file})
  install(FILES ${file} DESTINATION ${folder} COMPONENT command)
endfunction()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
add_custom_target(docsim_generated ALL)
set(data ${CMAKE_INSTALL_DATADIR})
docsim_install_output(${CMAKE_INSTALL_MANDIR}/man1 docsim.1 manual)
docsim_install_output(${data}/bash-completion/completions docsim completion bash)
docsim_install_output(${data}/fish/vendor_completions.d docsim.fish completion fish)
# Under /usr, Debian's zsh reads only vendor-completions; under /usr/local, only site-functions.
docsim_install_output(${data}/zsh/site-functions _docsim completion zsh)
install(FILES ${PROJECT_BINARY_DIR}/generated/_docsim DESTINATION ${data}/zsh/vendor-completions
        COMPONENT command)
