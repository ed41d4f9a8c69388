#ifndef DOCSIM_INDEX_INPUT_TEMPLATE_TAGS_H_
#define DOCSIM_INDEX_INPUT_TEMPLATE_TAGS_H_

#include <string>
#include <string_view>

namespace docsim {

// A page without the tags and comments of Hugo, Jekyll, Zola and MDX, other than those in its code.
// A highlighted block becomes a fenced one. Takes linear time.
std::string WithoutTemplateTags(std::string_view page);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_TEMPLATE_TAGS_H_
