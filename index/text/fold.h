#ifndef DOCSIM_INDEX_TEXT_FOLD_H_
#define DOCSIM_INDEX_TEXT_FOLD_H_

#include <string>
#include <string_view>

namespace docsim {

// Appends `text` under NFKC_Casefold, with "’" as "'" and without the dot that "İ" leaves.
void AppendFolded(std::string_view text, std::string& out);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_FOLD_H_
