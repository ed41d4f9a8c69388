#ifndef DOCSIM_INDEX_INPUT_FRONT_MATTER_H_
#define DOCSIM_INDEX_INPUT_FRONT_MATTER_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "docsim/document.h"

namespace docsim {

inline constexpr size_t kMaxFrontMatterBytes = size_t{1} << 20;  // also with its aliases expanded
inline constexpr int kMaxFrontMatterDepth = 32;

struct FrontMatter {
  std::vector<Field> fields;
  size_t size = 0;    // with its fences; 0 if there is none
  std::string fault;  // if it is broken
  size_t fault_line = 1;
};

// YAML between lines of three dashes, TOML between lines of three plus signs, or a JSON object, at
// the start of `page`. Lines must end with LF.
FrontMatter ReadFrontMatter(std::string_view page);

// A mapping as one JSON object.
struct Conversion {
  std::string json;
  std::string fault;
  size_t fault_line = 1;
};

// The JSON is a lone value if the YAML is.
Conversion YamlToJson(std::string_view yaml);
Conversion TomlToJson(std::string_view toml);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_FRONT_MATTER_H_
