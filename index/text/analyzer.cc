#include "index/text/analyzer.h"

#include <libstemmer.h>
#include <unicode/uchar.h>
#include <unicode/uvernum.h>

#include <new>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/hash.h"
#include "base/hash_table.h"
#include "base/quote.h"
#include "base/utf8.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/text/splitter.h"
#include "index/text/stop_words.h"

namespace docsim {
namespace {

// Raise this whenever some text gets other terms than before.
constexpr int kRulesVersion = 1;

using Stemmer = std::unique_ptr<sb_stemmer, decltype(&sb_stemmer_delete)>;

absl::StatusOr<Stemmer> OpenStemmer(const std::string& language) {
  Stemmer stemmer(nullptr, sb_stemmer_delete);
  if (language.empty()) return stemmer;
  stemmer.reset(sb_stemmer_new(language.c_str(), "UTF_8"));
  if (stemmer != nullptr) return stemmer;
  std::vector<std::string> known;
  for (const char** name = sb_stemmer_list(); *name != nullptr; ++name) known.emplace_back(*name);
  return BadArgument("unknown stemming language ", Quoted(language),
                     ". Use one of: ", absl::StrJoin(known, ", "));
}

// Whether word `i` is a pair of CJK characters: no other word overlaps the one before it.
bool IsPair(const Words& words, size_t i) {
  return i > 0 && i < words.size() && words.starts[i] == words.starts[i - 1];
}

// No word holds a "#", so a shortened term can equal no other.
std::string_view WithinLimit(std::string_view term, std::string& buffer) {
  if (term.size() <= kMaxTermBytes) return term;
  buffer = absl::StrCat(std::string(Utf8Prefix(term, 32)), "#", ToHex(Hash128(term)));
  return buffer;
}

}  // namespace

class Analyzer::Impl {
 public:
  Impl(const Settings& settings, Stemmer stemmer)
      : splitter(settings.preset), stemmer_(std::move(stemmer)), ngrams_(settings.ngrams) {
    if (settings.stop_words.kind == StopWords::Kind::kEnglish) {
      AddStopWords(EnglishStopWords(settings.preset));
    } else if (settings.stop_words.kind == StopWords::Kind::kCustom) {
      AddStopWords(absl::StrJoin(settings.stop_words.words, " "));
    }
  }

  std::optional<std::string_view> TermOf(std::string_view word) {
    if (stop_words_.contains(word)) return std::nullopt;
    if (stemmer_ == nullptr || word.size() > kMaxTermBytes) return WithinLimit(word, shortened_);
    const sb_symbol* stem =
        sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(word.data()),
                        static_cast<int>(word.size()));
    if (stem == nullptr) throw std::bad_alloc();
    const size_t size = sb_stemmer_length(stemmer_.get());
    return size == 0 ? word : WithinLimit({reinterpret_cast<const char*>(stem), size}, shortened_);
  }

  void ForEachTerm(std::string_view text, absl::FunctionRef<void(std::string_view)> visit) {
    const Words words = splitter.Split(text);
    std::vector<std::string> recent;  // the last few terms, latest first
    std::string ngram;
    for (size_t i = 0; i < words.size(); ++i) {
      const std::optional<std::string_view> term = TermOf(words[i]);
      if (!term) continue;
      visit(*term);
      if (ngrams_ == 1 || IsPair(words, i)) continue;
      recent.emplace(recent.begin(), *term);
      if (recent.size() > ngrams_) recent.pop_back();
      ngram = recent.front();
      for (size_t back = 1; back < recent.size(); ++back) {
        ngram.insert(0, 1, ' ').insert(0, recent[back]);
        visit(WithinLimit(ngram, shortened_));
      }
    }
  }

  Splitter splitter;

 private:
  // A CJK word stops its pairs, but not its characters, which other words share.
  void AddStopWords(std::string_view text) {
    const Words words = splitter.Split(text);
    stop_words_.reserve(words.size());
    for (size_t i = 0; i < words.size(); ++i) {
      if (IsPair(words, i + 1) || (i > 0 && IsPair(words, i - 1))) continue;
      stop_words_.emplace(words[i].data(), words[i].size());
    }
  }

  HashSet<std::string> stop_words_;
  Stemmer stemmer_;
  size_t ngrams_;
  std::string shortened_;
};

absl::StatusOr<Analyzer> Analyzer::Create(const Settings& settings) {
  if (settings.ngrams < 1 || settings.ngrams > kMaxNgrams) {
    return BadArgument(OptionName{"ngrams"}, " is ", settings.ngrams, ". Use a number from 1 to ",
                       kMaxNgrams, ".");
  }
  for (const std::string& word : settings.stop_words.words) {
    if (!IsUtf8(word)) return absl::InvalidArgumentError("a stop word is not UTF-8");
  }
  ASSIGN_OR_RETURN(Stemmer stemmer, OpenStemmer(settings.stem));
  return Analyzer(std::make_unique<Impl>(settings, std::move(stemmer)));
}

Analyzer::Analyzer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Analyzer::Analyzer(Analyzer&&) noexcept = default;
Analyzer& Analyzer::operator=(Analyzer&&) noexcept = default;
Analyzer::~Analyzer() = default;

void Analyzer::ForEachTerm(std::string_view text, absl::FunctionRef<void(std::string_view)> visit) {
  impl_->ForEachTerm(text, visit);
}

Words Analyzer::Split(std::string_view text) { return impl_->splitter.Split(text); }

std::optional<std::string_view> Analyzer::TermOf(std::string_view word) {
  return impl_->TermOf(word);
}

std::string AnalysisVersion(const Settings& settings) {
  std::string version = absl::StrCat("rules ", kRulesVersion, ", Unicode ", U_UNICODE_VERSION);
  // Only this preset uses ICU's dictionaries.
  if (settings.preset == Preset::kStandard)
    absl::StrAppend(&version, ", ICU ", U_ICU_VERSION_SHORT);
  return version;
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
