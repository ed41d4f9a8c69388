#include "service/request_batch.h"

#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/replies.h"

namespace docsim::service {

void RequestBatch::Add(ParsedRequest parsed) {
  entries_.push_back({parsed.search.status(), std::move(parsed.id)});
  if (parsed.search.ok()) requests_.push_back(*std::move(parsed.search));
}

absl::Status RequestBatch::AddArray(std::string_view json, size_t most) {
  ASSIGN_OR_RETURN(std::vector<ParsedRequest> requests, parser_.ParseArray(json, most));
  for (ParsedRequest& request : requests) Add(std::move(request));
  return absl::OkStatus();
}

// A query's answer is a classification of which only the hits count.
absl::Status RequestBatch::AnswerEach(const absl::StatusOr<Searcher>& searcher, Reply reply) const {
  if (searcher.ok() && kind_ == RequestRules::Kind::kQuery) {
    const auto take = [&](size_t i, absl::StatusOr<std::vector<Hit>> hits) {
      return hits.ok() ? reply(i, Classification{.hits = *std::move(hits)})
                       : reply(i, hits.status());
    };
    return searcher->SearchEach(requests_, take, {threads_});
  }
  for (size_t i = 0; i < requests_.size(); ++i) {
    absl::StatusOr<std::vector<Classification>> one =
        searcher.ok() ? Classify(*searcher, {&requests_[i].query, 1}, requests_[i].options)
                      : searcher.status();
    RETURN_IF_ERROR(one.ok() ? reply(i, std::move(one->front())) : reply(i, one.status()));
  }
  return absl::OkStatus();
}

absl::Status RequestBatch::Answer(const absl::StatusOr<Searcher>& searcher, std::string& out,
                                  Drain drain) {
  auto next = entries_.begin();
  const auto start_reply = [&](JsonLine& reply) -> JsonLine& {
    const std::optional<std::string>& id = next++->id;
    return id ? reply.Member({kRequestId, *id, /*is_json=*/true}) : reply;
  };
  const auto refuse = [&](const absl::Status& fault) {
    {
      JsonLine reply(out);
      start_reply(reply).Error(fault, AsRequestKey);
    }
    return drain(fault);
  };
  const auto reply_to_faults = [&]() -> absl::Status {
    while (next != entries_.end() && !next->fault.ok()) RETURN_IF_ERROR(refuse(next->fault));
    return absl::OkStatus();
  };
  const auto answer = [&](size_t i, const absl::StatusOr<Classification>& found) -> absl::Status {
    RETURN_IF_ERROR(reply_to_faults());
    if (!found.ok()) return refuse(found.status());
    const auto& [query, options] = requests_[i];
    Texts warnings = searcher->Warnings(options).value_or(Texts());
    if (const auto advice = searcher->Advice(query, !found->hits.empty(), options))
      warnings.push_back(advice->Spell(AsRequestKey));
    {
      JsonLine reply(out);
      kind_ == RequestRules::Kind::kQuery ? AppendHits(found->hits, options, start_reply(reply))
                                          : AppendVote(*found, options, start_reply(reply));
      if (!warnings.empty()) reply.Strings("warnings", warnings);
    }
    return drain(absl::OkStatus());
  };
  RETURN_IF_ERROR(AnswerEach(searcher, answer));
  RETURN_IF_ERROR(reply_to_faults());
  entries_.clear();
  requests_.clear();
  return absl::OkStatus();
}

}  // namespace docsim::service
