set(DOCSIM_TEST_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has pytest and scikit-learn")
find_package(GTest REQUIRED CONFIG HINTS ${DOCSIM_PREFIX})

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cc)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(test_support SYSTEM PUBLIC ${PROJECT_BINARY_DIR})
target_compile_options(test_support PRIVATE -O1)
target_link_libraries(test_support PUBLIC docsim_static)
docsim_unite(test_support)

# One program for each folder of C++ tests.
foreach(folder IN ITEMS base storage text input fields scoring filter search jobs write maintenance
                       service)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cc)
  add_executable(${folder}_test ${sources})
  # Optimising the tests' own code would take longer than it saves.
  target_compile_options(${folder}_test PRIVATE -O0)
  target_link_libraries(${folder}_test PRIVATE test_support GTest::gmock GTest::gtest_main)
  target_compile_definitions(${folder}_test PRIVATE DOCSIM_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
                             DOCSIM_TEST_PYTHON="${DOCSIM_TEST_PYTHON}")
  docsim_unite(${folder}_test)
  add_test(NAME ${folder} COMMAND ${folder}_test --gtest_brief=1)
endforeach()

# The default run uses the processor's best SIMD target. These cover the lesser ones.
foreach(folder IN ITEMS text search jobs)
  foreach(target IN ITEMS avx2 portable)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
      add_test(NAME ${folder}_${target} COMMAND ${folder}_test --gtest_brief=1)
      set_tests_properties(${folder}_${target} PROPERTIES ENVIRONMENT DOCSIM_SIMD=${target})
    endif()
  endforeach()
endforeach()

if(TARGET docsim_cli)
  add_subdirectory(cli)
endif()
