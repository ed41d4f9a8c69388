#include "service/replies.h"

#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/time.h"
#include "docsim/document.h"

namespace docsim::service {
namespace {

void AppendRange(std::string_view key, int least, int most, int implied_least, JsonLine& json) {
  least == implied_least ? json.Count(key, most) : json.String(key, absl::StrCat(least, "-", most));
}

void AppendTerms(std::span<const SharedTerm> terms, JsonLine& json) {
  json.Array("terms");
  for (const SharedTerm& term : terms)
    json.Object().String("term", term.term).Number("contribution", term.contribution).EndObject();
  json.EndArray();
}

void AppendLabels(const Evaluation& evaluation, JsonLine& json) {
  json.NamedObject("labels");
  for (const LabelFigures& label : evaluation.labels) {
    json.NamedObject(label.label)
        .Count("documents", label.documents)
        .Number("precision_at_k", label.precision_at_k)
        .Number("precision", label.precision)
        .Number("recall", label.recall)
        .EndObject();
  }
  json.EndObject().Array("confusion");
  for (const ConfusionCell& cell : evaluation.confusion) {
    json.Object().String("label", cell.label).StringOrNull("predicted", cell.predicted);
    json.Count("documents", cell.documents).EndObject();
  }
  json.EndArray();
}

void AppendMethod(const SearchOptions& options, Preset preset, JsonLine& json) {
  json.Count("k", options.k)
      .String("measure", Name(options.measure))
      .StringOrNull("weighting", WeightingName(options, preset));
  json.Member({"expand", options.expand ? "true" : "false", /*is_json=*/true});
}

}  // namespace

void AppendCopies(std::string_view key, std::span<const Copy> copies, JsonLine& json) {
  json.Array(key);
  for (const Copy& copy : copies) {
    json.Object().String("id", copy.id).String("similar_to", copy.similar_to);
    json.Number("score", copy.score).EndObject();
  }
  json.EndArray();
}

void AppendReasons(const Reasons& reasons, JsonLine& json) {
  if (!reasons.same.empty()) json.Strings("same", reasons.same);
  if (const auto& age = reasons.recent) {
    json.NamedObject("recent").Number("days", age->days).Number("factor", age->factor);
    if (!age->is_dated) json.True("undated");
    json.EndObject();
  }
  if (!reasons.passed_over.empty()) AppendCopies("passed_over", reasons.passed_over, json);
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
  json.Counts("weight", weights).Counts("tags", settings.tags);
}

void AppendVote(const Classification& vote, const SearchOptions& options, JsonLine& json) {
  json.StringOrNull("label", vote.label).Number("confidence", vote.confidence);
  AppendHits(vote.hits, options, json);
}

void AppendDocuments(std::span<const Hit> documents, JsonLine& json) {
  json.Array("documents");
  for (const Hit& document : documents) {
    json.Object().String("id", document.id);
    if (document.title) json.String("title", *document.title);
    if (document.label) json.String("label", *document.label);
    for (const Field& field : document.fields) json.Member(field);
    json.EndObject();
  }
  json.EndArray();
}

void AppendVector(std::string_view id, std::span<const WeightedTerm> terms, JsonLine& json) {
  json.String("id", id).Array("terms");
  for (const WeightedTerm& term : terms) {
    json.Object().String("term", term.term).Count("count", term.count);
    json.Number("weight", term.weight).EndObject();
  }
  json.EndArray();
}

void AppendStats(const Stats& stats, const Census& census, bool is_whole, JsonLine& json) {
  const Settings& settings = stats.settings;
  json.Count("documents", census.documents).Count("empty", census.empty);
  for (const auto& [key, count] :
       {std::pair{"terms", stats.terms}, {"bytes", stats.bytes}, {"segments", stats.segments}})
    is_whole ? json.Count(key, count) : json.StringOrNull(key, std::nullopt);
  json.Count("generation", stats.generation)
      .String("commit", absl::StrFormat("%016x", stats.commit))
      .StringOrNull("time", stats.time ? std::optional(IsoTime(*stats.time)) : std::nullopt)
      .Count("edition", static_cast<int>(settings.edition))
      .Counts("keys", census.keys)
      .NamedObject("settings");
  AppendSettings(settings, json);
  json.String("weighting", Name(DefaultWeighting(settings.preset))).EndObject();
}

JsonLine& AppendSummary(const CommitSummary& summary, uint64_t bad, JsonLine& json) {
  return json.Count("added", summary.added)
      .Count("replaced", summary.replaced)
      .Count("unchanged", summary.unchanged)
      .Count("skipped", summary.skipped + bad)
      .Count("empty", summary.empty)
      .Count("documents", summary.documents);
}

void AppendEvaluation(const Evaluation& evaluation, const SearchOptions& options, Preset preset,
                      JsonLine& json) {
  json.Count("documents", evaluation.documents)
      .Number("precision_at_k", evaluation.precision_at_k)
      .Number("accuracy", evaluation.accuracy);
  AppendMethod(options, preset, json);
  AppendLabels(evaluation, json);
}

void AppendRetrieval(const Retrieval& figures, const SearchOptions& options, Preset preset,
                     JsonLine& json) {
  json.Count("queries", figures.queries)
      .Count("pairs", figures.pairs)
      .Count("missing", figures.missing);
  json.Number("ndcg", figures.ndcg)
      .Number("recall_at_k", figures.recall_at_k)
      .Number("precision_at_k", figures.precision_at_k);
  json.Number("first_right", figures.first_right).Number("mrr", figures.mrr);
  AppendMethod(options, preset, json);
}

std::optional<std::string_view> WeightingName(const SearchOptions& options, Preset preset) {
  if (InfoOf(options.measure).compares_sets) return std::nullopt;
  return Name(options.weighting.value_or(DefaultWeighting(preset)));
}

std::string IsoTime(int64_t seconds) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::FromUnixSeconds(seconds),
                          absl::UTCTimeZone());
}

}  // namespace docsim::service
