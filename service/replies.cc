#include "service/replies.h"

#include "docsim/document.h"

namespace docsim::service {

std::string_view ScoreName(Measure measure) {
  return InfoOf(measure).is_distance ? "distance" : "score";
}

void AppendHits(std::span<const Hit> hits, const SearchOptions& options, JsonLine& json) {
  json.Array("hits");
  for (const Hit& hit : hits) {
    json.Object().String("id", hit.id).Number(ScoreName(options.measure), hit.score);
    if (hit.title) json.String("title", *hit.title);
    if (hit.label) json.String("label", *hit.label);
    if (!options.fields.empty()) {
      json.NamedObject("fields");
      for (const Field& field : hit.fields) json.Member(field);
      json.EndObject();
    }
    if (options.explain) {
      json.Array("terms");
      for (const SharedTerm& term : hit.terms) {
        json.Object().String("term", term.term).Number("contribution", term.contribution);
        json.EndObject();
      }
      json.EndArray();
    }
    json.EndObject();
  }
  json.EndArray();
}

void AppendVote(const Classification& vote, const SearchOptions& options, JsonLine& json) {
  json.StringOrNull("label", vote.label).Number("confidence", vote.confidence);
  AppendHits(vote.hits, options, json);
}

}  // namespace docsim::service
