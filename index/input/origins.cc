#include "index/input/origins.h"

#include <filesystem>
#include <utility>

#include "base/hash.h"
#include "base/quote.h"

namespace docsim {

Origins::Origins(const std::vector<InputFile>& files) {
  std::error_code error;
  working_folder_ = std::filesystem::current_path(error) / "";
  std::map<std::string, std::string> hashes;
  for (const InputFile& file : files)
    hashes.emplace_hint(hashes.end(), file.Name(), ToHex(Hash128(file.real_path)));
  hashes_ = std::make_shared<const std::map<std::string, std::string>>(std::move(hashes));
}

std::shared_ptr<const FileOrigin> Origins::Of(const InputFile& file) const {
  const std::string& path = file.real_path;
  if (path.empty()) return nullptr;
  FileOrigin origin{ToHex(Hash128(path)), {Printable(path)}, hashes_};
  if (path.starts_with(working_folder_))
    origin.spellings.push_back(Printable(path.substr(working_folder_.size())));
  return std::make_shared<const FileOrigin>(std::move(origin));
}

}  // namespace docsim
