#include "index/input/markdown.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "docsim/status_macros.h"
#include "index/input/html_tags.h"
#include "index/input/markdown_parser.h"

namespace docsim {
namespace {

// The size of an attribute such as "{#top}", a footnote's mark or an alert's, if `text` starts with
// one.
size_t SizeOfMark(std::string_view text, bool follows_space) {
  constexpr size_t kLongestMark = 200;
  text = text.substr(0, kLongestMark);
  const size_t end = text.find(text[0] == '{' ? '}' : ']');
  if (end == text.npos) return 0;
  const bool is_footnote =
      text.starts_with("[^") && (!follows_space || text.substr(end).starts_with("]:"));
  const auto starts = [&](const char* start) { return text.starts_with(start); };
  return is_footnote ||
                 std::ranges::any_of(std::array{"{#", "{: ", "{:.", "{:#", "{:t", "[!"}, starts)
             ? end + 1
             : 0;
}

void AppendWithoutMarks(std::string_view text, std::string& out) {
  for (size_t at = 0; (at = text.find_first_of("{[")) != std::string_view::npos;) {
    out += text.substr(0, at);
    text.remove_prefix(at);
    size_t size = SizeOfMark(text, out.ends_with(' '));
    if (size == 0) out += text[size++];
    text.remove_prefix(size);
  }
  out += text;
}

bool IsMdxStatement(std::string_view line) {
  return (line.starts_with("import ") && (line.contains(" from '") || line.contains(" from \""))) ||
         (line.starts_with("export const ") && line.contains(" = ")) ||
         line.starts_with("export default function");
}

bool IsTableRule(std::string_view line) {
  return line.find_first_not_of("|-: \t") == line.npos && line.contains('|') && line.contains('-');
}

// A paragraph as one line; or a table, which CommonMark takes for one, as a line for each row.
std::string WithoutGitHubMarkup(std::string block) {
  if (block.starts_with("[ ] ") || block.starts_with("[x] ")) block.erase(0, 4);
  absl::StrReplaceAll({{"~~", ""}}, &block);
  std::vector<std::string> rows;
  if (block.contains('|')) rows = absl::StrSplit(block, '\n');
  if (std::erase_if(rows, IsTableRule) == 0) {
    std::ranges::replace(block, '\n', ' ');
    absl::RemoveExtraAsciiWhitespace(&block);
    return block;
  }
  for (std::string& row : rows) {
    std::ranges::replace(row, '|', ' ');
    absl::RemoveExtraAsciiWhitespace(&row);
  }
  return absl::StrJoin(rows, "\n");
}

class MarkdownWalk {
 public:
  absl::Status Run(cmark_node* root) {
    cmark_iter* const walk = cmark_iter_new(root);  // in the memory of the tree
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
      RETURN_IF_ERROR(Visit(cmark_iter_get_node(walk), event == CMARK_EVENT_ENTER));
    }
    EndBlock();
    if (!prose_.text.empty()) prose_.text.pop_back();
    return absl::OkStatus();
  }

  Prose& prose() { return prose_; }

 private:
  static std::string_view LiteralOf(cmark_node* node) {
    const char* literal = cmark_node_get_literal(node);
    return literal != nullptr ? literal : "";
  }

  static bool IsOwnTarget(cmark_node* text) {
    cmark_node* const parent = cmark_node_parent(text);
    return cmark_node_get_type(parent) == CMARK_NODE_LINK &&
           LiteralOf(text) == cmark_node_get_url(parent);
  }

  // In a heading, an image is mostly a badge.
  static bool IsAlternative(cmark_node* text) {
    return cmark_node_get_type(cmark_node_parent(text)) == CMARK_NODE_IMAGE;
  }

  absl::Status Visit(cmark_node* node, bool is_start) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_TEXT) {
      if (!IsOwnTarget(node) && !in_script_ && !(in_heading_ && IsAlternative(node)))
        words_ += LiteralOf(node);
    } else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
      words_ += '\n';
    } else if (type == CMARK_NODE_HTML_INLINE) {
      std::string_view tag = LiteralOf(node);
      const HtmlTag read = StartsWithTag(tag) ? ConsumeTag(tag) : HtmlTag{"span"};
      if (!IsInline(read.name)) words_ += ' ';
      if (read.name == "script" || read.name == "style") in_script_ = !read.is_end;
    } else if (type == CMARK_NODE_CODE) {
      AppendWithoutMarks(std::exchange(words_, {}), block_);
      block_ += LiteralOf(node);
    } else if (type == CMARK_NODE_CODE_BLOCK) {
      EndBlock();
      std::string_view code = LiteralOf(node);
      code.remove_prefix(std::min(code.find_first_not_of('\n'), code.size()));
      AddLines(code.substr(0, code.find_last_not_of(" \t\n") + 1));
    } else if (type == CMARK_NODE_HTML_BLOCK) {
      EndBlock();
      ASSIGN_OR_RETURN(const Prose inner, ProseOfHtml(LiteralOf(node), HtmlExtent::kAll));
      if (!prose_.title) prose_.title = inner.title;
      AddLines(inner.text);
    } else if ((type & CMARK_NODE_TYPE_MASK) == CMARK_NODE_TYPE_BLOCK) {
      EndBlock(/*is_heading=*/type == CMARK_NODE_HEADING && !is_start);
      in_heading_ = type == CMARK_NODE_HEADING && is_start;
      in_script_ = false;
    }
    return absl::OkStatus();
  }

  void EndBlock(bool is_heading = false) {
    if (!block_.empty() || !IsMdxStatement(words_)) AppendWithoutMarks(words_, block_);
    words_.clear();
    block_ = WithoutGitHubMarkup(std::move(block_));
    if (is_heading && !prose_.title && !block_.empty()) prose_.title = block_;
    AddLines(block_);
    block_.clear();
  }

  void AddLines(std::string_view lines) {
    if (!lines.empty()) prose_.text.append(lines) += '\n';
  }

  Prose prose_;
  bool in_heading_ = false;
  bool in_script_ = false;
  std::string block_;  // so far, less `words_`
  std::string words_;  // since the last code, and so perhaps with marks
};

}  // namespace

absl::StatusOr<Prose> ProseOfMarkdown(std::string_view markdown) {
  MarkdownWalk walk;
  RETURN_IF_ERROR(ParseMarkdown(markdown, [&](cmark_node* root) { return walk.Run(root); }));
  return std::move(walk.prose());
}

}  // namespace docsim
