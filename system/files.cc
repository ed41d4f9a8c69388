#include "system/files.h"

#include <fcntl.h>
#include <poll.h>

#include <cstdio>

namespace docsim {

int ExchangeNames(int folder, const char* name, int other_folder, const char* other_name) {
  return renameat2(folder, name, other_folder, other_name, RENAME_EXCHANGE);
}

int OpenUnnamedFile(const std::filesystem::path& folder) {
  return open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
}

void StartWriteBack(int descriptor, uint64_t offset, uint64_t size) {
  sync_file_range(descriptor, offset, size, SYNC_FILE_RANGE_WRITE);
}

bool PeerHasClosed(int socket) {
  pollfd ended{socket, POLLRDHUP};
  return poll(&ended, 1, 0) > 0;
}

}  // namespace docsim
