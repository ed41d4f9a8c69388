#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "cli/server/route.h"
#include "cli/usage/command.h"
#include "docsim/browse.h"
#include "docsim/json.h"
#include "docsim/marks.h"
#include "docsim/status_macros.h"
#include "service/bodies.h"
#include "service/replies.h"
#include "service/request_batch.h"

namespace docsim::cli {
namespace {

using service::JsonLine;
using RequestKind = service::RequestRules::Kind;

constexpr Option kTitlePart{"title", Kind::kText, "TEXT",
                            "Only titles that hold this, in any letter case"};

// Browsers send JSON as plain text unless told otherwise, and a headline may start with "[Update]".
bool StartsArrayOfRequests(std::string_view body) {
  if (!body.starts_with('[')) return false;
  const std::string_view rest = service::StartOfRequest(body.substr(1));
  return rest.find_first_of("{\"") == 0 ||
         (rest.starts_with(']') && service::StartOfRequest(rest.substr(1)).empty());
}

Answer AnswerRequests(Call& call, RequestKind kind) {
  const SearchOptions defaults = {.scope = call.served.scope};
  service::RequestBatch batch(defaults, call.served.threads, {kind, kMostHits});
  const std::string_view body = service::StartOfRequest(call.request.body);
  const bool is_plain =
      absl::StartsWithIgnoreCase(call.request.content_type.value_or(""), "text/plain");
  const bool is_array = is_plain ? StartsArrayOfRequests(body) : body.starts_with('[');
  if (is_array) {
    RETURN_IF_ERROR(batch.AddArray(body, kMostRequestsInArray));
  } else if (body.starts_with('{') || is_plain) {
    batch.Add(body);
  } else {
    return BadArgument(
        R"(the body must be JSON such as {"text": "storm at sea"}, or an array of such)");
  }
  ASSIGN_OR_RETURN(const Searcher searcher, call.served.Latest());
  const auto long_after = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  HttpReply reply{.body = is_array ? "[" : ""};
  RETURN_IF_ERROR(batch.Answer(searcher, reply.body, [&](const absl::Status& outcome) {
    if (is_array) reply.body.back() = ',';  // in place of the line's end
    if (!is_array) reply.status = HttpStatusOf(outcome);
    if (std::chrono::steady_clock::now() > long_after && call.client.is_gone())
      return NobodyWaits();
    return reply.body.size() > kMostReplyBytes ? ReplyIsTooLarge() : absl::OkStatus();
  }));
  if (is_array && reply.body.back() == ',') reply.body.pop_back();
  if (is_array) reply.body += "]\n";
  return reply;
}

Answer GetDocument(Call& call) {
  const std::optional<Weighting> weighting = call.parameters.options().search.weighting;
  if (weighting && !call.parameters.Has(kVector))
    return BadArgument(service::kWeighting.Mention(), " is only for ", kVector.Mention());
  ASSIGN_OR_RETURN(const Searcher searcher, call.served.Latest());
  ASSIGN_OR_RETURN(const Document document, WithinScope(searcher.Get(call.name), call.served));
  HttpReply reply;
  if (call.parameters.Has(kVector)) {
    ASSIGN_OR_RETURN(const std::vector<WeightedTerm> terms, searcher.Vector(call.name, weighting));
    JsonLine json(reply.body);
    service::AppendVector(call.name, terms, json);
  } else {
    AppendJson(document, reply.body);
    reply.body += '\n';
  }
  return reply;
}

Answer GetList(Call& call) {
  const SearchOptions& given = call.parameters.options().search;
  ASSIGN_OR_RETURN(const Searcher searcher, call.served.Latest());
  const ListOptions options = {given.where,
                               call.served.scope,
                               call.parameters.Get<std::string>(kTitlePart).value_or(""),
                               given.offset,
                               PageLimitOf(call.parameters),
                               given.fields};
  ASSIGN_OR_RETURN(const DocumentList list, ListDocuments(searcher, options));
  ASSIGN_OR_RETURN(const service::Texts warnings, searcher.Warnings(options.where, options.scope));
  HttpReply reply;
  {
    JsonLine json(reply.body);
    service::AppendDocuments(list.documents, json);
    AppendPaging(call.parameters, list.total, json);
    if (!warnings.empty()) json.Strings("warnings", warnings);
  }
  return reply;
}

Answer GetStats(Call& call) {
  ASSIGN_OR_RETURN(const Searcher searcher, call.served.Latest());
  ASSIGN_OR_RETURN(const Census census, TakeCensus(searcher, call.served.scope));
  HttpReply reply;
  {
    JsonLine json(reply.body);
    service::AppendStats(searcher.stats(), census, /*is_whole=*/call.served.scope.empty(), json);
  }
  return reply;
}

Answer GetLabels(Call& call) {
  ASSIGN_OR_RETURN(const Searcher searcher, call.served.Latest());
  ASSIGN_OR_RETURN(const auto labels, CountLabels(searcher, call.served.scope));
  HttpReply reply;
  JsonLine(reply.body).Counts("labels", labels);
  return reply;
}

Answer Mark(Call& call) {
  ASSIGN_OR_RETURN(const service::Marking marking, service::ParseMarking(call.request.body));
  if (marking.text.size() > kMostMarkedBytes)
    return MakeError(absl::StatusCode::kResourceExhausted, "a text to mark can have at most ",
                     kMostMarkedBytes >> 20, " MiB");
  ASSIGN_OR_RETURN(const Searcher searcher, call.served.Latest());
  ASSIGN_OR_RETURN(const std::vector<Passage> passages,
                   MarkTerms(searcher.settings(), marking.text, marking.terms));
  HttpReply reply;
  {
    JsonLine json(reply.body);
    json.Array("passages");
    for (const Passage& passage : passages)
      json.Object().String("text", passage.text).Number("weight", passage.weight).EndObject();
    json.EndArray();
  }
  return reply;
}

}  // namespace

std::vector<Route> ReadingRoutes() {
  return {{.method = "POST",
           .path = "/query",
           .summary = "Find the documents most like a document or a text",
           .body = "Queries",
           .reply = "Answers",
           .answer = [](Call& call) { return AnswerRequests(call, RequestKind::kQuery); }},
          {.method = "POST",
           .path = "/classify",
           .summary = "Label a text from its nearest labelled documents",
           .body = "Classifications",
           .reply = "Verdicts",
           .answer = [](Call& call) { return AnswerRequests(call, RequestKind::kClassify); }},
          {.method = "GET",
           .path = "/documents/{id}",
           .summary = "Get one document, or its vector",
           .parameters = {kVector, service::kWeighting},
           .reply = "Document",
           .answer = GetDocument},
          {.method = "GET",
           .path = "/documents",
           .summary = "List documents, in pages",
           .parameters = {kTitlePart, service::kWhere,
                          service::kFields.WithHelp("Return these stored fields"), kPageOffset,
                          kPageLimit},
           .reply = "DocumentList",
           .answer = GetList},
          {.method = "GET",
           .path = "/stats",
           .summary = "Get the counts and settings",
           .reply = "Stats",
           .answer = GetStats},
          {.method = "GET",
           .path = "/labels",
           .summary = "Count the documents of each label",
           .reply = "Labels",
           .answer = GetLabels},
          {.method = "POST",
           .path = "/marks",
           .summary = "Find where a hit's terms stand in a text",
           .body = "Marking",
           .reply = "Passages",
           .answer = Mark}};
}

}  // namespace docsim::cli
