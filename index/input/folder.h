#ifndef DOCSIM_INDEX_INPUT_FOLDER_H_
#define DOCSIM_INDEX_INPUT_FOLDER_H_

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "index/input/input_file.h"

namespace docsim {

struct Listing {
  std::vector<InputFile> files;
  std::vector<InputFile>
      specials;  // found in folders: links to folders or to nothing, pipes, devices
  std::vector<InputFile> hidden;
  std::vector<size_t> links;  // places in `files`, while it is made
  uint64_t bytes = 0;         // 0 if a size is unknown
};

// The files that `paths` name or hold, each folder's in the order of their names. Hidden files,
// docsim's own folders, and links to files that are listed anyway are left out.
absl::StatusOr<Listing> ListFiles(const std::vector<std::filesystem::path>& paths,
                                  const InputOptions& options);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_FOLDER_H_
