#ifndef DOCSIM_SYSTEM_FILES_H_
#define DOCSIM_SYSTEM_FILES_H_

#include <cstdint>
#include <filesystem>

namespace docsim {

// Each call that gives an int follows the C library: -1 and errno for an error.

// Swaps two names in one step. EINVAL if the file system cannot.
int ExchangeNames(int folder, const char* name, int other_folder, const char* other_name);

// A file in `folder` that has no name, and so ends with its descriptor. Not every file system has
// them.
int OpenUnnamedFile(const std::filesystem::path& folder);

// Starts to write these bytes to the disk, and does not wait.
void StartWriteBack(int descriptor, uint64_t offset, uint64_t size);

// Whether the other end of a socket has stopped sending, even with its last bytes unread.
bool PeerHasClosed(int socket);

}  // namespace docsim

#endif  // DOCSIM_SYSTEM_FILES_H_
