#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "docsim/input.h"
#include "docsim/matcher.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "python/native/bindings.h"
#include "python/native/calls.h"
#include "python/native/convert.h"
#include "python/native/feed_records.h"
#include "python/native/hit_table.h"
#include "python/native/keywords.h"
#include "service/options.h"

namespace docsim::python {
namespace {

// A Matcher that keeps its results. It takes records as a writer does.
class Matching {
 public:
  Matching(const Searcher& searcher, const service::Options& given)
      : table_(searcher, given.search),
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
    FeedRecords(records, header, input, [&](FedRecord record) -> absl::Status {
      RETURN_IF_ERROR(record.document.status());
      return matcher_.Add(*std::move(record.document),
                          [&](uint64_t, uint64_t) { return record.goes_on(); });
    });
  }

  py::object Finish() {
    Run([&] { return matcher_.Finish(Interruptible(1).progress); });
    if (const auto advice = matcher_.Advice()) WarnOf(std::vector{*advice});
    return table_.ToPython();
  }

  const std::vector<std::string>& ids() const { return ids_; }  // of the records

 private:
  std::vector<std::string> ids_;
  HitTable table_;
  Matcher matcher_;
};

Owned<Matching> StartMatching(const Searcher& searcher, const py::dict& keywords, int threads) {
  service::Options given =
      ToOptions(keywords, service::Join(service::kSearchOptions, service::kOneToOne));
  given.threads = threads;
  WarnOf(Run([&] { return searcher.Warnings(given.search); }));
  return Owned<Matching>(new Matching(searcher, given));
}

}  // namespace

void BindMatcher(py::module_& module) {
  py::class_<Matching, Owned<Matching>>(module, "Matcher")
      .def(py::init(&StartMatching))
      .def("add_files", &Matching::AddFiles)
      .def("add_records", &Matching::AddRecords)
      .def("finish", &Matching::Finish)
      .def("ids", &Matching::ids);
}

}  // namespace docsim::python
