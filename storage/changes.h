#ifndef DOCSIM_STORAGE_CHANGES_H_
#define DOCSIM_STORAGE_CHANGES_H_

#include <map>
#include <optional>
#include <string>

namespace docsim::storage {

// Serialised messages by key; nullopt for a key to delete.
using Changes = std::map<std::string, std::optional<std::string>, std::less<>>;

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_CHANGES_H_
