#include "docsim/writer.h"

#include <tuple>

#include "absl/strings/str_cat.h"
#include "docsim/input.h"
#include "docsim/status_macros.h"
#include "python/native/bindings.h"
#include "python/native/convert.h"
#include "python/native/record_converter.h"

namespace docsim::python {
namespace {

// Records are converted with the GIL and added without it, in batches of at most this size.
constexpr size_t kBatchRecords = 1024;
constexpr size_t kBatchBytes = size_t{1} << 20;

// A Writer, with what it has passed over.
class Change {
 public:
  Change(const std::string& path, const WriterOptions& options)
      : writer_(Run([&] { return Writer::Open(path, options); }, Subject::kPath)) {}

  void Configure(bool replace, std::optional<double> unless_similar, bool skip_bad) {
    options_.add = {replace, unless_similar};
    options_.on_similar = [this](std::string_view id, const AddOutcome& outcome) {
      similar_.emplace_back(id, outcome.similar_to, outcome.score);
    };
    if (skip_bad) options_.on_bad = [this](const absl::Status& error) { bad_.push_back(error); };
  }

  void AddFiles(DocumentReader& reader) {
    options_.progress = [work = Interruptible(1)](uint64_t records, const InputReport&) {
      return work.progress(records, 0);
    };
    Run([&] { return AddAll(reader, writer_.value(), options_); });
  }

  void AddRecords(const py::iterable& records,
                  const std::optional<std::vector<std::string>>& header, const py::dict& input) {
    RecordConverter converter(ToInputOptions(input), header);
    size_t bytes = 0;
    for (const py::handle record : records) {
      const Busy still_in_the_parent;  // the iterable may have forked
      batch_.push_back(converter.Convert(record));
      if (batch_.back().ok()) bytes += batch_.back()->text.size();
      if (batch_.size() < kBatchRecords && bytes < kBatchBytes) continue;
      AddBatch();
      bytes = 0;
    }
    AddBatch();
    Unwrap(converter.Finish());
    if (!options_.add.unless_similar) return;
    Run([&, work = Interruptible(0)] {
      return writer_.value().SkipSimilar(*options_.add.unless_similar, options_.on_similar, work);
    });
  }

  void Remove(const std::vector<std::string>& ids, bool missing_ok) {
    Run([&, work = Interruptible(1)] {
      for (const std::string& id : ids) {
        absl::Status status = writer_.value().Remove(id);
        if (!status.ok() && !(missing_ok && absl::IsNotFound(status))) return status;
        if (!work.progress(0, 0)) return absl::CancelledError("cancelled");
      }
      return absl::OkStatus();
    });
  }

  Owned<Searcher> Base() {
    return Own(Run([&] { return writer_.value().Base(); }));
  }

  py::dict Commit() {
    const CommitSummary summary = Run([&] { return writer_.value().Commit(); });
    py::list bad;
    for (const absl::Status& error : bad_) bad.append(Message(error));
    using py::literals::operator""_a;
    return py::dict("added"_a = summary.added, "replaced"_a = summary.replaced,
                    "unchanged"_a = summary.unchanged, "skipped"_a = summary.skipped + bad_.size(),
                    "empty"_a = summary.empty, "removed"_a = summary.removed,
                    "documents"_a = summary.documents, "similar"_a = similar_, "bad"_a = bad);
  }

  void Close() {
    if (Busy::ForkedAtWork()) return;
    WithoutGil([&] { writer_.reset(); });
    busy_.reset();
  }

 private:
  void AddBatch() {
    Run([&, work = Interruptible(1)]() -> absl::Status {
      for (absl::StatusOr<Document>& document : batch_) {
        ++records_;
        if (!work.progress(records_, 0)) return absl::CancelledError("cancelled");
        const absl::Status status = document.ok() ? Add(*std::move(document)) : document.status();
        if (!status.ok()) RETURN_IF_ERROR(Refuse(status));
      }
      return absl::OkStatus();
    });
    batch_.clear();
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }

  absl::Status Add(Document document) {
    const AddOptions options{.replace = options_.add.replace,
                             .provisional = options_.add.unless_similar.has_value()};
    return writer_.value().Add(std::move(document), options).status();
  }

  absl::Status Refuse(const absl::Status& error) const {
    if (!IsBadRecord(error)) return error;
    absl::Status located(error.code(), absl::StrCat("record ", records_, ": ", error.message()));
    if (!options_.on_bad) return located;
    options_.on_bad(located);
    return absl::OkStatus();
  }

  std::optional<Busy> busy_{std::in_place};  // a writer's threads work between calls too
  std::optional<Writer> writer_;
  AddAllOptions options_;
  std::vector<absl::StatusOr<Document>> batch_;
  uint64_t records_ = 0;
  std::vector<std::tuple<std::string, std::string, double>> similar_;
  std::vector<absl::Status> bad_;
};

Owned<Change> OpenWriter(const std::string& path, bool create, const py::dict& settings,
                         double wait, int threads, size_t memory) {
  return Owned<Change>(new Change(path, {create, ToSettingsRequest(settings),
                                         std::chrono::duration<double>(wait), threads, memory}));
}

Owned<DocumentReader> OpenReader(const std::vector<std::string>& paths, const py::dict& keywords) {
  const InputOptions options = ToInputOptions(keywords);
  const auto open = [&] { return DocumentReader::Open({paths.begin(), paths.end()}, options); };
  return Own(Run(open, Subject::kPath));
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
  py::class_<Change, Owned<Change>>(module, "Writer")
      .def(py::init(&OpenWriter))
      .def("configure", &Change::Configure)
      .def("add_files", &Change::AddFiles)
      .def("add_records", &Change::AddRecords)
      .def("remove", &Change::Remove)
      .def("base", &Change::Base)
      .def("commit", &Change::Commit)
      .def("close", &Change::Close);
}

}  // namespace docsim::python
