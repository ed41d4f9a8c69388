#include "docsim/json.h"
#include "docsim/maintenance.h"
#include "docsim/memory.h"
#include "python/native/bindings.h"
#include "python/native/convert.h"

namespace docsim::python {
namespace {

using Seconds = std::chrono::duration<double>;

py::tuple FromBackup(const BackupInfo& backup) {
  return py::make_tuple(backup.number, backup.time, backup.documents, backup.bytes);
}

void CheckIndex(const std::string& index, int threads, size_t memory) {
  Run([&] { return Check(index, Interruptible(threads), memory); }, Subject::kPath);
}

void CompactIndex(const std::string& index, double wait, int threads, size_t memory) {
  Run(
      [&] {
        return Compact(index, {Seconds(wait), Interruptible(threads), memory});
      },
      Subject::kPath);
}

py::tuple SalvageIndex(const std::string& index) {
  std::vector<std::string> documents;
  const Work work = Interruptible(1);
  const auto keep = [&](const Document& document) {
    AppendJson(document, documents.emplace_back());
    return work.progress(0, 0) ? absl::OkStatus() : absl::CancelledError("cancelled");
  };
  const SalvageReport report = Run([&] { return Salvage(index, keep); }, Subject::kPath);
  py::list notes;
  for (const std::string& note : report.notes) notes.append(Printable(note));
  return py::make_tuple(documents, report.is_whole, report.lost_ids, notes);
}

size_t MemoryOf(std::string_view text) { return Unwrap(ParseMemory(text)); }

py::tuple MakeBackup(const std::string& index, const std::string& folder,
                     std::optional<uint32_t> keep, double wait) {
  const BackupOptions options{keep, Seconds(wait)};
  return FromBackup(Run([&] { return Backup(index, folder, options); }, Subject::kPath));
}

py::list Backups(const std::string& folder, bool verify) {
  py::list backups;
  for (const BackupInfo& one : Run([&] { return ListBackups(folder, verify); }, Subject::kPath)) {
    backups.append(FromBackup(one));
  }
  return backups;
}

py::tuple RestoreBackup(const std::string& folder, const std::string& index,
                        std::optional<uint32_t> backup, bool replace, double wait) {
  const RestoreOptions options{backup, replace, Seconds(wait)};
  return FromBackup(Run([&] { return Restore(folder, index, options); }, Subject::kPath));
}

py::dict ResolveSettings(const py::dict& settings) {
  return FromSettings(Resolve(ToSettingsRequest(settings)));
}

std::vector<std::string> TermsOf(py::handle given, const py::dict& keywords) {
  const Settings settings = Resolve(ToSettingsRequest(keywords));
  return Run([&, text = View(given)] { return Tokens(settings, text); });
}

py::tuple CompareTexts(py::handle a, py::handle b, const py::dict& keywords, py::handle name) {
  const Settings settings = Resolve(ToSettingsRequest(keywords));
  const auto weighting = ToWeighting(name);
  return FromComparison(Run([&, first = View(a), second = View(b)] {
    return Compare(first, second, settings, weighting);
  }));
}

std::string TextOf(const std::string& path, const py::dict& keywords) {
  const InputOptions options = ToInputOptions(keywords);
  return Run([&] { return ReadText(path, options); }, Subject::kPath);
}

void Bind(py::module_& module) {
  Busy::WatchForks();
  HitMaker::Get();
  module.attr("version") = DOCSIM_VERSION;
  BindSearcher(module);
  BindWriter(module);
  module.def("check", &CheckIndex)
      .def("compact", &CompactIndex)
      .def("salvage", &SalvageIndex)
      .def("memory", &MemoryOf)
      .def("backup", &MakeBackup)
      .def("backups", &Backups)
      .def("restore", &RestoreBackup)
      .def("resolve", &ResolveSettings)
      .def("tokens", &TermsOf)
      .def("compare", &CompareTexts)
      .def("read_text", &TextOf);
}

}  // namespace
}  // namespace docsim::python

PYBIND11_MODULE(_native, module) { docsim::python::Bind(module); }
