#include "cli/server/openapi.h"

#include <map>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "cli/server/embedded.h"
#include "cli/server/limits.h"
#include "cli/usage/command.h"
#include "cli/usage/help.h"
#include "service/json_line.h"
#include "service/request.h"

namespace docsim::cli {
namespace {

Field Raw(std::string key, std::string json) {
  return {std::move(key), std::move(json), /*is_json=*/true};
}

Field Content(std::string_view schema) {
  return Raw("content",
             absl::StrFormat(
                 R"({"application/json":{"schema":{"$ref":"#/components/schemas/%s"}}})", schema));
}

// In a request, what may be repeated is one value or a list; in a URL it is a list.
void AppendSchema(const Option& option, bool is_in_url, service::JsonLine& json) {
  json.String("description", option.help);
  if (option.is_switch()) {
    json.String("type", "boolean");
  } else if (option.kind == Kind::kCount) {
    json.String("type", "integer").Count("minimum", option.least);
    const uint64_t most = option.name == service::kK.name ? kMostHits : option.most;
    if (most < UINT64_MAX) json.Count("maximum", most);
  } else if (option.kind == Kind::kAmount) {
    json.String("type", "number").Count("minimum", 0);
  } else if (option.kind == Kind::kRecord) {
    json.String("type", "object");
  } else if (option.kind == Kind::kDocuments) {
    json.String("$ref", "#/components/schemas/NamedDocuments");
  } else if (option.is_repeatable()) {
    json.Member(Raw("type", is_in_url ? R"("array")" : R"(["string","array"])"))
        .Member(Raw("items", R"({"type":"string"})"));
  } else {
    const std::vector<std::string_view> choices = option.Choices();
    json.String("type", "string");
    if (!choices.empty()) json.Strings("enum", service::Texts(choices.begin(), choices.end()));
  }
}

void AppendOperation(const Route& route, service::JsonLine& json) {
  json.NamedObject(absl::AsciiStrToLower(std::string(route.method)))
      .String("summary", route.summary)
      .Array("parameters");
  if (route.path.ends_with('}')) {
    json.Object()
        .String("name", "id")
        .String("in", "path")
        .True("required")
        .Member(Raw("schema", R"({"type":"string"})"))
        .EndObject();
  }
  for (const Option& option : route.parameters) {
    AppendSchema(
        option, /*is_in_url=*/true,
        json.Object().String("name", option.name).String("in", "query").NamedObject("schema"));
    json.EndObject().EndObject();
  }
  json.EndArray();
  if (!route.body.empty())
    json.NamedObject("requestBody").True("required").Member(Content(route.body)).EndObject();
  const auto response = [&](std::string_view status, std::string_view meaning,
                            std::string_view schema) {
    json.NamedObject(status).String("description", meaning).Member(Content(schema)).EndObject();
  };
  json.NamedObject("responses");
  response("200", route.needs == Route::Needs::kWriting ? "It is durable" : "The answer",
           route.reply);
  if (service::Find(route.parameters, "progress") != nullptr)
    response("202", "It is under way", "Progress");
  response("default", "An error", "Error");
  json.EndObject().EndObject();
}

void AppendRequest(std::string_view name, service::RequestRules::Kind kind,
                   service::JsonLine& json) {
  json.NamedObject(name)
      .String("type", "object")
      .Member(Raw("additionalProperties", "false"))
      .NamedObject("properties");
  for (const Option& option : service::RequestOptions(kind)) {
    AppendSchema(option, /*is_in_url=*/false, json.NamedObject(option.name));
    json.EndObject();
  }
  json.Member(
          Raw(service::kRequestId, R"({"description":"Any value; it comes back in the reply"})"))
      .EndObject()
      .EndObject();
}

}  // namespace

std::string DescribeRoutes(std::span<const Route> routes) {
  std::map<std::string_view, std::vector<const Route*>> by_path;
  for (const Route& route : routes) {
    if (!route.summary.empty()) by_path[route.path].push_back(&route);
  }
  std::string out;
  {
    service::JsonLine json(out);
    json.String("openapi", "3.1.0")
        .NamedObject("info")
        .String("title", "docsim")
        .String("version", Version())
        .EndObject();
    json.Member(Raw("security", R"([{"token":[]},{}])")).NamedObject("paths");
    for (const auto& [path, operations] : by_path) {
      json.NamedObject(path);
      for (const Route* route : operations) AppendOperation(*route, json);
      json.EndObject();
    }
    json.EndObject()
        .NamedObject("components")
        .Member(Raw("securitySchemes", R"({"token":{"type":"http","scheme":"bearer"}})"));
    const std::string_view schemas = Embedded("schemas.json").value_or("{}");
    json.Member(Raw("schemas", std::string(schemas.substr(0, schemas.rfind('}')))));  // left open
    AppendRequest("Query", service::RequestRules::Kind::kQuery, json);
    AppendRequest("Classification", service::RequestRules::Kind::kClassify, json);
    json.EndObject().EndObject();
  }
  return out;
}

}  // namespace docsim::cli
