#include "cli/render/records.h"

#include <string>

#include "absl/strings/str_split.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "service/inert.h"
#include "service/json_line.h"
#include "service/replies.h"

namespace docsim::cli {

void PrintDocument(const Document& document, Console& console) {
  Table table = PropertyTable();
  table.AddRow({"id", document.id});
  if (document.title) table.AddRow({"title", *document.title});
  if (document.label) table.AddRow({"label", *document.label});
  for (const Field& field : document.fields) table.AddRow({field.key, field.value});
  table.Print(console);
  console.Line("");
  const size_t columns = console.columns();
  for (const absl::string_view part : absl::StrSplit(document.text, '\n')) {
    const std::string paragraph = service::Inert({part.data(), part.size()});
    if (!console.is_terminal() || Width(paragraph) <= columns) {
      console.Line(paragraph);
    } else {
      for (const std::string& line : Wrap(paragraph, columns)) console.Line(line);
    }
  }
}

void PrintBackups(std::span<const BackupInfo> backups, bool json, Console& console) {
  using enum Column::Kind;
  Table table({{"backup", kNumber}, {"time", kFixed}, {"documents", kNumber}, {"size", kNumber}});
  for (const BackupInfo& backup : backups) {
    const std::string time = service::IsoTime(backup.time);
    if (json) {
      service::JsonLine(console.buffer())
          .Count("number", backup.number)
          .String("time", time)
          .Count("documents", backup.documents)
          .Count("bytes", backup.bytes);
    } else {
      table.AddRow({std::to_string(backup.number), time, Thousands(backup.documents),
                    ByteSize(backup.bytes)});
    }
  }
  table.Print(console);
}

}  // namespace docsim::cli
