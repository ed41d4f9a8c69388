#include "index/input/markdown_parser.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <stdexcept>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"

namespace docsim {
namespace {

constexpr size_t kMaxMarkdownBytes = size_t{16} << 20;
constexpr size_t kMaxTreeBytes = size_t{1} << 30;
constexpr size_t kMaxContainers = 256;
constexpr uint64_t kMaxRescannedBytes = uint64_t{1} << 30;

absl::Status OverLimit(const char* fault) {
  return BadArgument("the page is over a limit for Markdown: ", fault, ". Read it with ",
                     OptionName{"format", "text"}, ".");
}

// cmark-gfm visits each open quotation or list for every line, and may read the rest of a paragraph
// again for each "<?", "<!" or "![".
absl::Status CheckWork(std::string_view markdown) {
  if (markdown.size() > kMaxMarkdownBytes) return OverLimit("it is too long");
  uint64_t rescanned = 0;
  uint64_t openers = 0;  // in this paragraph
  for (const absl::string_view line :
       absl::StrSplit(absl::string_view(markdown.data(), markdown.size()), '\n')) {
    const absl::string_view lead = line.substr(0, line.find_first_not_of(" \t>-+*.)0123456789"));
    size_t containers = 0;
    for (size_t i = 0; i < lead.size(); ++i) {
      const bool ends_marker = i + 1 < lead.size() && lead[i + 1] == ' ' && lead[i] != ' ' &&
                               !absl::ascii_isdigit(lead[i]);
      containers += lead[i] == '>' || ends_marker;
    }
    if (containers > 0)
      containers += lead.find_first_not_of(" \t") / 2 + std::ranges::count(lead, '\t');
    if (containers > kMaxContainers) return OverLimit("its quotations or lists nest too deep");
    if (line.find_first_not_of(" \t") == absl::string_view::npos) openers = 0;
    for (size_t i = 1; i < line.size(); ++i) {
      openers += (line[i - 1] == '<' && (line[i] == '?' || line[i] == '!')) ||
                 (line[i - 1] == '!' && line[i] == '[');
      rescanned += openers;
    }
    if (rescanned > kMaxRescannedBytes)
      return OverLimit("one paragraph has too many images or comments");
  }
  return absl::OkStatus();
}

// The library's own allocator aborts. This one throws, and frees all at once.
class TreeMemory {
 public:
  TreeMemory() { current_ = this; }
  TreeMemory(const TreeMemory&) = delete;
  ~TreeMemory() { current_ = nullptr; }

  cmark_mem* functions() { return &functions_; }

 private:
  //   | size (16) | the block |
  static constexpr size_t kHeader = 16;

  static void* Allocate(size_t size) {
    if ((current_->bytes_ += size + kHeader) > kMaxTreeBytes) throw std::length_error("");
    auto* const header = static_cast<char*>(current_->blocks_.allocate(size + kHeader, kHeader));
    std::memcpy(header, &size, sizeof size);
    return header + kHeader;
  }

  static void* Zeroed(size_t count, size_t size) {
    return std::memset(Allocate(count * size), 0, count * size);
  }

  static void* Resized(void* old, size_t size) {
    if (old == nullptr) return Allocate(size);
    size_t old_size = 0;
    std::memcpy(&old_size, static_cast<char*>(old) - kHeader, sizeof old_size);
    return size <= old_size ? old : std::memcpy(Allocate(size), old, old_size);
  }

  static inline thread_local TreeMemory* current_ = nullptr;  // the functions take no context

  cmark_mem functions_ = {Zeroed, Resized, [](void*) {}};
  std::pmr::monotonic_buffer_resource blocks_{size_t{64} << 10};
  size_t bytes_ = 0;
};

}  // namespace

absl::Status ParseMarkdown(std::string_view markdown,
                           absl::FunctionRef<absl::Status(cmark_node* root)> visit) {
  RETURN_IF_ERROR(CheckWork(markdown));
  try {
    TreeMemory memory;
    // Its extensions stay off: that for tables takes quadratic time, and all share global state.
    cmark_parser* const parser = cmark_parser_new_with_mem(CMARK_OPT_DEFAULT, memory.functions());
    cmark_parser_feed(parser, markdown.data(), markdown.size());
    return visit(cmark_parser_finish(parser));
  } catch (const std::length_error&) {
    return OverLimit("its parts take too much memory");
  }
}

}  // namespace docsim
