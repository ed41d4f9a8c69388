#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/dedupe.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "docsim/sync.h"
#include "docsim/writer.h"
#include "python/native/bindings.h"
#include "python/native/calls.h"
#include "python/native/convert.h"
#include "python/native/feed_records.h"
#include "python/native/keywords.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::python {
namespace {

// A Writer, with what it has passed over.
class Change {
 public:
  Change(const std::string& path, bool create, const service::Options& given) {
    const WriterOptions options = given.ForWriter(create, InterruptibleWait());
    writer_ = Run([&] { return Writer::Open(path, options); }, Subject::kPath);
    busy_.emplace();
    options_.add = given.add;
    options_.on_similar = [this](std::string_view id, const AddOutcome& outcome) {
      similar_.emplace_back(id, outcome.similar_to, outcome.score);
    };
    if (given.skip_bad)
      options_.on_bad = [this](const absl::Status& error) { bad_.push_back(error); };
  }

  // From here on, the records that come stand for the whole index, or for its part that meets
  // `where`.
  void StartSync(py::handle where, bool dry_run) {
    SyncOptions options{ToOptions(service::kWhere, where).search.where, dry_run, options_.on_bad};
    syncer_ = Run([&] { return Syncer::Open(std::move(writer_.value()), std::move(options)); });
  }

  void AddFiles(DocumentReader& reader) {
    options_.progress = [work = Interruptible(1)](uint64_t records, const InputReport&) {
      return work.progress(records, 0);
    };
    Run([&] {
      return syncer_ ? syncer_->AddAll(reader, options_.progress)
                     : AddAll(reader, writer_.value(), options_);
    });
  }

  void AddRecords(const py::iterable& records,
                  const std::optional<std::vector<std::string>>& header, const py::dict& input) {
    Adder adder(writer_.value(), options_);
    FeedRecords(records, header, input, [&](FedRecord record) {
      return syncer_ ? syncer_->Add(std::move(record.document), record.place)
                     : adder.Add(std::move(record.document), record.place).status();
    });
    Run([&, work = Interruptible(0)] { return adder.Finish(work); });
  }

  void Remove(std::vector<std::string> ids, py::handle where, bool missing_ok) {
    const Removal removal{std::move(ids), ToOptions(service::kWhere, where).search.where,
                          missing_ok};
    WarnOf(Run([&, work = Interruptible(1)] {
             return RemoveAll(writer_.value(), removal, work);
           }).warnings);
  }

  uint64_t ChangeFields(std::vector<std::string> ids, py::handle where, bool missing_ok,
                        const std::vector<std::tuple<std::string, std::string, bool>>& set,
                        std::vector<std::string> unset) {
    Update update{{std::move(ids), ToOptions(service::kWhere, where).search.where, missing_ok},
                  {},
                  std::move(unset)};
    for (const auto& [key, value, is_json] : set) update.set.push_back({key, value, is_json});
    const Updated updated =
        Run([&, work = Interruptible(1)] { return UpdateAll(writer_.value(), update, work); });
    WarnOf(updated.warnings);
    return updated.documents;
  }

  py::list Dedupe(const py::dict& keywords, int threads) {
    const service::Options given =
        ToOptions(keywords, service::Join(service::kDuplicateOptions, service::kPreference));
    const Searcher base = Run([&] { return writer_.value().Base(); });
    WarnOf(Run([&] { return base.Warnings(given.search.where); }));
    return FromCopies(Run([&] {
      return RemoveCopies(writer_.value(), given.ForDuplicates(), given.preference,
                          Interruptible(threads));
    }));
  }

  py::dict Commit() {
    const SyncSummary all = syncer_ ? Run([&] { return std::move(*syncer_).Finish(); })
                                    : SyncSummary{Run([&] { return writer_.value().Commit(); })};
    const CommitSummary& summary = all.counts;
    WarnOf(summary.warnings);
    py::list bad;
    for (const absl::Status& error : bad_) bad.append(InPython(Message(error)));
    using py::literals::operator""_a;
    return py::dict("added"_a = summary.added, "replaced"_a = summary.replaced,
                    "unchanged"_a = summary.unchanged, "skipped"_a = summary.skipped + bad_.size(),
                    "empty"_a = summary.empty, "removed"_a = summary.removed,
                    "documents"_a = summary.documents, "similar"_a = similar_, "bad"_a = bad,
                    "added_ids"_a = all.added_ids, "replaced_ids"_a = all.replaced_ids,
                    "ids"_a = all.removed_ids);
  }

  void Close() {
    if (Busy::ForkedAtWork()) return;
    WithoutGil([&] {
      syncer_.reset();
      writer_.reset();
    });
    busy_.reset();
  }

 private:
  std::optional<Busy> busy_;  // a writer's threads work between calls too
  std::optional<Writer> writer_;
  std::optional<Syncer> syncer_;  // which has then taken the writer
  AddAllOptions options_;

  std::vector<std::tuple<std::string, std::string, double>> similar_;
  std::vector<absl::Status> bad_;
};

Owned<Change> OpenWriter(const std::string& path, bool create, const py::dict& keywords) {
  const auto known =
      service::Join(service::kSettingOptions, service::kAddOptions, kResourceOptions);
  return Owned<Change>(new Change(path, create, ToOptions(keywords, known)));
}

Owned<DocumentReader> OpenReader(const std::vector<std::string>& paths, const py::dict& keywords) {
  const InputOptions options = ToOptions(keywords, service::kRecordOptions).input;
  const auto open = [&] { return DocumentReader::Open({paths.begin(), paths.end()}, options); };
  return Own(Run(open, Subject::kPath));
}

// Null if the object is itself a record.
Owned<DocumentReader> ReadWithin(const std::string& object, const py::dict& keywords) {
  const InputOptions options = ToOptions(keywords, service::kRecordOptions).input;
  if (!Run([&] { return HoldsRecords(object, options); })) return nullptr;
  return Own(Unwrap(DocumentReader::OpenJson(object, options)));
}

std::optional<py::str> Next(DocumentReader& reader) {
  const std::optional<Document> document = Run([&] { return reader.Next(); }, Subject::kPath);
  if (!document) return std::nullopt;
  return DocumentJson(*document);
}

py::list Warnings(const DocumentReader& reader) {
  py::list warnings;
  for (const std::string& warning : reader.report().warnings) warnings.append(Printable(warning));
  return warnings;
}

}  // namespace

void BindWriter(py::module_& module) {
  py::class_<DocumentReader, Owned<DocumentReader>>(module, "Reader")
      .def(py::init(&OpenReader))
      .def("next", &Next)
      .def("warnings", &Warnings);
  module.def("read_within", &ReadWithin);
  py::class_<Change, Owned<Change>>(module, "Writer")
      .def(py::init(&OpenWriter))
      .def("add_files", &Change::AddFiles)
      .def("add_records", &Change::AddRecords)
      .def("remove", &Change::Remove)
      .def("update", &Change::ChangeFields)
      .def("dedupe", &Change::Dedupe)
      .def("start_sync", &Change::StartSync)
      .def("commit", &Change::Commit)
      .def("close", &Change::Close);
}

}  // namespace docsim::python
