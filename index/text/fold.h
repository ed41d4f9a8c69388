#ifndef DOCSIM_INDEX_TEXT_FOLD_H_
#define DOCSIM_INDEX_TEXT_FOLD_H_

#include <string>
#include <string_view>

namespace docsim {

// Appends `text` under NFKC_Casefold, with "’" as "'" and without the dot that "İ" leaves.
void AppendFolded(std::string_view text, std::string& out);

// `text` with letter case and compatibility forms folded away, for matching titles and names.
std::string FoldCase(std::string_view text);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_FOLD_H_
