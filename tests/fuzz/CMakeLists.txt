# A project of its own, for tests/fuzz/run: it needs clang, and only the parsers' sources.
cmake_minimum_required(VERSION 3.24)
project(docsim_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(root ${PROJECT_SOURCE_DIR}/../..)
find_package(absl REQUIRED)
find_package(LibXml2 REQUIRED)
add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined
                    -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)
include_directories(${root} ${root}/include)

function(add_parsers name)
  list(TRANSFORM ARGN REPLACE ".+" "${root}/index/\\0.cc" OUTPUT_VARIABLE sources)
  add_library(${name} STATIC ${sources})
endfunction()

add_parsers(text base/simd text/ascii_scan text/fold text/normalize text/python_words
            text/splitter text/standard_words text/utf8)
target_link_libraries(text absl::statusor absl::strings icuuc simdjson)

add_parsers(input base/json text/analyzer text/hash text/stop_words text/suggest
            input/column_plan input/csv_header input/csv_row input/decode input/input_buffer
            input/json_parser input/json_reader input/messages input/occurrences input/record_mapper
            input/table_reader)
target_link_libraries(input text absl::flat_hash_map absl::str_format stemmer xxhash)

add_parsers(html input/html input/html_parser input/html_references input/html_simplify
            input/html_tags)
target_link_libraries(html text absl::flat_hash_set LibXml2::LibXml2)

add_parsers(filter filter/date filter/parse_condition filter/scalar filter/value_test)
target_link_libraries(filter input absl::flat_hash_set)

add_executable(condition_fuzz condition_fuzz.cc)
target_link_libraries(condition_fuzz filter)
add_executable(splitter_fuzz splitter_fuzz.cc)
target_link_libraries(splitter_fuzz text)
foreach(format IN ITEMS table json)
  add_executable(${format}_fuzz ${format}_fuzz.cc)
  target_link_libraries(${format}_fuzz input)
endforeach()
add_executable(html_fuzz html_fuzz.cc)
target_link_libraries(html_fuzz html)
