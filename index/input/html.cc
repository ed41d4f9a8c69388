#include "index/input/html.h"

#include <gumbo.h>

#include <algorithm>
#include <csetjmp>
#include <ctime>
#include <memory_resource>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace docsim {
namespace {

constexpr size_t kMaxHtmlBytes = size_t{64} << 20;
constexpr size_t kMaxTreeBytes = size_t{1} << 30;

constexpr GumboTag kUnseen[] = {GUMBO_TAG_SCRIPT,   GUMBO_TAG_STYLE,  GUMBO_TAG_TEMPLATE,
                                GUMBO_TAG_NOSCRIPT, GUMBO_TAG_IFRAME, GUMBO_TAG_NOEMBED,
                                GUMBO_TAG_NOFRAMES, GUMBO_TAG_RP,     GUMBO_TAG_RT};

// These may stand inside a word.
constexpr GumboTag kInline[] = {
    GUMBO_TAG_A,   GUMBO_TAG_ABBR, GUMBO_TAG_B,      GUMBO_TAG_BDI,    GUMBO_TAG_BDO,
    GUMBO_TAG_BIG, GUMBO_TAG_CITE, GUMBO_TAG_CODE,   GUMBO_TAG_DATA,   GUMBO_TAG_DEL,
    GUMBO_TAG_DFN, GUMBO_TAG_EM,   GUMBO_TAG_FONT,   GUMBO_TAG_I,      GUMBO_TAG_INS,
    GUMBO_TAG_KBD, GUMBO_TAG_MARK, GUMBO_TAG_NOBR,   GUMBO_TAG_Q,      GUMBO_TAG_RUBY,
    GUMBO_TAG_S,   GUMBO_TAG_SAMP, GUMBO_TAG_SMALL,  GUMBO_TAG_SPAN,   GUMBO_TAG_STRIKE,
    GUMBO_TAG_SUB, GUMBO_TAG_SUP,  GUMBO_TAG_STRONG, GUMBO_TAG_TIME,   GUMBO_TAG_TT,
    GUMBO_TAG_U,   GUMBO_TAG_VAR,  GUMBO_TAG_WBR,    GUMBO_TAG_ACRONYM};

template <size_t kSize>
bool IsAmong(GumboTag tag, const GumboTag (&tags)[kSize]) {
  return std::find(tags, tags + kSize, tag) != tags + kSize;
}

double ThreadSeconds() {
  timespec now = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

// Owns a page's tree. Gumbo has no limits of its own: its time grows with the square of a page's
// depth, and it frees a tree by recursion. So it gets an arena, which jumps out of the parser when
// the memory or the processor time is spent. Real pages need under a fifth of that time.
class Tree {
 public:
  // Null if the page is over a limit.
  const GumboNode* Parse(std::string_view html) {
    if (html.size() > kMaxHtmlBytes) return nullptr;
    deadline_ = ThreadSeconds() + 1 + static_cast<double>(html.size()) / (1 << 20);
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = Allocate;
    options.deallocator = [](void*, void*) {};
    options.userdata = this;
    options.max_errors = 0;
    if (setjmp(escape_) != 0) return nullptr;
    return gumbo_parse_with_options(&options, html.data(), html.size())->root;
  }

 private:
  static void* Allocate(void* self, size_t size) {
    Tree& tree = *static_cast<Tree*>(self);
    tree.bytes_ += size;
    const bool late = ++tree.allocations_ % 4096 == 0 && ThreadSeconds() > tree.deadline_;
    if (late || tree.bytes_ > kMaxTreeBytes) std::longjmp(tree.escape_, 1);
    return tree.arena_.allocate(std::max<size_t>(size, 1), alignof(void*));
  }

  std::pmr::monotonic_buffer_resource arena_;
  size_t bytes_ = 0;
  size_t allocations_ = 0;
  double deadline_ = 0;
  std::jmp_buf escape_;
};

// Keeps one separator between words, and none at the start. A line break wins over a space.
void Separate(char separator, std::string& text) {
  if (text.empty() || text.back() == '\n') return;
  if (text.back() == ' ') text.pop_back();
  text += separator;
}

void AppendCollapsed(const char* characters, std::string& text) {
  for (; *characters != 0; ++characters) {
    if (absl::ascii_isspace(*characters)) {
      Separate(' ', text);
    } else {
      text += *characters;
    }
  }
}

}  // namespace

absl::StatusOr<std::string> HtmlToText(std::string_view html) {
  Tree tree;
  const GumboNode* root = tree.Parse(html);
  if (root == nullptr) {
    return absl::InvalidArgumentError(
        absl::StrCat("the page is over the limit of ", kMaxHtmlBytes >> 20,
                     " MiB for HTML, or too intricate to parse. Convert it to plain text."));
  }
  std::string text;
  std::vector<const GumboNode*> pending = {root};  // null stands for the end of a block
  while (!pending.empty()) {
    const GumboNode* node = pending.back();
    pending.pop_back();
    if (node == nullptr) {
      Separate('\n', text);
    } else if (node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE ||
               node->type == GUMBO_NODE_CDATA) {
      AppendCollapsed(node->v.text.text, text);
    } else if (node->type == GUMBO_NODE_ELEMENT && !IsAmong(node->v.element.tag, kUnseen)) {
      if (!IsAmong(node->v.element.tag, kInline)) {
        Separate('\n', text);
        pending.push_back(nullptr);
      }
      const GumboVector& children = node->v.element.children;
      for (size_t i = children.length; i-- > 0;) {
        pending.push_back(static_cast<const GumboNode*>(children.data[i]));
      }
    }
  }
  absl::StripTrailingAsciiWhitespace(&text);
  return text;
}

}  // namespace docsim
