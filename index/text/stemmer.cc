#include "index/text/stemmer.h"

#ifdef DOCSIM_STEMMER_BUILD
#include <libstemmer.h>
#endif

#include <new>
#include <vector>

#include "absl/strings/str_join.h"
#include "base/quote.h"
#include "docsim/message.h"

namespace docsim {

#ifdef DOCSIM_STEMMER_BUILD

namespace {

class Snowball : public Stemmer {
 public:
  using Handle = std::unique_ptr<sb_stemmer, decltype(&sb_stemmer_delete)>;

  explicit Snowball(Handle handle) : handle_(std::move(handle)) {}

  std::string_view Stem(std::string_view word) override {
    const sb_symbol* stem =
        sb_stemmer_stem(handle_.get(), reinterpret_cast<const sb_symbol*>(word.data()),
                        static_cast<int>(word.size()));
    if (stem == nullptr) throw std::bad_alloc();
    const size_t size = sb_stemmer_length(handle_.get());
    return size > 0 ? std::string_view(reinterpret_cast<const char*>(stem), size) : word;
  }

 private:
  Handle handle_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Stemmer>> Stemmer::Open(const std::string& language) {
  if (language.empty()) return nullptr;
  Snowball::Handle handle(sb_stemmer_new(language.c_str(), "UTF_8"), sb_stemmer_delete);
  if (handle != nullptr) return std::make_unique<Snowball>(std::move(handle));
  std::vector<std::string> known;
  for (const char** name = sb_stemmer_list(); *name != nullptr; ++name) known.emplace_back(*name);
  return BadArgument("unknown stemming language ", Quoted(language),
                     ". Use one of: ", absl::StrJoin(known, ", "));
}

std::string_view Stemmer::Build() { return DOCSIM_STEMMER_BUILD; }

#else

absl::StatusOr<std::unique_ptr<Stemmer>> Stemmer::Open(const std::string& language) {
  if (language.empty()) return nullptr;
  return MakeError(absl::StatusCode::kUnimplemented, "this build of docsim has no stemmer, which ",
                   OptionName{"stem", language}, " needs. Use one that was built with libstemmer");
}

std::string_view Stemmer::Build() { return ""; }

#endif

}  // namespace docsim
