#include "python/native/feed_records.h"

#include <cmath>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/record.h"
#include "docsim/status_macros.h"
#include "python/native/convert.h"
#include "python/native/keywords.h"
#include "service/options.h"

namespace docsim::python {
namespace {

// Needs the GIL.
class RecordConverter {
 public:
  RecordConverter(const InputOptions& options,
                  const std::optional<std::vector<std::string>>& header);

  // InvalidArgument for a record that is bad; a Python exception for one of the wrong type.
  absl::StatusOr<Document> Convert(py::handle record);

  absl::Status Finish() const { return mapper_.Finish(); }

 private:
  absl::StatusOr<Document> Map(py::handle record);

  // The results of these two last until the next record.
  Value ToValue(py::handle cell);
  std::string_view Utf8(py::handle text);

  RecordMapper mapper_;
  bool is_table_;
  py::object to_cell_, to_record_;
  std::vector<py::object> viewed_;
  std::vector<Value> cells_;
  std::vector<Member> members_;
};

RecordConverter::RecordConverter(const InputOptions& options,
                                 const std::optional<std::vector<std::string>>& header)
    : mapper_(Unwrap(RecordMapper::Create(options.columns, options.set))),
      is_table_(header.has_value()),
      to_cell_(py::module_::import("docsim._records").attr("to_cell")),
      to_record_(py::module_::import("docsim._records").attr("to_record")) {
  if (header) Unwrap(mapper_.SetHeader(*header));
}

absl::StatusOr<Document> RecordConverter::Convert(py::handle record) {
  viewed_.clear();
  try {
    return Map(record);
  } catch (const py::error_already_set& error) {
    if (!error.matches(PyExc_UnicodeError)) throw;
    return absl::InvalidArgumentError("a value is not Unicode text: " +
                                      std::string(py::str(error.value())));
  }
}

absl::StatusOr<Document> RecordConverter::Map(py::handle record) {
  if (is_table_) {
    cells_.clear();
    for (const py::handle cell : py::reinterpret_borrow<py::tuple>(record)) {
      cells_.push_back(ToValue(cell));
    }
    return mapper_.MapRow(cells_);
  }
  if (PyUnicode_Check(record.ptr())) return mapper_.MapText({.text = std::string(Utf8(record))});
  if (!PyDict_Check(record.ptr())) return Map(to_record_(record));
  members_.clear();
  for (const auto& [key, value] : py::reinterpret_borrow<py::dict>(record)) {
    members_.push_back({Utf8(py::str(key)), ToValue(value)});
  }
  return mapper_.MapObject(members_);
}

// The common types are converted here, as docsim._records.to_cell would, and the rest by it.
Value RecordConverter::ToValue(py::handle cell) {
  constexpr Value kMissing = {"null", true};
  PyObject* const object = cell.ptr();
  if (PyUnicode_Check(object)) return {Utf8(cell)};
  if (cell.is_none()) return kMissing;
  if (PyLong_CheckExact(object) ||
      (PyFloat_CheckExact(object) && std::isfinite(PyFloat_AS_DOUBLE(object)))) {
    return {Utf8(py::repr(cell)), true, PyFloat_CheckExact(object) != 0};
  }
  const py::tuple converted = to_cell_(cell);
  return {Utf8(converted[0]), converted[1].cast<bool>(), converted[2].cast<bool>()};
}

std::string_view RecordConverter::Utf8(py::handle text) {
  // Asked for a view of other text, Python would keep a UTF-8 copy for as long as the str lives.
  viewed_.push_back(PyUnicode_IS_COMPACT_ASCII(text.ptr())
                        ? py::reinterpret_borrow<py::object>(text)
                        : py::bytes(py::reinterpret_borrow<py::str>(text)));
  return View(viewed_.back());
}

}  // namespace

void FeedRecords(const py::iterable& records, const std::optional<std::vector<std::string>>& header,
                 const py::dict& input, TakeRecord take) {
  constexpr size_t kBatchRecords = 1024;
  constexpr size_t kBatchBytes = size_t{1} << 20;
  const InputOptions options = ToOptions(input, service::kRecordOptions).input;
  RecordConverter converter(options, header);
  std::vector<absl::StatusOr<Document>> batch;
  size_t bytes = 0;
  uint64_t number = 0;
  const auto place = [&] { return absl::StrCat("record ", number); };
  const auto hand_over = [&] {
    Run([&, work = Interruptible(1)]() -> absl::Status {
      const auto goes_on = [&] { return work.progress(number, 0); };
      for (absl::StatusOr<Document>& record : batch) {
        ++number;
        if (!goes_on()) return absl::CancelledError("cancelled");
        if (!record.ok()) record = At(place(), record.status());
        RETURN_IF_ERROR(take({std::move(record), place, goes_on}));
      }
      return absl::OkStatus();
    });
    batch.clear();
    bytes = 0;
    if (!Attend(number, 0)) throw py::error_already_set();
  };
  const py::object limited =
      py::module_::import("itertools").attr("islice")(records, options.limit);
  for (const py::handle record : limited) {
    const Busy still_in_the_parent;  // the iterable may have forked
    batch.push_back(converter.Convert(record));
    if (batch.back().ok()) bytes += batch.back()->text.size();
    if (batch.size() >= kBatchRecords || bytes >= kBatchBytes) hand_over();
  }
  hand_over();
  Unwrap(converter.Finish());
}

}  // namespace docsim::python
