#include "index/input/html_parser.h"

// Parse::OnError must set members of the parser that later versions call deprecated.
#define XML_DEPRECATED_MEMBER
#include <libxml/HTMLparser.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <new>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "docsim/status_macros.h"
#include "index/input/html_simplify.h"

namespace docsim {
namespace {

constexpr size_t kMaxHtmlBytes = size_t{64} << 20;

// libxml2 may search every open element for each end tag. So a page may go deeper than kSafeDepth
// only while that takes at most kMaxSearchSteps.
constexpr size_t kSafeDepth = 256;
constexpr size_t kMaxSearchSteps = size_t{1} << 26;

std::string_view View(const xmlChar* name) { return reinterpret_cast<const char*>(name); }

// One run of libxml2's parser. It builds no tree, so the limits of trees do not apply.
class Parse {
 public:
  Parse(const SimpleHtml& page, HtmlVisitor& visitor)
      : page_(page),
        visitor_(visitor),
        max_depth_(std::max(kSafeDepth, kMaxSearchSteps / std::max<size_t>(page.end_tags, 1))) {}

  absl::Status Run() {
    // Only the thread's handler hears of every failed allocation, and keeps it off stderr.
    const absl::Cleanup restore = [data = xmlStructuredErrorContext, handler = xmlStructuredError] {
      xmlSetStructuredErrorFunc(data, handler);
    };
    xmlSetStructuredErrorFunc(this, [](void* self, auto* error) { Of(self).OnError(*error); });

    parser_.reset(htmlNewParserCtxt());
    if (parser_ == nullptr) throw std::bad_alloc();
    *parser_->sax = Callbacks();
    parser_->userData = this;
    htmlCtxtReadMemory(parser_.get(), page_.markup.data(), static_cast<int>(page_.markup.size()),
                       nullptr, nullptr, XML_PARSE_HUGE);

    if (too_deep_) {
      return absl::InvalidArgumentError(
          absl::StrCat("the page nests deeper than ", max_depth_,
                       " elements, the limit for its number of tags. Convert it to plain text."));
    }
    // Only a lack of memory makes libxml2 skip simplified text, and it does not always say so.
    if (out_of_memory_ || text_bytes_ != page_.text_bytes) throw std::bad_alloc();
    return absl::OkStatus();
  }

 private:
  static Parse& Of(void* self) { return *static_cast<Parse*>(self); }

  static htmlSAXHandler Callbacks() {
    htmlSAXHandler callbacks = {};
    callbacks.startElement = [](void* self, const xmlChar* name, const xmlChar** attributes) {
      const bool has_role = attributes != nullptr && attributes[0] != nullptr;
      Of(self).OnStart(View(name),
                       has_role ? static_cast<HtmlRole>(attributes[0][0]) : HtmlRole::kNone);
    };
    callbacks.endElement = [](void* self, const xmlChar* name) { Of(self).OnEnd(View(name)); };
    callbacks.characters = [](void* self, const xmlChar* text, int size) {
      Of(self).OnText({reinterpret_cast<const char*>(text), static_cast<size_t>(size)});
    };
    callbacks.ignorableWhitespace = callbacks.characters;
    return callbacks;
  }

  void OnStart(std::string_view name, HtmlRole role) {
    too_deep_ |= ++depth_ > max_depth_ + 2;  // <html> and <body> are free
    Visit([&] { visitor_.Start(name, role); });
    // This frees the input, which version 2.9 goes on to read after any other callback.
    if (too_deep_ || out_of_memory_) xmlStopParser(parser_.get());
  }

  void OnEnd(std::string_view name) {
    --depth_;
    Visit([&] { visitor_.End(name); });
  }

  void OnText(std::string_view text) {
    text_bytes_ += text.size();
    Visit([&] { visitor_.Text(text); });
  }

  void OnError(const xmlError& error) {
    // A simplified tag lacks a name only if the name could not be stored.
    if (error.code != XML_ERR_NO_MEMORY && error.code != XML_ERR_NAME_REQUIRED) return;
    out_of_memory_ = true;
    if (parser_ == nullptr) return;
    // Version 2.9 would retry some allocations for ever, and pop a stack that it failed to grow.
    parser_->instate = XML_PARSER_EOF;
    if (parser_->nameTab == nullptr) parser_->nameNr = 0;
  }

  // No exception may pass through libxml2.
  template <typename Call>
  void Visit(Call call) {
    if (out_of_memory_) return;
    try {
      call();
    } catch (const std::bad_alloc&) {
      out_of_memory_ = true;
    }
  }

  const SimpleHtml& page_;
  HtmlVisitor& visitor_;
  const size_t max_depth_;
  std::unique_ptr<htmlParserCtxt, decltype(&htmlFreeParserCtxt)> parser_{nullptr,
                                                                         htmlFreeParserCtxt};
  size_t depth_ = 0;
  size_t text_bytes_ = 0;
  bool too_deep_ = false;
  bool out_of_memory_ = false;
};

}  // namespace

absl::Status ParseHtml(std::string_view html, HtmlVisitor& visitor) {
  if (html.size() > kMaxHtmlBytes) {
    return absl::InvalidArgumentError(absl::StrCat("the page is over the limit of ",
                                                   kMaxHtmlBytes >> 20,
                                                   " MiB for HTML. Convert it to plain text."));
  }
  static std::once_flag initialised;
  std::call_once(initialised, xmlInitParser);
  ASSIGN_OR_RETURN(const SimpleHtml page, SimplifyHtml(html));
  return Parse(page, visitor).Run();
}

}  // namespace docsim
