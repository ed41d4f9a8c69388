#include <yaml.h>

#include <algorithm>
#include <new>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/hash_table.h"
#include "docsim/json.h"
#include "index/input/front_matter.h"
#include "index/input/json_parser.h"

namespace docsim {
namespace {

// Follows libyaml's events, so that it stops at a limit before anything large is built.
class YamlConverter {
 public:
  explicit YamlConverter(std::string_view yaml) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(yaml.data()),
                                 yaml.size());
  }
  YamlConverter(const YamlConverter&) = delete;
  ~YamlConverter() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  Conversion Run() && {
    while (Advance() && event_.type != YAML_STREAM_END_EVENT) {
      if (event_.type != YAML_DOCUMENT_START_EVENT) continue;
      std::string json;
      if (!Advance() || !Node(0, json)) break;
      result_.json = std::move(json);
    }
    return std::move(result_);
  }

 private:
  struct Anchored {
    std::string json;
    int depth = 0;  // of the collections within it
  };

  static std::string_view View(const yaml_char_t* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
  }

  bool Fail(std::string fault, const yaml_mark_t& place) {
    result_ = {.fault = std::move(fault), .fault_line = place.line + 1};
    return false;
  }

  bool Advance() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return true;
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    return Fail(parser_.problem, parser_.problem_mark);
  }

  // Appends the node that starts at the current event. False after a fault.
  bool Node(int depth, std::string& out) {
    const size_t start = out.size();
    const int outer_deepest = std::exchange(deepest_, depth);
    std::string anchor;
    if (event_.type == YAML_ALIAS_EVENT) {
      const auto known = anchors_.find(View(event_.data.alias.anchor));
      if (known == anchors_.end())
        return Fail("a value that starts with * needs quotes", event_.start_mark);
      if (!Repeat(known->second.json.size()) || !Reach(depth + known->second.depth)) return false;
      out += known->second.json;
    } else if (event_.type == YAML_SCALAR_EVENT) {
      anchor = View(event_.data.scalar.anchor);
      AppendScalar(out);
    } else {
      const bool is_mapping = event_.type == YAML_MAPPING_START_EVENT;
      anchor =
          View(is_mapping ? event_.data.mapping_start.anchor : event_.data.sequence_start.anchor);
      if (!Reach(depth + 1) || !(is_mapping ? Mapping(depth + 1, out) : Sequence(depth + 1, out)))
        return false;
    }
    if (!anchor.empty()) anchors_[anchor] = {out.substr(start), deepest_ - depth};
    deepest_ = std::max(deepest_, outer_deepest);
    return true;
  }

  bool Repeat(size_t bytes) {
    return (repeated_bytes_ += bytes) <= kMaxFrontMatterBytes ||
           Fail(absl::StrCat("its aliases expand past the limit of ", kMaxFrontMatterBytes >> 20,
                             " MiB"),
                event_.start_mark);
  }

  bool Reach(int depth) {
    deepest_ = std::max(deepest_, depth);
    return depth <= kMaxFrontMatterDepth ||
           Fail(absl::StrCat("it nests deeper than the limit of ", kMaxFrontMatterDepth, " levels"),
                event_.start_mark);
  }

  std::string_view Scalar() const {
    return {reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length};
  }

  // As in YAML 1.2, "no" is a word. A number keeps its spelling, and "007" is a string.
  void AppendScalar(std::string& out) const {
    const std::string_view text = Scalar();
    if (event_.data.scalar.plain_implicit == 0) return AppendJsonString(text, out);
    const std::string lower = absl::AsciiStrToLower(std::string(text));
    if (lower.empty() || lower == "~" || lower == "null") {
      out += "null";
    } else if (lower == "true" || lower == "false" || IsJsonNumber(text)) {
      out += IsJsonNumber(text) ? text : lower;
    } else {
      AppendJsonString(text, out);
    }
  }

  bool Sequence(int depth, std::string& out) {
    out += '[';
    while (Advance()) {
      if (event_.type == YAML_SEQUENCE_END_EVENT) {
        out += ']';
        return true;
      }
      if (out.back() != '[') out += ',';
      if (!Node(depth, out)) return false;
    }
    return false;
  }

  // As site generators do, it lets a key's last value win, and its own keys over those of "<<".
  bool Mapping(int depth, std::string& out) {
    std::vector<Field> members;
    HashMap<std::string, size_t> places;
    const auto put = [&](Field member, bool wins) {
      const auto [place, is_new] = places.try_emplace(member.key, members.size());
      if (is_new || wins)
        (is_new ? members.emplace_back() : members[place->second]) = std::move(member);
    };
    while (true) {
      if (!Advance()) return false;
      if (event_.type == YAML_MAPPING_END_EVENT) break;
      if (event_.type != YAML_SCALAR_EVENT)
        return Fail("a key must be a word, and a value that starts with {{ needs quotes",
                    event_.start_mark);
      Field member{std::string(Scalar()), "", true};
      if (!Advance() || !Node(depth, member.value)) return false;
      if (member.key != "<<") {
        put(std::move(member), /*wins=*/true);
        continue;
      }
      JsonParser parser;
      for (const Field& base :
           IsList(member) ? parser.Children(member.value) : std::vector{member}) {
        if (!IsObject(base))
          return Fail("<< takes a mapping, or a list of them", event_.start_mark);
        for (Field& inherited : parser.Children(base.value))
          put(std::move(inherited), /*wins=*/false);
      }
    }
    out += '{';
    for (const Field& member : members) {
      if (&member != members.data()) out += ',';
      AppendJsonMember(member, out);
    }
    out += '}';
    return true;
  }

  yaml_parser_t parser_;
  yaml_event_t event_ = {};
  HashMap<std::string, Anchored> anchors_;
  size_t repeated_bytes_ = 0;
  int deepest_ = 0;  // within the current node
  Conversion result_;
};

}  // namespace

Conversion YamlToJson(std::string_view yaml) { return YamlConverter(yaml).Run(); }

}  // namespace docsim
