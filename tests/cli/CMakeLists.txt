file(GLOB files CONFIGURE_DEPENDS *_test.py)
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME_WE)
  string(REPLACE "_test" "" name cli_${name})
  add_test(NAME ${name} COMMAND ${DOCSIM_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
                       "DOCSIM=$<TARGET_FILE:docsim_cli>;DOCSIM_STEMMING=$<BOOL:${DOCSIM_STEMMING}>")
endforeach()
