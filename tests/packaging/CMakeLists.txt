# The other tests here build the project afresh; tests/packaging/run runs them.
if(DOCSIM_INSTALL AND TARGET docsim_cli AND NOT DOCSIM_SANITIZE)
  add_test(NAME cmake COMMAND ${DOCSIM_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider
                              ${CMAKE_CURRENT_SOURCE_DIR}/cpp_examples_test.py
                              ${CMAKE_CURRENT_SOURCE_DIR}/configure_test.py)
  set_tests_properties(cmake PROPERTIES ENVIRONMENT DOCSIM_BUILD=${PROJECT_BINARY_DIR})
endif()
