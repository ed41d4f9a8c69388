#include "index/input/folder.h"

#include <algorithm>

#include "base/quote.h"
#include "docsim/index.h"
#include "docsim/status_macros.h"
#include "index/input/record_errors.h"

namespace docsim {
namespace {

namespace fs = std::filesystem;

bool IsHidden(const std::string& name) { return name.starts_with('.') || name == "__MACOSX"; }

void AddFile(InputFile file, Listing& listing) {
  std::error_code error;
  const uintmax_t size = fs::file_size(file.path, error);
  if (!error) listing.bytes += size;
  listing.files.push_back(std::move(file));
}

absl::Status AddFolder(const InputFile& folder, Listing& listing) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder.path, error); !error && entry != end(entry);
       entry.increment(error)) {
    if (!IsHidden(entry->path().filename())) entries.push_back(*entry);
  }
  if (error) return At(folder.Name(), FileError(error));
  std::sort(entries.begin(), entries.end(),
            [](const auto& a, const auto& b) { return a.path().native() < b.path().native(); });
  for (const fs::directory_entry& entry : entries) {
    InputFile file = {entry.path(), true, folder.label};
    if (entry.is_regular_file(error)) {
      AddFile(std::move(file), listing);
    } else if (!entry.is_directory(error) || entry.is_symlink(error)) {
      listing.specials.push_back(file.Name());
    } else if (!IsDocsimFolder(file.path)) {
      if (!file.label) file.label = Printable(file.path.filename().native());
      RETURN_IF_ERROR(AddFolder(file, listing));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Listing> ListFiles(const std::vector<fs::path>& paths) {
  Listing listing;
  bool sizes_known = true;
  for (const fs::path& path : paths) {
    const InputFile file = {path};
    std::error_code error;
    const fs::file_status status = file.is_stdin() ? fs::file_status() : fs::status(path, error);
    if (error) return At(file.Name(), FileError(error));
    if (!fs::is_directory(status)) {
      sizes_known &= fs::is_regular_file(status);
      AddFile(file, listing);
    } else if (IsDocsimFolder(path)) {
      return At(file.Name(), absl::InvalidArgumentError(
                                 "this folder is docsim's own. To copy an index's documents, "
                                 "export them and add that file."));
    } else {
      RETURN_IF_ERROR(AddFolder(file, listing));
    }
  }
  if (!sizes_known) listing.bytes = 0;
  return listing;
}

}  // namespace docsim
