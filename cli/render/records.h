#ifndef DOCSIM_CLI_RENDER_RECORDS_H_
#define DOCSIM_CLI_RENDER_RECORDS_H_

#include <span>

#include "cli/render/console.h"
#include "docsim/document.h"
#include "docsim/maintenance.h"

namespace docsim::cli {

// For people: its id, title, label and fields, then its text.
void PrintDocument(const Document& document, Console& console);

void PrintBackups(std::span<const BackupInfo> backups, bool json, Console& console);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_RENDER_RECORDS_H_
