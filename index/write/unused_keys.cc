#include "index/write/unused_keys.h"

#include <optional>

#include "base/quote.h"
#include "docsim/suggest.h"
#include "index/fields/document_counter.h"

namespace docsim {

UnusedKeys::UnusedKeys(const Settings& settings) {
  for (const auto& [key, count] : settings.weights) {
    if (count > 0) unused_.push_back({"weight", key});
  }
  for (const auto& [key, count] : settings.tags) unused_.push_back({"tags", key});
}

void UnusedKeys::Note(const Document& document) {
  if (!unused_.empty() && first_keys_.empty()) {
    for (const Field& field : document.fields) first_keys_.push_back(field.key);
  }
  for (auto one = unused_.begin(); one != unused_.end();) {
    bool has_words = false;
    if (const std::optional<Field> value = ValueAt(document, one->key, paths_)) {
      paths_.ForEachItem({value->value, value->is_json}, [&](Value item) {
        (item.is_json && item.text.starts_with('{') ? one->holds_objects : has_words) |=
            !item.text.empty();
      });
    }
    one = has_words ? unused_.erase(one) : one + 1;
  }
}

std::vector<Message> UnusedKeys::Warnings() const {
  std::vector<Message> warnings;
  for (const auto& [option, key, holds_objects] : unused_) {
    const Message start(OptionName{option}, " names ", Quoted(key));
    if (holds_objects) {
      warnings.emplace_back(start, ", which holds objects. Name a value inside them, such as ",
                            Quoted(key + ".name"));
    } else {
      warnings.emplace_back(
          start, ", which no document has.", DidYouMean(key, first_keys_),
          R"( A column that became the text, title or label is "text", "title" or "label".)");
    }
  }
  return warnings;
}

}  // namespace docsim
