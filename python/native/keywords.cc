#include "python/native/keywords.h"

#include <pybind11/stl.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "docsim/condition.h"
#include "docsim/input.h"
#include "docsim/jobs.h"
#include "docsim/json.h"
#include "docsim/record.h"
#include "docsim/settings.h"
#include "docsim/suggest.h"
#include "python/native/convert.h"

namespace docsim::python {
namespace {

using service::Kind;
using service::OptionValue;

template <typename T>
T As(py::handle value, std::string_view name, const char* kind) {
  py::detail::make_caster<T> caster;
  if (caster.load(value, /*convert=*/true)) return py::detail::cast_op<T>(std::move(caster));
  throw py::type_error(std::string(name) + " must be " + kind + ", not " +
                       std::string(py::repr(value)));
}

std::vector<Condition> ToConditions(py::handle where) {
  std::vector<Condition> conditions;
  if (py::isinstance<py::str>(where)) return {Unwrap(ParseCondition(View(where)))};
  const py::object given = py::module_::import("docsim._options").attr("native_where")(where);
  for (const py::handle one : given) {
    if (py::isinstance<py::str>(one)) {
      conditions.push_back(Unwrap(ParseCondition(View(one))));
      continue;
    }
    auto [key, bounds] =
        one.cast<std::pair<std::string, std::vector<std::pair<std::string, bool>>>>();
    Condition& any = conditions.emplace_back(Condition{std::move(key), Condition::Op::kIn});
    for (auto& [value, quoted] : bounds)
      any.parts.push_back({.value = std::move(value), .quoted = quoted});
  }
  return conditions;
}

// From a pair: the names of lists, and further words.
StopWords ToStopWords(const service::Option& option, const py::tuple& pair) {
  const service::Texts names = ToStrings(pair[0]);
  const service::Texts words = ToStrings(pair[1]);
  StopWords all{StopWords::Kind::kCustom};
  if (!names.empty())
    all = std::get<StopWords>(
        Run([&] { return service::ParseValue(option, names); }, Subject::kPath));
  all.words.append_range(words);
  return all;
}

Shard ToShard(py::handle pair) {
  const auto [number, count] = As<std::pair<int64_t, int64_t>>(pair, "shard", "a pair (i, n)");
  if (!std::in_range<uint32_t>(number) || !std::in_range<uint32_t>(count)) {
    throw py::value_error("there is no `shard` " + std::string(py::repr(pair)));
  }
  return {static_cast<uint32_t>(number), static_cast<uint32_t>(count)};
}

// A number, a pair of them, or the text of a flag.
std::string ToRangeWord(const service::Option& option, py::handle value) {
  constexpr const char* kWanted = "an integer, or a pair such as (3, 5)";
  if (py::isinstance<py::str>(value)) return std::string(View(value));
  if (!py::isinstance<py::sequence>(value))
    return std::to_string(As<int64_t>(value, option.name, kWanted));
  const auto [least, most] = As<std::pair<int64_t, int64_t>>(value, option.name, kWanted);
  return absl::StrCat(least, "-", most);
}

OptionValue ToKeyCounts(const service::Option& option, py::handle value) {
  if (!py::isinstance<py::dict>(value))
    return Unwrap(service::ParseValue(option, ToStrings(value)));
  return As<KeyCounts>(value, option.name, "a dict of keys and whole numbers");
}

OptionValue ToOptionValue(const service::Option& option, py::handle value) {
  if (value.is_none()) return {};
  switch (option.kind) {
    case Kind::kSwitch:
      return As<bool>(value, option.name, "True or False");
    case Kind::kCount:
      return Unwrap(service::ParseValue(
          option, {{std::to_string(As<int64_t>(value, option.name, "an integer"))}}));
    case Kind::kAmount:
      return Unwrap(service::CheckAmount(option, As<double>(value, option.name, "a number")));
    case Kind::kText:
      return As<std::string>(value, option.name, "a string");
    case Kind::kDate:
      return std::string(
          View(py::module_::import("docsim._records").attr("to_cell")(value)[py::int_(0)]));
    case Kind::kDocuments:
      return ToDocuments(value);
    case Kind::kTexts:
    case Kind::kNames:
      return ToStrings(value);
    case Kind::kConditions:
      return ToConditions(value);
    case Kind::kStopWords:
      return ToStopWords(option, value.cast<py::tuple>());
    case Kind::kAssignments:
      return value.cast<RecordMapper::Assignments>();
    case Kind::kShard:
      return ToShard(value);
    case Kind::kRange:
      return Unwrap(service::ParseValue(option, {{ToRangeWord(option, value)}}));
    case Kind::kKeyCounts:
      return ToKeyCounts(option, value);
    case Kind::kRecord:
      return ToRecord(value);
  }
  std::unreachable();
}

}  // namespace

OptionValue ToDocuments(py::handle given) {
  if (py::isinstance<py::str>(given)) return ToStrings(given);
  if (given.is_none()) return {};
  const py::object native = py::module_::import("docsim._options").attr("native_documents")(given);
  if (!PyDict_Check(native.ptr())) return ToStrings(native);
  return As<Query::Weights>(native, "weights", "numbers");
}

std::string AsKeyword(const OptionName& option) {
  if (option.value == OptionName::kOn) return AsPlainName({option.name, "True"});
  if (std::ranges::all_of(option.value, absl::ascii_isdigit)) return AsPlainName(option);
  std::string literal;
  AppendJsonString(option.value, literal);
  return AsPlainName({option.name, literal});
}

service::Options ToOptions(const py::dict& keywords, std::span<const service::Option> known) {
  service::Options options{.input = {.speller = AsKeyword}};
  for (const auto& [key, value] : keywords) {
    const service::Option* const option = service::Find(known, View(key));
    if (option == nullptr) {
      const service::Texts names = service::NamesOf(known);
      throw py::type_error("unknown option \"" + std::string(View(key)) + "\"." +
                           DidYouMean(View(key), names) + " Use: " + absl::StrJoin(names, ", "));
    }
    Unwrap(option->set(ToOptionValue(*option, value), options));
  }
  return options;
}

service::Options ToOptions(const service::Option& option, py::handle value) {
  service::Options options;
  Unwrap(option.set(ToOptionValue(option, value), options));
  return options;
}

}  // namespace docsim::python
