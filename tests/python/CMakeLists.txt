if(NOT TARGET docsim_python OR NOT TARGET docsim_cli)
  return()
endif()

set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python DOCSIM=$<TARGET_FILE:docsim_cli>
                DOCSIM_STEMMING=$<BOOL:${DOCSIM_STEMMING}>)
add_test(NAME python COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider
                             ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(python PROPERTIES ENVIRONMENT "${environment}")
