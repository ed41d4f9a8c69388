#ifndef DOCSIM_JSON_H_
#define DOCSIM_JSON_H_

#include <string>
#include <string_view>

#include "docsim/document.h"

namespace docsim {

// Appends `text`, which must be UTF-8, as a quoted JSON string.
void AppendJsonString(std::string_view text, std::string& out);

// Appends the shortest digits that read back as `number`, which must be finite.
void AppendJsonNumber(double number, std::string& out);

// Appends `"key":value`.
void AppendJsonMember(const Field& field, std::string& out);

// Appends one flat object, without a line end, that `add` reads back as the same document.
void AppendJson(const Document& document, std::string& out);

}  // namespace docsim

#endif  // DOCSIM_JSON_H_
