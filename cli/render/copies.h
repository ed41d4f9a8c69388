#ifndef DOCSIM_CLI_RENDER_COPIES_H_
#define DOCSIM_CLI_RENDER_COPIES_H_

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/render/console.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "service/json_line.h"

namespace docsim::cli {

enum class Form { kForPeople, kJson, kCsv };

// Prints pairs and groups of documents, with what an editor needs to judge them: `fields`, and for
// people the titles too.
class CopyPrinter {
 public:
  // NotFound if a field is unknown.
  static absl::StatusOr<CopyPrinter> Create(const Searcher& searcher,
                                            std::vector<std::string> fields, Form form,
                                            Console& console);

  // What JSON and CSV call the two sides.
  void StartPairs(std::string_view first, std::string_view second);
  absl::Status PrintPair(std::string_view first, std::string_view second, double score);

  void StartGroups();
  absl::Status PrintGroup(std::span<const std::string> ids);

 private:
  CopyPrinter(Searcher searcher, std::vector<std::string> fields, Form form, Console& console)
      : searcher_(std::move(searcher)),
        fields_(std::move(fields)),
        form_(form),
        console_(&console) {}

  absl::StatusOr<std::vector<Hit>> Describe(std::span<const std::string> ids) const;
  void AppendDocuments(std::span<const Hit> documents, service::JsonLine& json) const;
  void PrintTable(std::span<const Hit> documents, std::span<const std::string> marks) const;

  Searcher searcher_;
  std::vector<std::string> fields_;
  Form form_;
  Console* console_;
  std::array<std::string, 2> sides_;
  size_t groups_ = 0;
};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_RENDER_COPIES_H_
