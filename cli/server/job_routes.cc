#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "cli/server/route.h"
#include "cli/usage/command.h"
#include "docsim/jobs.h"
#include "docsim/status_macros.h"
#include "service/replies.h"

namespace docsim::cli {
namespace {

constexpr Option kProgress{.name = "progress",
                           .help = "Until it is done, answer 202 with the progress"};
constexpr Option kCommit{"commit", Kind::kText, "COMMIT",
                         "Go on with the job of this commit, which an earlier reply named"};

std::string CommitOf(const Searcher& searcher) {
  return absl::StrFormat("%016x", searcher.stats().commit);
}

using Job = absl::StatusOr<LongJobs::Pager> (*)(const Searcher&, const service::GivenOptions&,
                                                std::span<const Condition> scope,
                                                const std::string& commit, const Work&);

// `options` are those that decide its result.
Answer AskFor(Call& call, Job job, std::span<const Option> options) {
  const service::GivenOptions& given = call.parameters;
  const SearchOptions& search = given.options().search;
  const std::span<const Condition> scope = call.served.scope;
  ASSIGN_OR_RETURN(const Searcher searcher, call.served.Latest());
  const bool ages =
      MayDependOnNow(search.where) || MayDependOnNow(scope) || (search.recent && !search.now);
  // Results that depend on the time differ within one commit.
  const std::string commit =
      absl::StrCat(CommitOf(searcher), ages ? absl::StrCat("-", absl::GetCurrentTimeNanos()) : "");
  LongJobs::Request request{.name = call.request.target.substr(0, call.request.target.find('?')),
                            .commit = given.Get<std::string>(kCommit).value_or(commit),
                            .ages = ages && !given.Has(kCommit),
                            .polls = given.Has(kProgress),
                            .parameters = given,
                            .client = std::move(call.client)};
  for (const Option& option : options) {
    for (const std::string& word : given.WordsOf(option))
      absl::StrAppendFormat(&request.name, " %s %d %s", option.name, word.size(), word);
  }
  if (request.commit == commit || request.commit == CommitOf(searcher)) {
    request.compute = [job, searcher, given, scope, commit = request.commit](const Work& work) {
      return job(searcher, given, scope, commit, work);
    };
  }
  return call.served.jobs->Ask(std::move(request));
}

// A group, or a pair with its score.
struct Duplicate {
  std::vector<std::string> ids;
  double score = 0;
};

absl::StatusOr<std::vector<Duplicate>> FindDuplicates(const Searcher& searcher,
                                                      const DuplicateOptions& options,
                                                      bool as_pairs, const Work& work) {
  std::vector<Duplicate> found;
  if (!as_pairs) {
    ASSIGN_OR_RETURN(auto groups, DuplicateGroups(searcher, options, work));
    for (std::vector<std::string>& ids : groups) found.push_back({std::move(ids)});
    return found;
  }
  const auto keep = [&](std::string_view a, std::string_view b, double score) {
    found.push_back({{std::string(a), std::string(b)}, score});
    if (found.size() <= kMostDuplicatePairs) return absl::OkStatus();
    return MakeError(absl::StatusCode::kResourceExhausted, "there are over ", kMostDuplicatePairs,
                     " pairs. Ask for groups, or raise ", service::kMinScore.Mention());
  };
  RETURN_IF_ERROR(DuplicatePairs(searcher, options, keep, work));
  return found;
}

absl::StatusOr<LongJobs::Pager> DuplicatesJob(const Searcher& searcher,
                                              const service::GivenOptions& given,
                                              std::span<const Condition> scope,
                                              const std::string& commit, const Work& work) {
  DuplicateOptions options = given.options().ForDuplicates();
  options.scope = scope;
  const bool as_pairs = given.Has(kPairs);
  ASSIGN_OR_RETURN(std::vector<Duplicate> found, FindDuplicates(searcher, options, as_pairs, work));
  ASSIGN_OR_RETURN(const service::Texts warnings, searcher.Warnings(options.where, scope));
  return [=, all = std::make_shared<const std::vector<Duplicate>>(std::move(found))](
             const service::GivenOptions& page) -> absl::StatusOr<std::string> {
    const SearchOptions& asked = page.options().search;
    const size_t first = std::min(asked.offset, all->size());
    std::string body;
    {
      service::JsonLine json(body);
      json.Array(as_pairs ? "pairs" : "groups");
      for (const auto& [ids, score] :
           std::span(*all).subspan(first, std::min(PageLimitOf(page), all->size() - first))) {
        json.Object();
        as_pairs ? json.String("a", ids[0]).String("b", ids[1]).Number("score", score)
                 : json.Strings("ids", ids);
        if (!asked.fields.empty()) {
          ASSIGN_OR_RETURN(const std::vector<Hit> documents,
                           searcher.Describe(ids, asked.fields, scope));
          service::AppendDocuments(documents, json);
        }
        json.EndObject();
        if (body.size() > kMostReplyBytes) return ReplyIsTooLarge();
      }
      AppendPaging(page, all->size(), json.EndArray());
      json.String("commit", commit);
      if (!warnings.empty()) json.Strings("warnings", warnings);
    }
    return body;
  };
}

Answer GetDuplicates(Call& call) {
  ASSIGN_OR_RETURN(const Searcher searcher, call.served.Latest());
  RETURN_IF_ERROR(
      searcher.Describe({}, call.parameters.options().search.fields, call.served.scope).status());
  return AskFor(call, DuplicatesJob, service::Join(service::kDuplicateOptions, kPairs));
}

absl::StatusOr<LongJobs::Pager> EvalJob(const Searcher& searcher,
                                        const service::GivenOptions& given,
                                        std::span<const Condition> scope,
                                        const std::string& /*commit*/, const Work& work) {
  SearchOptions options = given.options().search;
  options.scope = scope;

  ASSIGN_OR_RETURN(const Evaluation evaluation, Evaluate(searcher, options, work));
  ASSIGN_OR_RETURN(const service::Texts warnings, searcher.Warnings(options));
  std::string body;
  {
    service::JsonLine json(body);
    service::AppendEvaluation(evaluation, options, searcher.settings().preset, json);
    if (!warnings.empty()) json.Strings("warnings", warnings);
  }
  return [body](const service::GivenOptions&) { return body; };
}

Answer GetEval(Call& call) {
  if (call.parameters.options().search.k > kMostHits)
    return BadArgument(service::kK.Mention(), " can be at most ", kMostHits);
  return AskFor(call, EvalJob, service::kEvalOptions);
}

}  // namespace

std::vector<Route> JobRoutes() {
  return {{.method = "GET",
           .path = "/duplicates",
           .summary = "Find documents that are nearly the same, in pages",
           .parameters = service::Join(service::kDuplicateOptions, kPairs,
                                       service::kFields.WithHelp("Return these stored fields"),
                                       kPageOffset, kPageLimit, kProgress, kCommit),
           .reply = "Duplicates",
           .answer = GetDuplicates},
          {.method = "GET",
           .path = "/eval",
           .summary = "Measure how well neighbours agree with the labels",
           .parameters = service::Join(service::kEvalOptions, kProgress, kCommit),
           .reply = "Evaluation",
           .answer = GetEval}};
}

}  // namespace docsim::cli
