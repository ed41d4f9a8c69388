#ifndef DOCSIM_INDEX_WRITE_UNUSED_KEYS_H_
#define DOCSIM_INDEX_WRITE_UNUSED_KEYS_H_

#include <string>
#include <vector>

#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/settings.h"
#include "index/fields/field_paths.h"

namespace docsim {

// Notices a weighted or tagged key under which no document has words, which is likely a slip.
class UnusedKeys {
 public:
  explicit UnusedKeys(const Settings& settings);

  void Note(const Document& document);
  std::vector<Message> Warnings() const;

 private:
  struct Unused {
    const char* option;
    std::string key;
    bool holds_objects = false;
  };

  std::vector<Unused> unused_;
  std::vector<std::string> first_keys_;  // to suggest
  FieldPaths paths_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_UNUSED_KEYS_H_
