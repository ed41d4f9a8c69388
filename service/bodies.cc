#include "service/bodies.h"

#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "service/parse_json.h"
#include "service/request.h"

namespace docsim::service {
namespace {

bool ReadSet(simdjson::dom::element given, Update& update) {
  simdjson::dom::object values;
  if (given.get(values) != simdjson::SUCCESS) return false;
  for (const auto [key, value] : values) {
    if (value.is_null()) {
      update.unset.emplace_back(key);
    } else if (std::string_view text; value.get(text) == simdjson::SUCCESS) {
      update.set.push_back({std::string(key), std::string(text)});
    } else {
      update.set.push_back({std::string(key), simdjson::minify(value), /*is_json=*/true});
    }
  }
  return true;
}

bool ReadUnset(simdjson::dom::element given, Update& update) {
  if (simdjson::dom::array keys; given.get(keys) == simdjson::SUCCESS) {
    for (const simdjson::dom::element key : keys) {
      if (!key.is_string() || !ReadUnset(key, update)) return false;
    }
    return true;
  }
  if (given.is_string()) update.unset.emplace_back(given.get_string().value_unsafe());
  return given.is_string();
}

}  // namespace

absl::Status CheckIsText(std::string_view body) {
  if (simdjson::validate_utf8(body) && !body.contains('\0')) return absl::OkStatus();
  return BadArgument("the body must be UTF-8, and not compressed");
}

absl::StatusOr<Update> ParseUpdate(std::string_view json) {
  simdjson::dom::parser parser;
  ASSIGN_OR_RETURN(const simdjson::dom::element body, ParseJson(StartOfRequest(json), parser));
  absl::Status unfit =
      BadArgument(R"(an update is such as {"set": {"label": "sport"}, "unset": ["draft"]})");
  simdjson::dom::object members;
  if (body.get(members) != simdjson::SUCCESS) return unfit;
  Update update;
  for (const auto [key, value] : members) {
    if (!(key == "set" ? ReadSet(value, update) : key == "unset" && ReadUnset(value, update)))
      return unfit;
  }
  return update;
}

absl::StatusOr<Marking> ParseMarking(std::string_view json) {
  simdjson::dom::parser parser;
  ASSIGN_OR_RETURN(const simdjson::dom::element body, ParseJson(StartOfRequest(json), parser));
  absl::Status unfit = BadArgument(R"(the request needs a "text", and "terms" as a hit has them)");
  std::string_view text;
  simdjson::dom::array terms;
  if (body["text"].get(text) != simdjson::SUCCESS || body["terms"].get(terms) != simdjson::SUCCESS)
    return unfit;
  Marking marking{std::string(text)};
  for (const simdjson::dom::element term : terms) {
    double contribution = 0;
    if (term["term"].get(text) != simdjson::SUCCESS ||
        term["contribution"].get(contribution) != simdjson::SUCCESS)
      return unfit;
    marking.terms.push_back({std::string(text), contribution});
  }
  return marking;
}

}  // namespace docsim::service
