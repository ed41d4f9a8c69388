#include "service/request.h"

#include <simdjson.h>

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "docsim/json.h"
#include "docsim/status_macros.h"
#include "docsim/suggest.h"
#include "service/option.h"
#include "service/options.h"
#include "service/parse_json.h"

namespace docsim::service {
namespace {

using simdjson::dom::element;

const Option* FindRequestOption(std::string_view key,
                                RequestRules::Kind kind = RequestRules::Kind::kQuery) {
  if (const Option* const option = Find(kQueryOptions, key)) return option;
  return kind == RequestRules::Kind::kQuery ? Find(kSearchOptions, key)
                                            : Find(kClassifyOptions, key);
}

absl::Status UnknownKey(std::string_view key, RequestRules::Kind kind) {
  if (key == "file" || Find(kFileOptions, key) != nullptr) {
    return BadArgument("a request cannot name a file. Send its content as ", kText.Mention());
  }
  Texts keys = NamesOf(RequestOptions(kind));
  keys.emplace_back(kRequestId);
  return BadArgument("unknown key \"", key, "\".", DidYouMean(key, keys),
                     " The keys are the flags of `docsim ",
                     kind == RequestRules::Kind::kQuery ? "query" : "classify", "`.");
}

// As it would be written on the command line.
absl::StatusOr<std::string> WordOf(const Option& option, element value) {
  if (option.kind == Kind::kRecord) return simdjson::minify(value);
  if (value.is_string()) return std::string(value.get_string().value_unsafe());
  if (value.is_int64()) return std::to_string(value.get_int64().value_unsafe());
  if (value.is_uint64()) return std::to_string(value.get_uint64().value_unsafe());
  if (!value.is_number()) return BadArgument(option.Mention(), " needs a string or a number");
  // The digits of 1.50 are lost by now, and could name another document.
  if (option.kind == Kind::kDocuments)
    return BadArgument("put this ", option.Mention(), " in quotes");
  std::string digits;
  AppendJsonNumber(value.get_double().value_unsafe(), digits);
  return digits;
}

absl::StatusOr<OptionValue> WeightsIn(const Option& option, simdjson::dom::object object) {
  Query::Weights weights;
  for (const auto [name, value] : object) {
    double weight = 0;
    if (value.get(weight) != simdjson::SUCCESS)
      return BadArgument(option.Mention(), " needs a number as the weight of \"", name, "\"");
    if (!weights.emplace(name, weight).second)
      return BadArgument(option.Mention(), " names \"", name, "\" twice");
  }
  return OptionValue(std::move(weights));
}

absl::StatusOr<OptionValue> ValueOf(const Option& option, element value) {
  if (value.is_null()) return OptionValue();
  if (option.is_switch()) {
    if (!value.is_bool()) return BadArgument(option.Mention(), " needs true or false");
    return OptionValue(value.get_bool().value_unsafe());
  }
  if (option.kind == Kind::kDocuments && value.is_object())
    return WeightsIn(option, value.get_object().value_unsafe());
  Texts words;
  if (simdjson::dom::array array; option.is_repeatable() && value.get(array) == simdjson::SUCCESS) {
    for (const element item : array) {
      ASSIGN_OR_RETURN(words.emplace_back(), WordOf(option, item));
    }
  } else {
    ASSIGN_OR_RETURN(words.emplace_back(), WordOf(option, value));
  }
  return ParseValue(option, words);
}

absl::Status SetMember(std::string_view key, element value, RequestRules::Kind kind,
                       Options& options) {
  const Option* const option = FindRequestOption(key, kind);
  if (option == nullptr) return UnknownKey(key, kind);
  ASSIGN_OR_RETURN(OptionValue read, ValueOf(*option, value));
  return Override(*option, std::move(read), options);
}

absl::StatusOr<Searcher::Request> RequestOf(Options options, const RequestRules& rules) {
  if (rules.kind == RequestRules::Kind::kClassify) options.search = options.ForClassify();
  const SearchOptions& search = options.search;
  if (rules.most_hits < SIZE_MAX &&
      (search.k > rules.most_hits || search.offset > rules.most_hits - search.k))
    return BadArgument(kK.Mention(), " and ", kOffset.Mention(), " together can be at most ",
                       rules.most_hits);
  return Searcher::Request{std::move(options.query), std::move(options.search)};
}

absl::StatusOr<Searcher::Request> ReadRequest(simdjson::dom::object object,
                                              const SearchOptions& defaults,
                                              const RequestRules& rules) {
  Options options{.search = defaults};
  // These go first, so that they drop only what came from the defaults.
  const auto drops = [](std::string_view key) {
    return key == kMeasure.name || key == kRecent.name;
  };
  absl::InlinedVector<std::string_view, 8> seen;
  for (const bool is_first : {true, false}) {
    for (const auto [key, value] : object) {
      if (drops(key) != is_first || key == kRequestId) continue;
      RETURN_IF_ERROR(SetMember(key, value, rules.kind, options));
      if (std::ranges::contains(seen, key))
        return BadArgument("the request has \"", key, "\" twice. Keep one, or give a list");
      seen.push_back(key);
    }
  }
  if (options.query.kinds() != 1) {
    return BadArgument("a request needs either ", kId.Mention(), " or ", kTitle.Mention(), ", or ",
                       kText.Mention(), ", or ", kRecord.Mention());
  }
  return RequestOf(std::move(options), rules);
}

ParsedRequest ParseText(std::string_view text, const SearchOptions& defaults,
                        const RequestRules& rules) {
  return {RequestOf({.query = Query::Text(std::string(text)), .search = defaults}, rules)};
}

ParsedRequest ParseElement(element value, const SearchOptions& defaults,
                           const RequestRules& rules) {
  if (value.is_string()) return ParseText(value.get_string().value_unsafe(), defaults, rules);
  if (!value.is_object()) return {BadArgument("a request is an object or a text")};
  ParsedRequest request{ReadRequest(value.get_object().value_unsafe(), defaults, rules)};
  if (element id; value[kRequestId].get(id) == simdjson::SUCCESS) request.id = simdjson::minify(id);
  return request;
}

}  // namespace

std::string AsRequestKey(const OptionName& option) {
  if (FindRequestOption(option.name) == nullptr) return AsFlag(option);
  std::string text;
  AppendJsonString(option.name, text);
  if (option.value.empty()) return text;
  text += ": ";
  if (option.value == OptionName::kOn) return text + option.value;
  AppendJsonString(option.value, text);
  return text;
}

struct RequestParser::Json {
  simdjson::dom::parser parser;
};

std::vector<Option> RequestOptions(RequestRules::Kind kind) {
  return kind == RequestRules::Kind::kQuery ? Join(kQueryOptions, kSearchOptions)
                                            : Join(kQueryOptions, kClassifyOptions);
}

std::string_view StartOfRequest(std::string_view line) {
  const auto skip_space = [&] {
    line.remove_prefix(std::min(line.find_first_not_of(" \t\n\r\v\f"), line.size()));
  };
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  skip_space();
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  skip_space();
  return line;
}

RequestParser::RequestParser(const SearchOptions& defaults, RequestRules rules)
    : defaults_(defaults), rules_(rules), json_(std::make_unique<Json>()) {}

RequestParser::~RequestParser() = default;

ParsedRequest RequestParser::Parse(std::string_view line) {
  line = StartOfRequest(line);
  if (!line.starts_with('{')) return ParseText(line, defaults_, rules_);
  const absl::StatusOr<element> value = ParseJson(line, json_->parser);
  return value.ok() ? ParseElement(*value, defaults_, rules_) : ParsedRequest{value.status()};
}

absl::StatusOr<std::vector<ParsedRequest>> RequestParser::ParseArray(std::string_view json,
                                                                     size_t most) {
  ASSIGN_OR_RETURN(const element value, ParseJson(json, json_->parser));
  simdjson::dom::array items;
  if (value.get(items) != simdjson::SUCCESS || items.size() > most)
    return BadArgument("expected an array of at most ", most, " requests");
  std::vector<ParsedRequest> requests;
  for (const element item : items) requests.push_back(ParseElement(item, defaults_, rules_));
  return requests;
}

}  // namespace docsim::service
