#include "service/replies.h"

#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "docsim/document.h"

namespace docsim::service {
namespace {

void AppendRange(std::string_view key, int least, int most, int implied_least, JsonLine& json) {
  least == implied_least ? json.Count(key, most) : json.String(key, absl::StrCat(least, "-", most));
}

void AppendCounts(std::string_view key, const KeyCounts& counts, JsonLine& json) {
  json.NamedObject(key);
  for (const auto& [name, count] : counts)
    json.Member({name, std::to_string(count), /*is_json=*/true});
  json.EndObject();
}

void AppendTerms(std::span<const SharedTerm> terms, JsonLine& json) {
  json.Array("terms");
  for (const SharedTerm& term : terms)
    json.Object().String("term", term.term).Number("contribution", term.contribution).EndObject();
  json.EndArray();
}

}  // namespace

void AppendReasons(const Reasons& reasons, JsonLine& json) {
  if (!reasons.same.empty()) json.Strings("same", reasons.same);
  if (const auto& age = reasons.recent) {
    json.NamedObject("recent").Number("days", age->days).Number("factor", age->factor);
    if (!age->is_dated) json.True("undated");
    json.EndObject();
  }
  if (!reasons.passed_over.empty()) {
    json.Array("passed_over");
    for (const Copy& copy : reasons.passed_over) {
      json.Object().String("id", copy.id).String("similar_to", copy.similar_to);
      json.Number("score", copy.score).EndObject();
    }
    json.EndArray();
  }
  if (reasons.expand) {
    AppendTerms(reasons.expand->terms,
                json.NamedObject("expand").Number("score", reasons.expand->score));
    json.EndObject();
  }
}

std::string_view ScoreName(Measure measure) {
  return InfoOf(measure).is_distance ? "distance" : "score";
}

void AppendHits(std::span<const Hit> hits, const SearchOptions& options, JsonLine& json) {
  json.Array("hits");
  for (const Hit& hit : hits) {
    json.Object().String("id", hit.id).Number(ScoreName(options.measure), hit.score);
    if (hit.similarity) json.Number("similarity", *hit.similarity);
    if (hit.title) json.String("title", *hit.title);
    if (hit.label) json.String("label", *hit.label);
    if (!options.fields.empty()) {
      json.NamedObject("fields");
      for (const Field& field : hit.fields) json.Member(field);
      json.EndObject();
    }
    if (options.explain) AppendTerms(hit.terms, json);
    if (options.explain && hit.weight) json.Number("weight", *hit.weight);
    if (hit.reasons != nullptr) {
      AppendReasons(*hit.reasons, json.NamedObject("reasons"));
      json.EndObject();
    }
    json.EndObject();
  }
  json.EndArray();
}

void AppendSettings(const Settings& settings, JsonLine& json) {
  json.String("preset", Name(settings.preset));
  if (settings.stop_words.kind == StopWords::Kind::kCustom) {
    json.Strings("stop_words", settings.stop_words.words);
  } else {
    json.String("stop_words", Name(settings.stop_words.kind));
  }
  json.StringOrNull("stem", settings.stem.empty() ? std::nullopt : std::optional(settings.stem));
  AppendRange("ngrams", settings.min_ngrams, settings.ngrams, 1, json);
  AppendRange("chars", settings.min_chars, settings.chars, settings.chars, json);
  json.Member({"strip_accents", settings.strip_accents ? "true" : "false", /*is_json=*/true});
  KeyCounts weights = WeightsOf(settings);
  weights.insert({{"text", 0}, {"title", 0}});
  AppendCounts("weight", weights, json);
  AppendCounts("tags", settings.tags, json);
}

void AppendVote(const Classification& vote, const SearchOptions& options, JsonLine& json) {
  json.StringOrNull("label", vote.label).Number("confidence", vote.confidence);
  AppendHits(vote.hits, options, json);
}

}  // namespace docsim::service
