#include "index/input/html.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "docsim/status_macros.h"
#include "index/input/html_parser.h"
#include "index/input/html_tags.h"

namespace docsim {
namespace {

class TextCollector : public HtmlVisitor {
 public:
  void Start(std::string_view name) override {
    if (IsAnnotation(name)) {
      in_annotation_ = true;
    } else {
      BreakAtBlock(name);
    }
  }

  void End(std::string_view name) override {
    if (IsAnnotation(name)) {
      in_annotation_ = false;
    } else {
      BreakAtBlock(name);
    }
  }

  void Text(std::string_view text) override {
    if (in_annotation_) return;
    for (const char c : text) {
      if (c == ' ') {
        Separate(' ');
      } else {
        text_ += c;
      }
    }
  }

  std::string Finish() && {
    absl::StripTrailingAsciiWhitespace(&text_);
    return std::move(text_);
  }

 private:
  void BreakAtBlock(std::string_view name) {
    if (IsInline(name)) return;
    in_annotation_ = false;  // its end tag is optional, which libxml2 does not know
    Separate('\n');
  }

  // Keeps one separator between words, and none at the start. A line break wins over a space.
  void Separate(char separator) {
    if (text_.empty() || text_.back() == '\n') return;
    if (text_.back() == ' ') text_.pop_back();
    text_ += separator;
  }

  std::string text_;
  bool in_annotation_ = false;
};

}  // namespace

absl::StatusOr<std::string> HtmlToText(std::string_view html) {
  TextCollector collector;
  RETURN_IF_ERROR(ParseHtml(html, collector));
  return std::move(collector).Finish();
}

}  // namespace docsim
