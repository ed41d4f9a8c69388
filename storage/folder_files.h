#ifndef DOCSIM_STORAGE_FOLDER_FILES_H_
#define DOCSIM_STORAGE_FOLDER_FILES_H_

#include <rocksdb/file_system.h>

#include <memory>

#include "storage/folder.h"

namespace docsim::storage {

// `folder` as all the file system that RocksDB sees; its paths are the folder's names.
//
// RocksDB's own opens, renames and deletes by path, so another folder that took this one's place
// would take its writes. It also knows nothing of owners and modes.
std::shared_ptr<rocksdb::FileSystem> FilesOf(std::shared_ptr<const Folder> folder);

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_FOLDER_FILES_H_
