#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "docsim/input.h"
#include "docsim/matcher.h"
#include "docsim/message.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "python/native/bindings.h"
#include "python/native/calls.h"
#include "python/native/convert.h"
#include "python/native/hit_table.h"
#include "python/native/keywords.h"
#include "python/native/record_converter.h"
#include "service/options.h"

namespace docsim::python {
namespace {

// A Matcher that keeps its results. It takes records as a writer does.
class Matching {
 public:
  Matching(const Searcher& searcher, const service::Options& given)
      : table_(given.search.explain),
        matcher_(searcher, given.ForMatch(),
                 [this](const Document& record, std::span<const Hit> hits) {
                   ids_.push_back(record.id);
                   table_.AddRow(hits);
                   return absl::OkStatus();
                 }) {}

  void AddFiles(DocumentReader& reader) {
    Run([&, work = Interruptible(1)]() -> absl::Status {
      while (true) {
        ASSIGN_OR_RETURN(std::optional<Document> record, reader.Next());
        if (!record) return absl::OkStatus();
        RETURN_IF_ERROR(matcher_.Add(*std::move(record), work.progress));
      }
    });
  }

  void AddRecords(const py::iterable& records,
                  const std::optional<std::vector<std::string>>& header, const py::dict& input) {
    constexpr size_t kRecordsPerRelease = 1024;  // of the GIL
    const InputOptions options = ToOptions(input, service::kRecordOptions).input;
    RecordConverter converter(options, header);
    std::vector<Document> batch;
    const Work work = Interruptible(1);
    const auto add_batch = [&]() -> absl::Status {
      for (Document& record : std::exchange(batch, {}))
        RETURN_IF_ERROR(matcher_.Add(std::move(record), work.progress));
      return absl::OkStatus();
    };
    uint64_t number = 0;
    for (const py::handle given :
         py::module_::import("itertools").attr("islice")(records, options.limit)) {
      ++number;
      absl::StatusOr<Document> record = converter.Convert(given);
      if (!record.ok()) Unwrap(At(absl::StrCat("record ", number), record.status()));
      batch.push_back(*std::move(record));
      if (batch.size() == kRecordsPerRelease) Run(add_batch);
    }
    Unwrap(converter.Finish());
    Run(add_batch);
  }

  // The records' ids, and their hits.
  py::tuple Finish() {
    Run([&] { return matcher_.Finish(Interruptible(1).progress); });
    return py::make_tuple(ids_, table_.ToPython());
  }

 private:
  std::vector<std::string> ids_;
  HitTable table_;
  Matcher matcher_;
};

Owned<Matching> StartMatching(const Searcher& searcher, const py::dict& keywords, int threads) {
  service::Options given =
      ToOptions(keywords, service::Join(service::kSearchOptions, service::kOneToOne));
  given.threads = threads;
  WarnOf(Run([&] { return searcher.Warnings(given.search.where); }));
  return Owned<Matching>(new Matching(searcher, given));
}

}  // namespace

void BindMatcher(py::module_& module) {
  py::class_<Matching, Owned<Matching>>(module, "Matcher")
      .def(py::init(&StartMatching))
      .def("add_files", &Matching::AddFiles)
      .def("add_records", &Matching::AddRecords)
      .def("finish", &Matching::Finish);
}

}  // namespace docsim::python
