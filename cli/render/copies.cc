#include "cli/render/copies.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/render/csv.h"
#include "cli/render/hits.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "docsim/status_macros.h"
#include "service/replies.h"

namespace docsim::cli {

absl::StatusOr<CopyPrinter> CopyPrinter::Create(const Searcher& searcher,
                                                std::vector<std::string> fields, Form form,
                                                Console& console) {
  RETURN_IF_ERROR(searcher.Describe({}, fields).status());
  std::erase(fields, "id");
  if (form == Form::kForPeople && !std::ranges::contains(fields, "title"))
    fields.insert(fields.begin(), "title");
  return CopyPrinter(searcher, std::move(fields), form, console);
}

absl::StatusOr<std::vector<Hit>> CopyPrinter::Describe(std::span<const std::string> ids) const {
  if (!fields_.empty()) return searcher_.Describe(ids, fields_);
  std::vector<Hit> bare;
  for (const std::string& id : ids) bare.push_back({.id = id});
  return bare;
}

void CopyPrinter::AppendDocuments(std::span<const Hit> documents, service::JsonLine& json) const {
  if (!fields_.empty()) service::AppendDocuments(documents, json);
}

// Each row starts with its mark.
void CopyPrinter::PrintTable(std::span<const Hit> documents,
                             std::span<const std::string> marks) const {
  Table table(std::vector<Column>(1 + fields_.size()));
  for (size_t i = 0; i < documents.size(); ++i) {
    std::vector<std::string> cells = {marks[i] + "  " + documents[i].id};
    for (const std::string& key : fields_) cells.push_back(FieldValue(documents[i], key));
    table.AddRow(std::move(cells));
  }
  table.Print(*console_);
}

void CopyPrinter::StartPairs(std::string_view first, std::string_view second) {
  sides_ = {std::string(first), std::string(second)};
  if (form_ != Form::kCsv) return;
  std::vector<std::string> header = {sides_[0], sides_[1], "score"};
  for (const std::string& key : fields_) {
    for (const std::string& side : sides_) header.push_back(absl::StrCat(side, ".", key));
  }
  AppendCsvRow(header, console_->buffer());
}

absl::Status CopyPrinter::PrintPair(std::string_view first, std::string_view second, double score) {
  const std::array ids = {std::string(first), std::string(second)};
  ASSIGN_OR_RETURN(const std::vector<Hit> documents, Describe(ids));
  if (form_ == Form::kCsv) {
    std::vector<std::string> cells = {ids[0], ids[1], CsvNumber(score)};
    for (const std::string& key : fields_) {
      for (const Hit& document : documents) cells.push_back(FieldValue(document, key));
    }
    AppendCsvRow(cells, console_->buffer());
  } else if (form_ == Form::kJson) {
    service::JsonLine json(console_->buffer());
    AppendDocuments(documents,
                    json.String(sides_[0], first).String(sides_[1], second).Number("score", score));
  } else {
    PrintTable(documents, {{absl::StrFormat("%.3f", score), "     "}});
  }
  return console_->FlushIfFull();
}

void CopyPrinter::StartGroups() {
  if (form_ != Form::kCsv) return;
  std::vector<std::string> header = {"group", "id"};
  for (const std::string& key : fields_) header.push_back(key == "group" ? "fields.group" : key);
  AppendCsvRow(header, console_->buffer());
}

absl::Status CopyPrinter::PrintGroup(std::span<const std::string> ids) {
  ++groups_;
  ASSIGN_OR_RETURN(const std::vector<Hit> documents, Describe(ids));
  if (form_ == Form::kCsv) {
    for (const Hit& document : documents) {
      std::vector<std::string> cells = {std::to_string(groups_), document.id};
      for (const std::string& key : fields_) cells.push_back(FieldValue(document, key));
      AppendCsvRow(cells, console_->buffer());
    }
  } else if (form_ == Form::kJson) {
    service::JsonLine json(console_->buffer());
    AppendDocuments(documents, json.Strings("ids", ids));
  } else {
    console_->Line(absl::StrFormat("Group %d: %s", groups_, Counted(ids.size(), "document")),
                   Style::kBold);
    PrintTable(documents, std::vector<std::string>(ids.size()));
  }
  return console_->FlushIfFull();
}

}  // namespace docsim::cli
