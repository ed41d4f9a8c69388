#include "service/request_batch.h"

#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/replies.h"

namespace docsim::service {

void RequestBatch::Add(std::string_view request) {
  ParsedRequest parsed = parser_.Parse(request);
  entries_.push_back({parsed.search.status(), std::move(parsed.id)});
  if (parsed.search.ok()) requests_.push_back(*std::move(parsed.search));
}

absl::Status RequestBatch::Answer(const absl::StatusOr<Searcher>& searcher, std::string& out,
                                  absl::FunctionRef<absl::Status()> drain) {
  auto next = entries_.begin();
  const auto start_reply = [&](JsonLine& reply) -> JsonLine& {
    const std::optional<std::string>& id = next++->id;
    return id ? reply.Member({kRequestId, *id, /*is_json=*/true}) : reply;
  };
  const auto reply_to_faults = [&] {
    while (next != entries_.end() && !next->fault.ok()) {
      const absl::Status& fault = next->fault;
      JsonLine reply(out);
      start_reply(reply).Error(fault, AsRequestKey);
    }
  };
  const auto answer = [&](size_t i, const absl::StatusOr<std::vector<Hit>>& hits) {
    reply_to_faults();
    const SearchOptions& options = requests_[i].options;
    if (JsonLine reply(out); !hits.ok()) {
      start_reply(reply).Error(hits.status(), AsRequestKey);
    } else {
      AppendHits(*hits, options, start_reply(reply));
      Texts warnings = searcher->Warnings(options).value_or(Texts());
      if (const auto advice = searcher->Advice(requests_[i].query, !hits->empty(), options)) {
        warnings.push_back(advice->Spell(AsRequestKey));
      }
      if (!warnings.empty()) reply.Strings("warnings", warnings);
    }
    return drain();
  };

  if (searcher.ok()) {
    RETURN_IF_ERROR(searcher->SearchEach(requests_, answer, {threads_}));
  } else {
    for (size_t i = 0; i < requests_.size(); ++i) RETURN_IF_ERROR(answer(i, searcher.status()));
  }
  reply_to_faults();
  entries_.clear();
  requests_.clear();
  return absl::OkStatus();
}

}  // namespace docsim::service
