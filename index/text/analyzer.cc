#include "index/text/analyzer.h"

#include <unicode/uchar.h>
#include <unicode/uvernum.h>

#include <algorithm>
#include <new>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/hash.h"
#include "base/hash_table.h"
#include "base/quote.h"
#include "base/utf8.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/text/accents.h"
#include "index/text/affixes.h"
#include "index/text/fold.h"
#include "index/text/grams.h"
#include "index/text/python_words.h"
#include "index/text/run_together.h"
#include "index/text/settings.h"
#include "index/text/splitter.h"
#include "index/text/stemmer.h"
#include "index/text/stop_words.h"
#include "index/text/word_rules.h"

namespace docsim {
namespace {

// Raise this whenever some text gets other terms under the same settings.
constexpr int kRulesVersion = 1;

// Words whose stems have changed between versions of Snowball, in the languages that changed most.
constexpr std::string_view kStemProbes =
    "added adding evening evenings emergency universal university organization organic lateral "
    "later "
    "pasted paste geologist biologists vying skis internal international egged offing "
    "schließlich studentinnen häuser haeuser kinderen lichamelijk chevaux genoux l'amour "
    "nacion informacion divano ёлками țării kitaplarımız";

// Whether word `i` is a pair of CJK characters: no other word overlaps the one before it.
bool IsPair(const Words& words, size_t i) {
  return i > 0 && i < words.size() && words.starts[i] == words.starts[i - 1];
}

// Of a word of the standard rules, by its first character.
bool IsCjk(std::string_view word) {
  return (word >= "\u3000" && word < "\ua000") || (word >= "\uac00" && word < "\ud7ff");
}

// A long text in parts, so that its words need not all be in memory. No rule looks across ASCII
// white space. Chinese and Japanese may have none, so a part may also end at their full stop.
template <typename Visit>
void ForEachStretch(std::string_view text, bool may_end_at_stop, const Visit& visit) {
  constexpr size_t kStretchBytes = 64 << 10;
  const auto is_cut = [&](std::string_view rest) {
    return std::string_view(" \t\n\r").contains(rest[0]) ||
           (may_end_at_stop && rest.starts_with("。"));
  };
  do {
    size_t end = std::min(kStretchBytes, text.size());
    while (end < text.size() && !is_cut(text.substr(end))) ++end;
    visit(text.substr(0, end));
    text.remove_prefix(end);
  } while (!text.empty());
}

// Folded, and with nothing but letters, numbers and their marks between spaces: "Wal-Mart" is one
// piece.
void FoldWithoutPunctuation(std::string_view text, std::string& out) {
  out.clear();
  AppendFolded(text, out);
  size_t kept = 0;
  for (size_t at = 0; at < out.size();) {
    if (const char byte = out[at]; U8_IS_SINGLE(byte)) {
      out[kept] = byte;
      kept += absl::ascii_isalnum(byte) || absl::ascii_isspace(byte);
      ++at;
      continue;
    }
    size_t from = at;
    if ((U_GET_GC_MASK(NextCodePoint(out, at)) &
         (U_GC_L_MASK | U_GC_N_MASK | U_GC_M_MASK | U_GC_Z_MASK)) == 0)
      continue;
    while (from < at) out[kept++] = out[from++];
  }
  out.resize(kept);
}

}  // namespace

// The hash makes it unlike every other term.
std::string_view WithinTermLimit(std::string_view term, std::string& buffer) {
  if (term.size() <= kMaxTermBytes) return term;
  buffer = absl::StrCat(std::string(Utf8Prefix(term, 32)), "#", ToHex(Hash128(term)));
  return buffer;
}

class Analyzer::Impl {
 public:
  using Visit = absl::FunctionRef<void(const Words&)>;
  using VisitTerm = absl::FunctionRef<void(std::string_view)>;

  Impl(const Settings& settings, std::unique_ptr<Stemmer> stemmer)
      : settings_(settings),
        rules_(WordRulesOf(settings)),
        splitter_(rules_, settings.strip_accents),
        stemmer_(std::move(stemmer)) {
    const StopWords& own = settings.stop_words;
    if (own.kind == StopWords::Kind::kEnglish) AddStopWords(EnglishStopWords(settings));
    if (own.kind != StopWords::Kind::kNone) AddStopWords(absl::StrJoin(own.words, " "));
  }

  void ForEachBatchOfTokens(std::string_view text, Visit visit) {
    const bool stop_ends_words = rules_ != WordRules::kBow && rules_ != WordRules::kTokens;
    if (!makes_grams())
      return ForEachStretch(text, stop_ends_words,
                            [&](std::string_view part) { visit(splitter_.Split(part)); });
    const bool has_pieces = settings_.chars > 0 && (settings_.preset == Preset::kSklearn ||
                                                    settings_.preset == Preset::kNames);
    if (!has_pieces || settings_.preset == Preset::kNames)
      ForEachStretch(text, stop_ends_words, [&](std::string_view part) {
        AddGramsOfWords(part, has_pieces ? 0 : settings_.chars, visit);
      });
    if (has_pieces)
      ForEachStretch(text, /*may_end_at_stop=*/false,
                     [&](std::string_view part) { AddGramsOfPieces(part, visit); });
    grams_.Finish(visit);
  }

  void ForEachTermOf(std::string_view token, VisitTerm visit) {
    const auto limited = [&](std::string_view term) { visit(WithinTermLimit(term, shortened_)); };
    makes_grams() ? limited(token) : ForEachTermOfWords(token, limited);
  }

 private:
  bool makes_grams() const { return settings_.ngrams > 1 || settings_.chars > 0; }

  // The one spelling of a word, which lasts until the next call.
  std::string_view Unified(std::string_view word, bool is_for_stemmer = false) {
    if (IsAscii(word) || rules_ == WordRules::kSklearn) return word;
    if (rules_ == WordRules::kStandard && IsCjk(word)) return word;  // there are very many
    unified_ = word;
    if (rules_ == WordRules::kStandard) UnifyOptionalForms(unified_, is_for_stemmer);
    if (settings_.strip_accents) StripAccents(unified_);
    return unified_;
  }

  // The same, and without its affixes.
  std::string_view Bare(std::string_view word, bool is_for_stemmer = false) {
    word = Unified(word, is_for_stemmer);
    return rules_ == WordRules::kStandard ? WithoutAffixes(word) : word;
  }

  bool IsStopWord(std::string_view word) const {
    return !stop_words_.empty() && stop_words_.contains(word);
  }

  template <typename Visitor>
  void ForEachWordIn(std::string_view token, const Visitor& visit) const {
    rules_ == WordRules::kStandard&& std::ranges::contains(token, '.')
        ? ForEachRunTogether(token, visit)
        : visit(token);
  }

  template <typename Visitor>
  void ForEachTermOfWords(std::string_view token, const Visitor& visit) {
    ForEachWordIn(token, [&](std::string_view word) {
      if (const std::optional<std::string_view> term = TermOfWord(word)) visit(*term);
    });
  }

  std::optional<std::string_view> TermOfWord(std::string_view written) {
    const std::string_view word = Bare(written);
    if ((word.empty() && rules_ != WordRules::kBow) || IsStopWord(word)) return std::nullopt;
    const bool is_stemmed = stemmer_ != nullptr && word.size() <= kMaxTermBytes;
    return is_stemmed ? Stem(Bare(written, /*is_for_stemmer=*/true)) : word;
  }

  std::string_view Stem(std::string_view word) {
    word = stemmer_->Stem(word);
    if (rules_ != WordRules::kStandard || IsAscii(word)) return word;
    unified_ = std::string(word);
    UnifyOptionalForms(unified_);
    return unified_;
  }

  void AddGramsOfWords(std::string_view text, int chars, Visit visit) {
    const Words words = splitter_.Split(text);
    for (size_t i = 0; i < words.size(); ++i) {
      ForEachTermOfWords(words[i], [&](std::string_view term) {
        if (chars > 0) {
          grams_.AddCharacters(term, settings_.min_chars, chars, visit);
        } else if (!IsPair(words, i)) {
          grams_.AddWord(WithinTermLimit(term, shortened_word_), settings_.min_ngrams,
                         settings_.ngrams);
        } else if (settings_.min_ngrams == 1) {
          grams_.AddAlone(term);
        }
      });
      grams_.FlushIfFull(visit);
    }
  }

  // Of what lies between white space.
  void AddGramsOfPieces(std::string_view text, Visit visit) {
    const bool is_sklearn = settings_.preset == Preset::kSklearn;
    prepared_.clear();
    is_sklearn ? AppendPrepared(text, settings_.strip_accents, prepared_)
               : FoldWithoutPunctuation(text, prepared_);
    const Words pieces = piece_splitter_.Split(prepared_);
    for (size_t i = 0; i < pieces.size(); ++i) {
      const std::string_view piece = Unified(pieces[i]);
      if (piece.empty() || IsStopWord(piece)) continue;
      grams_.AddCharacters(piece, settings_.min_chars, settings_.chars, visit);
      grams_.FlushIfFull(visit);
    }
  }

  // A CJK word stops its pairs, but not its characters, which other words share.
  void AddStopWords(std::string_view text) {
    const Words words = splitter_.Split(text);
    stop_words_.reserve(stop_words_.size() + words.size());
    for (size_t i = 0; i < words.size(); ++i) {
      if (IsPair(words, i + 1) || (i > 0 && IsPair(words, i - 1))) continue;
      ForEachWordIn(words[i], [&](std::string_view word) { stop_words_.emplace(Bare(word)); });
    }
  }

  const Settings settings_;
  const WordRules rules_;
  Splitter splitter_;
  Splitter piece_splitter_{WordRules::kTokens};
  HashSet<std::string> stop_words_;
  std::unique_ptr<Stemmer> stemmer_;
  Grams grams_;
  std::string prepared_, unified_, shortened_, shortened_word_;
};

absl::StatusOr<Analyzer> Analyzer::Create(const Settings& settings) {
  RETURN_IF_ERROR(ValidateSettings(settings));
  ASSIGN_OR_RETURN(std::unique_ptr<Stemmer> stemmer, Stemmer::Open(settings.stem));
  return Analyzer(std::make_unique<Impl>(settings, std::move(stemmer)));
}

Analyzer::Analyzer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Analyzer::Analyzer(Analyzer&&) noexcept = default;
Analyzer& Analyzer::operator=(Analyzer&&) noexcept = default;
Analyzer::~Analyzer() = default;

void Analyzer::ForEachTerm(std::string_view text, absl::FunctionRef<void(std::string_view)> visit) {
  ForEachBatchOfTokens(text, [&](const Words& tokens) {
    for (size_t i = 0; i < tokens.size(); ++i) ForEachTermOf(tokens[i], visit);
  });
}

bool Analyzer::HasTerms(std::string_view text) {
  // No rule looks across a space, so the terms of a start that ends in one are terms of the whole.
  bool found = false;
  for (size_t size = 32, end = 0; !found && end < text.size(); size *= 8) {
    end = std::min(text.find(' ', size), text.size());
    ForEachTerm(text.substr(0, end), [&](std::string_view) { found = true; });
  }
  return found;
}

void Analyzer::ForEachBatchOfTokens(std::string_view text,
                                    absl::FunctionRef<void(const Words&)> visit) {
  impl_->ForEachBatchOfTokens(text, visit);
}

void Analyzer::ForEachTermOf(std::string_view token,
                             absl::FunctionRef<void(std::string_view)> visit) {
  impl_->ForEachTermOf(token, visit);
}

std::string AnalysisVersion(const Settings& settings) {
  std::string version = absl::StrCat("rules ", kRulesVersion, ", Unicode ", U_UNICODE_VERSION);
  // Only these use ICU's dictionaries.
  if (settings.preset == Preset::kStandard || settings.preset == Preset::kNames)
    absl::StrAppend(&version, ", ICU ", U_ICU_VERSION_SHORT);
  if (settings.stem.empty()) return version;
  // Snowball does not say its version. The build names the library that it found, and the probes
  // tell whether another has taken its place since.
  const auto stems =
      Tokens(Resolve({.preset = Preset::kTokens, .stem = settings.stem}), kStemProbes);
  const std::string behaviour = stems.ok() ? absl::StrJoin(*stems, " ") : "";
  return absl::StrCat(version, ", Snowball ",
                      ToHex(Hash128(std::string(Stemmer::Build()) + behaviour)).substr(0, 12));
}

absl::StatusOr<std::vector<std::string>> Tokens(const Settings& settings, std::string_view text) {
  if (text.size() > kMaxDocumentBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("the text is over the limit of ", kMaxDocumentBytes >> 20, " MiB"));
  }
  if (!IsUtf8(text)) return absl::InvalidArgumentError("the text is not UTF-8");
  ASSIGN_OR_RETURN(Analyzer analyzer, Analyzer::Create(settings));
  std::vector<std::string> terms;
  analyzer.ForEachTerm(text, [&](std::string_view term) { terms.emplace_back(term); });
  return terms;
}

}  // namespace docsim
