#include "index/format/key_uses.h"

namespace docsim {

void KeyUses::Add(std::string_view key, int64_t documents) {
  const auto known = counts_.find(key);
  (known != counts_.end() ? known->second : counts_[std::string(key)]) += documents;
}

void KeyUses::Add(const Document& document, int times) {
  if (document.title) Add("title", times);
  if (document.label) Add("label", times);
  for (const Field& field : document.fields) Add(field.key, times);
}

void KeyUses::Add(const KeyUses& other) {
  for (const auto& [key, documents] : other.counts_) Add(key, documents);
}

void KeyUses::StoreIn(proto::SegmentDirectory& directory) const {
  constexpr size_t kMostBytes = 16 << 10;
  proto::SegmentDirectory::KeyUses& stored = *directory.mutable_key_uses();
  size_t bytes = 0;
  for (const auto& [key, documents] : counts_) {
    if ((bytes += key.size() + 4) > kMostBytes) return directory.clear_key_uses();
    stored.add_keys(key);
    stored.add_documents(documents);
  }
}

std::optional<KeyUses> KeyUses::StoredIn(const proto::SegmentDirectory& directory) {
  const proto::SegmentDirectory::KeyUses& stored = directory.key_uses();
  if (!directory.has_key_uses() || stored.keys_size() != stored.documents_size())
    return std::nullopt;
  KeyUses uses;
  for (int i = 0; i < stored.keys_size(); ++i) uses.Add(stored.keys(i), stored.documents(i));
  return uses;
}

}  // namespace docsim
