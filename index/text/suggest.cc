#include <algorithm>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/utf8.h"
#include "docsim/json.h"
#include "docsim/suggest.h"
#include "index/text/fold.h"

namespace docsim {
namespace {

constexpr size_t kMaxSuggestions = 3;
constexpr size_t kMaxEdits = 4;
constexpr size_t kMaxTypedCharacters = 256;

std::u32string FoldedCharacters(std::string_view text) {
  const std::string folded = FoldCase(text);
  std::u32string characters;
  for (size_t at = 0; at < folded.size();) {
    characters += static_cast<char32_t>(NextCodePoint(folded, at));
  }
  return characters;
}

// Insertions, deletions, substitutions and swaps of neighbours; any number above `limit` if more.
size_t Edits(const std::u32string& a, const std::u32string& b, size_t limit) {
  if (a.size() > b.size() + limit || b.size() > a.size() + limit) return limit + 1;
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<size_t> above = row;
  std::vector<size_t> two_above = row;
  for (size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
    if (*std::min_element(row.begin(), row.end()) > limit) return limit + 1;
  }
  return row.back();
}

}  // namespace

std::string DidYouMean(std::string_view typed, std::span<const std::string> known) {
  const std::u32string wanted = FoldedCharacters(typed);
  if (wanted.empty() || wanted.size() > kMaxTypedCharacters) return "";
  const size_t limit = std::min((wanted.size() + 1) / 3, kMaxEdits);

  // Misspellings rank by their edits. Names that merely contain what was typed come after them.
  std::vector<std::pair<size_t, std::string_view>> close;
  for (const std::string& name : known) {
    const std::u32string candidate = FoldedCharacters(name);
    if (const size_t edits = Edits(wanted, candidate, limit); edits <= limit) {
      close.emplace_back(edits, name);
    } else if (wanted.size() >= 2 && candidate.contains(wanted)) {
      close.emplace_back(kMaxEdits + candidate.size(), name);
    }
  }
  if (close.empty()) return "";
  std::sort(close.begin(), close.end());
  close.erase(std::unique(close.begin(), close.end()), close.end());
  const size_t best = close.front().first;
  if (best <= limit) std::erase_if(close, [&](const auto& entry) { return entry.first > best; });
  close.resize(std::min(close.size(), kMaxSuggestions));

  std::string message = " Did you mean ";
  for (size_t i = 0; i < close.size(); ++i) {
    if (i > 0) message += i + 1 == close.size() ? " or " : ", ";
    AppendJsonString(close[i].second, message);
  }
  return message + "?";
}

}  // namespace docsim
