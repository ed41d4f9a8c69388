#include <unicode/uchar.h>

#include <algorithm>
#include <deque>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "base/hash_table.h"
#include "base/utf8.h"
#include "docsim/marks.h"
#include "docsim/status_macros.h"
#include "index/fields/scalar.h"
#include "index/text/analyzer.h"

namespace docsim {
namespace {

struct Span {
  size_t first = 0;
  size_t end = 0;
};

// A character's case is folded only where that keeps its length, and so every offset.
std::string FoldedInPlace(std::string_view text) {
  std::string folded;
  for (size_t at = 0; at < text.size();) {
    const UChar32 code = NextCodePoint(text, at);
    const UChar32 other = u_foldCase(code, U_FOLD_CASE_DEFAULT);
    AppendCodePoint(U8_LENGTH(other) == U8_LENGTH(code) ? other : code, folded);
  }
  return folded;
}

bool IsInWord(UChar32 code) {
  return (U_GET_GC_MASK(code) & (U_GC_L_MASK | U_GC_N_MASK | U_GC_M_MASK)) != 0;
}

// Finds the words of one text. The analyzer gives no offsets, so it is asked about each piece
// between spaces, and each term is sought in its piece.
class TermFinder {
 public:
  TermFinder(std::string_view text, const Settings& settings, Analyzer analyzer)
      : text_(text),
        folded_(FoldedInPlace(text)),
        has_parts_of_words_(settings.chars > 0),
        is_stemmed_(!settings.stem.empty() && settings.chars == 0),
        analyzer_(std::move(analyzer)) {}

  void ForEachTerm(absl::FunctionRef<void(std::string_view, Span)> visit) {
    constexpr std::string_view kSpace = " \t\n\v\f\r";
    for (size_t first = 0, end = 0; (first = text_.find_first_not_of(kSpace, end)) != text_.npos;) {
      end = std::min(text_.find_first_of(kSpace, first), text_.size());
      size_t from = first;
      analyzer_.ForEachTerm(text_.substr(first, end - first), [&](std::string_view term) {
        visit(term, Find(term, {first, end}, from));
      });
    }
  }

 private:
  // Terms mostly come in order, so `from` is where the last was found.
  Span Find(std::string_view term, Span piece, size_t& from) const {
    constexpr size_t kLongestWord = 96;  // bytes; a longer piece is a run of words without spaces
    const std::string_view spelling = Trimmed(term);
    for (const size_t start : {from, piece.first}) {
      const std::string_view near = std::string_view(folded_).substr(
          start, std::min(piece.end - start, spelling.size() + 8 * kLongestWord));
      size_t at = near.find(spelling);
      while (at != std::string_view::npos && !has_parts_of_words_ && IsWithinWord(start + at))
        at = near.find(spelling, at + 1);
      if (at == std::string_view::npos) continue;
      from = start + at;
      const size_t end = from + spelling.size();
      const Span found = {
          from, is_stemmed_ ? EndOfWord(end, std::min(piece.end, end + kLongestWord)) : end};
      NextCodePoint(text_, from);
      from = std::min(from, piece.end);
      return found;
    }
    return piece.end - piece.first <= kLongestWord ? WithoutPunctuation(piece) : Span{from, from};
  }

  bool IsWithinWord(size_t at) const {
    return at > 0 && absl::ascii_isalpha(text_[at - 1]) && absl::ascii_isalpha(text_[at]);
  }

  size_t EndOfWord(size_t at, size_t limit) const {
    for (size_t next = at; at < limit; at = next) {
      const UChar32 code = NextCodePoint(text_, next);
      if (!IsInWord(code) || code >= 0x2e80) break;  // from there on, scripts need no spaces
    }
    return at;
  }

  Span WithoutPunctuation(Span piece) const {
    Span word = {piece.end, piece.end};
    for (size_t at = piece.first; at < piece.end;) {
      const size_t start = at;
      if (IsInWord(NextCodePoint(text_, at))) word = {std::min(word.first, start), at};
    }
    return word;
  }

  std::string_view text_;
  std::string folded_;
  bool has_parts_of_words_;
  bool is_stemmed_;
  Analyzer analyzer_;
};

}  // namespace

absl::StatusOr<std::vector<Passage>> MarkTerms(const Settings& settings, std::string_view text,
                                               std::span<const SharedTerm> terms) {
  if (!IsUtf8(text)) return absl::InvalidArgumentError("the text is not valid UTF-8");
  Settings of_words = settings;
  of_words.ngrams = of_words.min_ngrams = 1;
  ASSIGN_OR_RETURN(Analyzer analyzer, Analyzer::Create(of_words));
  HashMap<std::string_view, double> contributions;
  for (const SharedTerm& term : terms) contributions[term.term] = term.contribution;

  std::vector<double> weights(text.size());
  const auto mark = [&](std::string_view term, Span span) {
    const auto shared = contributions.find(term);
    for (size_t i = span.first; shared != contributions.end() && i < span.end; ++i)
      weights[i] = std::max(weights[i], shared->second);
  };
  std::deque<std::pair<std::string, Span>> last;  // words, for the runs that end in the next
  TermFinder(text, settings, std::move(analyzer))
      .ForEachTerm([&](std::string_view term, Span span) {
        mark(term, span);
        if (settings.ngrams == 1 || (!last.empty() && span.first == last.front().second.first &&
                                     span.end > last.front().second.end))
          return;
        std::string run(term);
        for (const auto& [word, earlier] : last)
          mark(run.insert(0, word + " "), {earlier.first, span.end});
        last.emplace_front(term, span);
        if (std::ssize(last) == settings.ngrams) last.pop_back();
      });

  std::vector<Passage> passages;
  for (size_t first = 0, end = 0; first < text.size(); first = end) {
    while (end < text.size() && (weights[end] == weights[first] || U8_IS_TRAIL(text[end]))) ++end;
    passages.push_back({text.substr(first, end - first), weights[first]});
  }
  return passages;
}

}  // namespace docsim
