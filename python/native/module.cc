#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "docsim/condition.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "docsim/json.h"
#include "docsim/maintenance.h"
#include "docsim/message.h"
#include "docsim/query.h"
#include "docsim/settings.h"
#include "docsim/work.h"
#include "python/native/bindings.h"
#include "python/native/calls.h"
#include "python/native/convert.h"
#include "python/native/hits.h"
#include "python/native/keywords.h"
#include "service/option.h"
#include "service/options.h"
#include "service/replies.h"

namespace docsim::python {
namespace {

py::tuple FromBackup(const BackupInfo& backup) {
  return py::make_tuple(backup.number, backup.time, backup.documents, backup.bytes);
}

void CheckIndex(const std::string& index, const py::dict& resources) {
  const service::Options given = ToOptions(resources, kResourceOptions);
  Run([&] { return Check(index, Interruptible(given.threads), given.open.memory); },
      Subject::kPath);
}

void CompactIndex(const std::string& index, const py::dict& resources) {
  const service::Options given = ToOptions(resources, kResourceOptions);
  const CompactOptions options =
      given.ForCompact(Interruptible(given.threads), InterruptibleWait());
  Run([&] { return Compact(index, options); }, Subject::kPath);
}

void ReindexIndex(const std::string& index, const py::dict& keywords) {
  const service::Options given =
      ToOptions(keywords, service::Join(service::kSettingOptions, kResourceOptions));
  const CompactOptions options =
      given.ForCompact(Interruptible(given.threads), InterruptibleWait());
  WarnOf(Run([&] { return Reindex(index, given.settings, options); }, Subject::kPath));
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
  for (const Message& note : report.notes) notes.append(InPython(note));
  return py::make_tuple(documents, report.is_whole, report.lost_ids, notes);
}

py::tuple MakeBackup(const std::string& index, const std::string& folder,
                     const py::dict& keywords) {
  const BackupOptions options = ToOptions(keywords, service::Join(service::kKeep, kResourceOptions))
                                    .ForBackup(InterruptibleWait());
  return FromBackup(Run([&] { return Backup(index, folder, options); }, Subject::kPath));
}

py::list Backups(const std::string& folder, bool verify) {
  py::list backups;
  const auto list = [&] { return ListBackups(folder, verify, InterruptibleWait()); };
  for (const BackupInfo& one : Run(list, Subject::kPath)) {
    backups.append(FromBackup(one));
  }
  return backups;
}

py::tuple RestoreBackup(const std::string& folder, const std::string& index,
                        const py::dict& keywords) {
  const std::array known = {service::kBackup, service::kReplaceIndex, service::kWait};
  const RestoreOptions options = ToOptions(keywords, known).ForRestore(InterruptibleWait());
  return FromBackup(Run([&] { return Restore(folder, index, options); }, Subject::kPath));
}

void CheckOpenKeywords(const py::dict& keywords) {
  ToOptions(keywords, service::Join(service::kSettingOptions, kResourceOptions));
}

std::string_view ScoreNameOf(py::handle measure) {
  return service::ScoreName(ToOptions(service::kMeasure, measure).search.measure);
}

bool TestsKey(std::span<const Condition> conditions, const std::string& key) {
  return std::ranges::any_of(
      conditions, [&](const Condition& one) { return one.key == key || TestsKey(one.parts, key); });
}

bool WhereTests(py::handle where, const std::string& key) {
  return TestsKey(ToOptions(service::kWhere, where).search.where, key);
}

std::vector<std::string> TermsOf(py::handle given, const py::dict& keywords) {
  const Settings settings = Resolve(ToOptions(keywords, service::kSettingOptions).settings);
  return Run([&, text = View(given)] { return Tokens(settings, text); });
}

std::vector<std::string> StopList(const py::dict& keywords) {
  return StopWordsOf(Resolve(ToOptions(keywords, service::kSettingOptions).settings));
}

py::tuple CompareTexts(py::handle a, py::handle b, const py::dict& keywords, py::handle name) {
  const Settings settings = Resolve(ToOptions(keywords, service::kSettingOptions).settings);
  const auto weighting = ToOptions(service::kWeighting, name).search.weighting;
  return FromComparison(Run([&, first = View(a), second = View(b)] {
    return Compare(first, second, settings, weighting);
  }));
}

std::string TextOf(const std::string& path, const py::dict& keywords) {
  const InputOptions options = ToOptions(keywords, service::kFileOptions).input;
  return Run([&] { return ReadText(path, options); }, Subject::kPath);
}

void Bind(py::module_& module) {
  Busy::WatchForks();
  HitMaker::Prepare();
  module.attr("version") = DOCSIM_VERSION;
  BindSearcher(module);
  BindWriter(module);
  BindJudging(module);
  BindMatcher(module);
  BindMatrices(module);
  module.def("check", &CheckIndex)
      .def("compact", &CompactIndex)
      .def("reindex", &ReindexIndex)
      .def("salvage", &SalvageIndex)
      .def("backup", &MakeBackup)
      .def("backups", &Backups)
      .def("restore", &RestoreBackup)
      .def("check_open", &CheckOpenKeywords)
      .def("score_name", &ScoreNameOf)
      .def("tests_key", &WhereTests)
      .def("tokens", &TermsOf)
      .def("stop_words", &StopList)
      .def("compare", &CompareTexts)
      .def("read_text", &TextOf);
}

}  // namespace
}  // namespace docsim::python

PYBIND11_MODULE(_native, module) { docsim::python::Bind(module); }
