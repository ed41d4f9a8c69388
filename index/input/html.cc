#include "index/input/html.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "base/utf8.h"
#include "docsim/status_macros.h"
#include "index/input/html_parser.h"
#include "index/input/html_roles.h"
#include "index/input/html_tags.h"

namespace docsim {
namespace {

// Lines of nothing but this many short links are a menu, whatever the page calls them.
constexpr size_t kFewestMenuLinks = 3;
constexpr size_t kMostBytesPerMenuLink = 36;

// Where a piece of text stands.
struct Surroundings {
  bool is_hidden = false;
  bool is_title = false;
  bool is_heading = false;  // <h1>
  bool in_any_heading = false;
  bool in_frame = false;

  bool in_main = false;
  bool in_article = false;
  bool in_section = false;

  bool operator==(const Surroundings&) const = default;

  Surroundings Within(std::string_view name, HtmlRole role) const {
    Surroundings inner = *this;
    inner.is_hidden |= role == HtmlRole::kHidden;
    inner.is_title |= name == "title";
    inner.is_heading |= name == "h1";
    inner.in_any_heading |= name.size() == 2 && name[0] == 'h' && absl::ascii_isdigit(name[1]);
    if (in_any_heading && role == HtmlRole::kFrame)
      role = HtmlRole::kNone;  // a question that unfolds
    // The header of an article holds its heading.
    inner.in_frame |= role == HtmlRole::kFrame ||
                      (role == HtmlRole::kHeader && !in_main && !in_article && !in_section);

    inner.in_article |= role == HtmlRole::kArticle;
    inner.in_section |= name == "section";
    if (role == HtmlRole::kMain) {  // whatever was left open around it
      inner.in_main = true;
      inner.in_frame = inner.is_hidden = false;
    }
    return inner;
  }
};

// A run of the page's text.
struct Stretch {
  Surroundings around;
  size_t link = 0;  // from 1
  size_t line = 0;
  size_t end = 0;
  bool among_links = false;  // its line has no other words
  bool in_menu = false;
};

// Keeps one separator between words, and none at the ends. A line break wins over a space.
std::string Tidied(std::string_view text) {
  std::string tidy;
  tidy.reserve(text.size());
  for (const char c : text) {
    if (c != ' ' && c != '\n') {
      tidy += c;
    } else if (!tidy.empty() && tidy.back() != '\n') {
      if (tidy.back() == ' ') tidy.pop_back();
      tidy += c;
    }
  }
  absl::StripTrailingAsciiWhitespace(&tidy);
  return tidy;
}

bool HasWords(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    if (u_isalnum(NextCodePoint(text, at)) != 0) return true;
  }
  return false;
}

class ProseCollector : public HtmlVisitor {
 public:
  void Start(std::string_view name, HtmlRole role) override {
    open_.push_back(open_.back().Within(name, role));
    if (role == HtmlRole::kLinkStart) link_ = ++links_;
    if (role == HtmlRole::kLinkEnd) link_ = 0;
    IsAnnotation(name) ? void(in_annotation_ = true) : BreakAtBlock(name);
  }

  void End(std::string_view name) override {
    IsAnnotation(name) ? void(in_annotation_ = false) : BreakAtBlock(name);
    if (open_.size() > 1) open_.pop_back();
  }

  void Text(std::string_view text) override {
    if (in_annotation_ || open_.back().is_hidden) return;
    if (stretches_.empty() || stretches_.back().around != open_.back() ||
        stretches_.back().link != link_ || stretches_.back().line != line_) {
      stretches_.push_back({open_.back(), link_, line_});
    }
    stretches_.back().end = text_.append(text).size();
  }

  Prose Finish(HtmlExtent extent) {
    std::string title = FirstLine(&Surroundings::is_title);
    if (title.empty()) title = FirstLine(&Surroundings::is_heading);
    std::string text = extent == HtmlExtent::kAll
                           ? Join([](const Stretch& one) { return !one.around.is_title; })
                           : MainContent();
    return {title.empty() ? std::nullopt : std::optional(std::move(title)), std::move(text)};
  }

 private:
  void BreakAtBlock(std::string_view name) {
    if (IsInline(name)) return;
    if (name == "p") link_ = 0;  // one that was never closed
    in_annotation_ = false;      // its end tag is optional, which libxml2 does not know
    ++line_;
    if (!stretches_.empty()) stretches_.back().end = text_.append(1, '\n').size();
  }

  std::string_view TextOf(size_t i) const {
    const size_t start = i == 0 ? 0 : stretches_[i - 1].end;
    return std::string_view(text_).substr(start, stretches_[i].end - start);
  }

  template <typename Predicate>
  std::string Join(Predicate is_wanted) const {
    std::string joined;
    for (size_t i = 0; i < stretches_.size(); ++i)
      joined += is_wanted(stretches_[i]) ? TextOf(i) : "\n";
    return Tidied(joined);
  }

  std::string FirstLine(bool Surroundings::* kind) const {
    const std::string all = Join([&](const Stretch& one) { return one.around.*kind; });
    return all.substr(0, all.find('\n'));
  }

  void MarkMenus() {
    size_t first = 0;  // of the run of such lines
    size_t links = 0;
    size_t bytes = 0;
    const auto end_run = [&](size_t end, size_t next) {
      const bool is_menu = links >= kFewestMenuLinks && bytes <= links * kMostBytesPerMenuLink;
      for (; is_menu && first < end; ++first) stretches_[first].in_menu = true;
      std::tie(first, links, bytes) = std::tuple(next, 0, 0);
    };
    for (size_t start = 0, end = 0; start < stretches_.size(); start = end) {
      bool has_words = false;
      for (; end < stretches_.size() && stretches_[end].line == stretches_[start].line; ++end) {
        has_words |= (stretches_[end].link == 0 || stretches_[end].around.in_any_heading) &&
                     HasWords(TextOf(end));
      }
      if (has_words) end_run(start, end);
      for (size_t i = start; !has_words && i < end; ++i) {
        stretches_[i].among_links = true;
        if (stretches_[i].link == 0) continue;
        links += i == 0 || stretches_[i].link != stretches_[i - 1].link;
        bytes += absl::StripAsciiWhitespace(std::string(TextOf(i))).size();
      }
    }
    end_run(stretches_.size(), 0);
  }

  // What the page marks as such; or else all but its frame, unless its articles are most of that.
  std::string MainContent() {
    const auto is_unframed = [](const Stretch& one) {
      return !one.around.is_title && !one.around.in_frame;
    };
    if (std::ranges::any_of(stretches_, [](const Stretch& one) { return one.around.in_main; })) {
      std::string main =
          Join([&](const Stretch& one) { return is_unframed(one) && one.around.in_main; });
      if (!main.empty()) return main;
    }
    MarkMenus();
    const auto is_content = [&](const Stretch& one) { return is_unframed(one) && !one.in_menu; };
    std::string body = Join(is_content);
    std::string articles =
        Join([&](const Stretch& one) { return is_content(one) && one.around.in_article; });
    // A frame that holds everything was misnamed, or never closed.
    if (body.empty())
      return Join([](const Stretch& one) { return !one.around.is_title && !one.among_links; });
    return 2 * articles.size() >= body.size() ? articles : body;
  }

  std::vector<Surroundings> open_ = {{}};
  std::string text_;
  std::vector<Stretch> stretches_;
  size_t line_ = 0;
  size_t links_ = 0;
  size_t link_ = 0;
  bool in_annotation_ = false;
};

}  // namespace

absl::StatusOr<Prose> ProseOfHtml(std::string_view html, HtmlExtent extent) {
  ProseCollector collector;
  RETURN_IF_ERROR(ParseHtml(html, collector));
  return collector.Finish(extent);
}

absl::StatusOr<std::string> TextOfHtmlValue(std::string_view html) {
  const bool is_page = html.contains("<body") || html.contains("<BODY");
  ASSIGN_OR_RETURN(Prose prose,
                   ProseOfHtml(html, is_page ? HtmlExtent::kMainContent : HtmlExtent::kAll));
  return std::move(prose.text);
}

}  // namespace docsim
