#include "index/fields/printed_value.h"

#include <unicode/utf16.h>

#include <charconv>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "base/utf8.h"
#include "docsim/json.h"

namespace docsim {
namespace {

constexpr int kDeepestPrinted = 32;

// Each method takes what it names from the start of `rest_`, or returns false.
class PrintedReader {
 public:
  explicit PrintedReader(std::string_view cell) : rest_(cell) {}

  std::optional<std::string> Whole() {
    if (!Collection(0) || Peek() != '\0' || !rest_.empty()) return std::nullopt;
    return std::move(json_);
  }

 private:
  char Peek() {
    while (!rest_.empty() && absl::ascii_isspace(rest_[0])) rest_.remove_prefix(1);
    return rest_.empty() ? '\0' : rest_[0];
  }

  bool Take(char wanted) {
    if (Peek() != wanted) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool Collection(int depth) {
    const char close = Take('[') ? ']' : Take('(') ? ')' : Take('{') ? '}' : '\0';
    if (close == '\0' || depth == kDeepestPrinted) return false;
    const size_t opening = json_.size();
    json_ += '[';
    for (bool is_first = true; !Take(close); is_first = false) {
      if (!is_first) json_ += ',';
      const size_t key = json_.size();
      if (!Item(depth)) return false;
      if (is_first && close == '}' && Peek() == ':') json_[opening] = '{';
      if (json_[opening] == '{') {
        if (json_[key] != '"' || !Take(':')) return false;
        json_ += ':';
        if (!Item(depth)) return false;
      }
      Take(',');  // NumPy prints none
    }
    json_ += json_[opening] == '{' ? '}' : ']';
    return true;
  }

  bool Item(int depth) {
    const char first = Peek();
    if (first == '[' || first == '(' || first == '{') return Collection(depth + 1);
    if (rest_.starts_with("u'") || rest_.starts_with("u\"")) rest_.remove_prefix(1);
    return rest_.starts_with('\'') || rest_.starts_with('"') ? String() : Constant();
  }

  bool Constant() {
    const std::string_view word = rest_.substr(0, rest_.find_first_of(",:)]} \t\r\n"));
    rest_.remove_prefix(word.size());
    if (word == "None" || word == "null" || word == "nan") {
      json_ += "null";
      return true;
    }
    AppendJsonString(word, json_);

    return word == "True" || word == "False" || word == "true" || word == "false" ||
           (word.find_first_not_of("0123456789+-.e") == std::string_view::npos &&
            word.find_first_of("0123456789") != std::string_view::npos);
  }

  bool String() {
    const char quote = rest_[0];
    std::string text;
    for (rest_.remove_prefix(1); !rest_.starts_with(quote);) {
      if (rest_.size() < 2) return false;
      if (rest_[0] == '\\') {
        if (!Escape(text)) return false;
      } else {
        text += rest_[0];
        rest_.remove_prefix(1);
      }
    }
    rest_.remove_prefix(1);
    AppendJsonString(text, json_);
    return true;
  }

  bool Escape(std::string& text) {
    const char kind = rest_[1];
    if (kind != 'x' && kind != 'u' && kind != 'U') {
      text += absl::ascii_isalpha(kind) ? ' ' : kind;  // a letter stands for a control character
      rest_.remove_prefix(2);
      return true;
    }
    uint32_t code = Hexadecimal(kind == 'x' ? 2 : kind == 'u' ? 4 : 8);
    if (U16_IS_LEAD(code) && rest_.starts_with("\\u")) {
      const uint32_t trail = Hexadecimal(4);
      if (U16_IS_TRAIL(trail)) code = U16_GET_SUPPLEMENTARY(code, trail);
    }
    if (code > 0x10ffff || U_IS_SURROGATE(code)) return false;
    AppendCodePoint(static_cast<UChar32>(code), text);
    return true;
  }

  // After a backslash and a letter. UINT32_MAX if the digits are not there.
  uint32_t Hexadecimal(size_t count) {
    const std::string_view digits = rest_.substr(2, count);
    rest_.remove_prefix(2 + digits.size());
    uint32_t code = 0;
    const char* end = std::from_chars(digits.begin(), digits.end(), code, 16).ptr;
    return digits.size() == count && end == digits.end() ? code : UINT32_MAX;
  }

  std::string_view rest_;
  std::string json_;
};

}  // namespace

std::optional<std::string> PrintedAsJson(std::string_view cell) {
  return PrintedReader(cell).Whole();
}

}  // namespace docsim
