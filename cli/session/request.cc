#include "cli/session/request.h"

#include <simdjson.h>

#include <algorithm>

#include "cli/usage/flags.h"
#include "docsim/json.h"
#include "docsim/status_macros.h"
#include "docsim/suggest.h"

namespace docsim::cli {
namespace {

using simdjson::dom::element;
using Values = std::vector<std::string>;

constexpr char kRequestId[] = "request_id";

// "--min-score" is "min_score".
std::string KeyOf(const Flag& flag) {
  std::string key(flag.name.substr(flag.name.find_first_not_of('-')));
  std::ranges::replace(key, '-', '_');
  return key;
}

absl::Status UnknownKey(std::string_view key) {
  Values keys = {"id", "title", "text", kRequestId};
  for (const Flag& flag : kSearchFlags) keys.push_back(KeyOf(flag));
  return UsageError("unknown key \"%s\".%s The keys are the flags of `docsim query`.", key,
                    DidYouMean(key, keys));
}

// As it would be written on the command line.
absl::StatusOr<std::string> Scalar(std::string_view key, element value) {
  if (value.is_string()) return std::string(value.get_string().value_unsafe());
  if (value.is_int64()) return std::to_string(value.get_int64().value_unsafe());
  if (value.is_uint64()) return std::to_string(value.get_uint64().value_unsafe());
  if (!value.is_number()) return UsageError("\"%s\" needs a string or a number", key);
  // The digits of 1.50 are lost by now, and could name another document.
  if (key == "id" || key == "title") return UsageError("put this \"%s\" in quotes", key);
  std::string digits;
  AppendJsonNumber(value.get_double().value_unsafe(), digits);
  return digits;
}

// Null, like a switch that is false, is no values.
absl::StatusOr<Values> ValuesOf(std::string_view key, element value, const Flag& flag) {
  Values values;
  if (value.is_null()) return values;
  if (flag.value.empty()) {
    if (!value.is_bool()) return UsageError("\"%s\" needs true or false", key);
    return Values(value.get_bool().value_unsafe() ? 1 : 0);
  }
  if (simdjson::dom::array array; flag.repeatable && value.get(array) == simdjson::SUCCESS) {
    for (const element item : array) {
      ASSIGN_OR_RETURN(values.emplace_back(), Scalar(key, item));
    }
  } else {
    ASSIGN_OR_RETURN(values.emplace_back(), Scalar(key, value));
  }
  return values;
}

absl::Status SetOption(std::string_view key, element value, SearchOptions& options) {
  for (const Flag& flag : kSearchFlags) {
    if (KeyOf(flag) != key) continue;
    ASSIGN_OR_RETURN(const Values values, ValuesOf(key, value, flag));
    return SetSearchOption(flag, values, options);
  }
  return UnknownKey(key);
}

absl::StatusOr<Searcher::Request> ReadRequest(simdjson::dom::object object,
                                              const SearchOptions& defaults) {
  Searcher::Request request{.options = defaults};
  Query& query = request.query;
  // The measure goes first, so that it drops only a limit that came from the defaults.
  if (element measure; object["measure"].get(measure) == simdjson::SUCCESS) {
    RETURN_IF_ERROR(SetOption("measure", measure, request.options));
  }
  for (const auto [key, value] : object) {
    if (key == "file" || key == "format" || key == "encoding") {
      return UsageError(R"(a request cannot name a file. Send its content as "text")");
    }
    if (key == "text") {
      if (value.is_null()) continue;
      ASSIGN_OR_RETURN(query.text, Scalar(key, value));
    } else if (key == "id") {
      ASSIGN_OR_RETURN(query.ids, ValuesOf(key, value, kId));
    } else if (key == "title") {
      ASSIGN_OR_RETURN(query.titles, ValuesOf(key, value, kTitle));
    } else if (key != "measure" && key != kRequestId) {
      RETURN_IF_ERROR(SetOption(key, value, request.options));
    }
  }
  const bool names_documents = !query.ids.empty() || !query.titles.empty();
  if (names_documents == query.text.has_value()) {
    return UsageError(R"(a request needs either "id" or "title", or "text")");
  }
  return request;
}

}  // namespace

struct RequestParser::Json {
  simdjson::dom::parser parser;
};

RequestParser::RequestParser(const SearchOptions& defaults)
    : defaults_(defaults), json_(std::make_unique<Json>()) {}

RequestParser::~RequestParser() = default;

ParsedRequest RequestParser::Parse(std::string_view line) {
  const auto skip_space = [&] {
    line.remove_prefix(std::min(line.find_first_not_of(" \t\r\v\f"), line.size()));
  };
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  skip_space();
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  skip_space();
  if (!line.starts_with('{')) {
    return {Searcher::Request{Query::Text(std::string(line)), defaults_}};
  }
  simdjson::dom::object object;
  if (const auto error = json_->parser.parse(line.data(), line.size()).get(object)) {
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    return {UsageError("the request is not valid JSON: %s", simdjson::error_message(error))};
  }
  ParsedRequest request{ReadRequest(object, defaults_)};
  if (element id; object[kRequestId].get(id) == simdjson::SUCCESS)
    request.id = simdjson::minify(id);
  return request;
}

}  // namespace docsim::cli
