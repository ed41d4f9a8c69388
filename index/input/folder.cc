#include "index/input/folder.h"

#include <fnmatch.h>

#include <algorithm>
#include <utility>

#include "base/hash_table.h"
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

bool MatchesAny(const std::vector<std::string>& patterns, const std::string& name,
                const std::string& path) {
  return std::ranges::any_of(patterns, [&](std::string pattern) {
    if (pattern.ends_with('/')) pattern.pop_back();
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0 ||
           fnmatch(pattern.c_str(), path.c_str(), 0) == 0;
  });
}

// `within` is the way to it from the folder that was given, ending in a slash; or "".
absl::Status AddFolder(const InputFile& folder, const std::string& within,
                       const InputOptions& options, Listing& listing) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder.path, error); !error && entry != end(entry);
       entry.increment(error)) {
    entries.push_back(*entry);
  }
  if (error) return At(folder.Name(), FileError(error));
  std::sort(entries.begin(), entries.end(),
            [](const auto& a, const auto& b) { return a.path().native() < b.path().native(); });
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename();
    if (MatchesAny(options.exclude, name, within + name) ||
        !(options.include.empty() || entry.is_directory(error) ||
          MatchesAny(options.include, name, within + name))) {
      continue;
    }
    InputFile file = {entry.path(), true, folder.label,
                      (fs::path(folder.real_path) / name).native(), folder.given};
    if (IsHidden(name)) {
      listing.hidden.push_back(std::move(file));
    } else if (entry.is_regular_file(error)) {
      if (entry.is_symlink(error)) {
        file.real_path = fs::canonical(file.path, error);
        listing.links.push_back(listing.files.size());
      }
      AddFile(std::move(file), listing);
    } else if (!entry.is_directory(error) || entry.is_symlink(error)) {
      listing.specials.push_back(std::move(file));
    } else if (!IsDocsimFolder(file.path)) {
      if (!file.label) file.label = Printable(name);
      RETURN_IF_ERROR(AddFolder(file, within + name + "/", options, listing));
    }
  }
  return absl::OkStatus();
}

// A file keeps its own name and label, whatever else points at it.
void DropNeedlessLinks(Listing& listing) {
  if (listing.links.empty()) return;
  HashSet<std::string> listed;
  for (size_t i = 0; i < listing.files.size(); ++i) {
    if (!std::ranges::binary_search(listing.links, i)) listed.insert(listing.files[i].real_path);
  }
  for (const size_t link : std::exchange(listing.links, {})) {
    if (!listed.insert(listing.files[link].real_path).second) listing.files[link].path.clear();
  }
  std::erase_if(listing.files, [](const InputFile& file) { return file.path.empty(); });
}

}  // namespace

absl::StatusOr<Listing> ListFiles(const std::vector<fs::path>& paths, const InputOptions& options) {
  Listing listing;
  bool sizes_known = true;
  for (const fs::path& path : paths) {
    InputFile file = {.path = path, .given = static_cast<size_t>(&path - paths.data())};
    std::error_code error;
    const fs::file_status status = file.is_stdin() ? fs::file_status() : fs::status(path, error);
    if (error) return At(file.Name(), FileError(error));
    if (fs::is_regular_file(status) || fs::is_directory(status))
      file.real_path = fs::canonical(path, error);
    if (!fs::is_directory(status)) {
      sizes_known &= fs::is_regular_file(status);
      AddFile(file, listing);
    } else if (IsDocsimFolder(path)) {
      return At(file.Name(), absl::InvalidArgumentError(
                                 "this folder is docsim's own. To copy an index's documents, "
                                 "export them and add that file."));
    } else {
      RETURN_IF_ERROR(AddFolder(file, "", options, listing));
    }
  }
  DropNeedlessLinks(listing);
  if (!sizes_known) listing.bytes = 0;
  return listing;
}

}  // namespace docsim
