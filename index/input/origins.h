#ifndef DOCSIM_INDEX_INPUT_ORIGINS_H_
#define DOCSIM_INDEX_INPUT_ORIGINS_H_

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "docsim/document.h"
#include "index/input/input_file.h"

namespace docsim {

// Gives the files of one input their origins.
class Origins {
 public:
  explicit Origins(const std::vector<InputFile>& files);

  // Null for a pipe.
  std::shared_ptr<const FileOrigin> Of(const InputFile& file) const;

 private:
  std::string working_folder_;  // with a slash at its end
  std::shared_ptr<const std::map<std::string, std::string>> hashes_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_ORIGINS_H_
