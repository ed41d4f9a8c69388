# A project of its own, for tests/fuzz/run: it needs clang, and only the parsers' sources.
cmake_minimum_required(VERSION 4.4)
project(docsim_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(root ${PROJECT_SOURCE_DIR}/../..)
find_package(absl REQUIRED)
find_package(LibXml2 REQUIRED)
# -Wno-cpp: Debian's Abseil includes <ciso646>, which warns.
add_compile_options(-O1 -Wno-cpp -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined
                    -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)
include_directories(${root} ${root}/include)

function(add_parsers name)
  list(TRANSFORM ARGN REPLACE ".+" "${root}/\\0.cc" OUTPUT_VARIABLE sources)
  add_library(${name} STATIC ${sources})
endfunction()

add_parsers(text base/simd index/text/ascii_scan index/text/fold index/text/normalize
            index/text/python_words index/text/splitter index/text/standard_words base/utf8
            index/text/accents index/text/affixes)
target_link_libraries(text absl::statusor absl::strings icuuc simdjson)

add_parsers(input base/json base/hash index/text/suggest
            index/input/column_plan index/input/csv_header index/input/csv_row index/input/decode
            index/input/input_buffer index/input/json_parser index/input/json_reader
            index/input/record_errors base/message base/quote index/input/occurrences
            index/input/record_mapper index/input/table_reader index/input/json_layout
            index/input/file_type system/files)
target_link_libraries(input html text absl::hash absl::str_format xxhash)

add_parsers(html index/input/html index/input/html_parser index/input/html_references
            index/input/html_simplify index/input/html_tags index/input/html_roles)
target_link_libraries(html text absl::hash LibXml2::LibXml2)

add_parsers(page index/input/page index/input/front_matter index/input/yaml_to_json
            index/input/toml_to_json index/input/markdown index/input/markdown_parser
            index/input/template_tags
            index/input/input_file index/input/unpack index/fields/printed_value)
target_link_libraries(page input cmark-gfm yaml z lzma zstd)

add_parsers(filter index/fields/date index/filter/parse_condition index/fields/scalar
            index/filter/value_test)
target_link_libraries(filter input absl::hash)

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
add_executable(markdown_fuzz markdown_fuzz.cc)
target_link_libraries(markdown_fuzz page)
