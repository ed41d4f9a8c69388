#ifndef DOCSIM_SERVICE_OPTIONS_H_
#define DOCSIM_SERVICE_OPTIONS_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "docsim/input.h"
#include "docsim/jobs.h"
#include "docsim/memory.h"
#include "docsim/query.h"
#include "docsim/record.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "docsim/writer.h"
#include "service/input_options.h"  // IWYU pragma: export
#include "service/option.h"
#include "service/setters.h"
#include "service/setting_options.h"  // IWYU pragma: export

// The one table of options. Flags, help, completion, the manual, the prompt, requests and Python
// all read it. An option that joins kSearchOptions is in each of them.

namespace docsim::service {

// What to search for.

inline constexpr Option kId{.name = "id",
                            .kind = Kind::kDocuments,
                            .placeholder = "ID",
                            .help = "Find documents like the stored one with this id",
                            .set = [](OptionValue value, Options& to) {
                              return PutDocuments(value, to.query.ids, &to.query.id_weights);
                            }};

inline constexpr Option kTitle{.name = "title",
                               .kind = Kind::kDocuments,
                               .placeholder = "TITLE",
                               .help = "The same, by title in any letter case",
                               .set = [](OptionValue value, Options& to) {
                                 return PutDocuments(value, to.query.titles,
                                                     &to.query.title_weights);
                               }};

inline constexpr Option kText{
    .name = "text",
    .kind = Kind::kText,
    .placeholder = "TEXT",
    .help = "The text",
    .set = [](OptionValue value, Options& to) { return Put<std::string>(value, to.query.text); }};

inline constexpr Option kRecord{
    .name = "record",
    .kind = Kind::kRecord,
    .placeholder = "JSON",
    .help = "A record, whose title, fields and tags count as a stored one's do",
    .set = [](OptionValue value, Options& to) { return Put<Document>(value, to.query.record); }};

inline constexpr std::array kQueryOptions = {kId, kTitle, kText, kRecord};

// Which hits, and what they carry.

inline constexpr Option kK{.name = "k",
                           .kind = Kind::kCount,
                           .placeholder = "N",
                           .help = "How many neighbours (default: 10)",
                           .set = [](OptionValue value, Options& to) {
                             to.has_k = !std::holds_alternative<std::monostate>(value);
                             return Put<uint64_t>(value, to.search.k, SearchOptions().k);
                           }};

inline constexpr Option kMeasure{.name = "measure",
                                 .kind = Kind::kText,
                                 .placeholder = "NAME",
                                 .help = "How to compare (default: cosine)",
                                 .set =
                                     [](OptionValue value, Options& to) {
                                       return PutParsed(value, ParseMeasure, to.search.measure,
                                                        SearchOptions().measure);
                                     },
                                 .choices = NamesOfAll<Measures>};

inline constexpr Option kWeighting{
    .name = "weighting",
    .kind = Kind::kText,
    .placeholder = "NAME",
    .help = "How to weigh terms (default: by preset)",
    .set = [](OptionValue value,
              Options& to) { return PutParsed(value, ParseWeighting, to.search.weighting); },
    .choices = NamesOfAll<Weightings>};

inline constexpr Option kMinScore{
    .name = "min_score",
    .kind = Kind::kAmount,
    .placeholder = "SCORE",
    .help = "Only hits that score at least this",
    .set = [](OptionValue value, Options& to) { return Put<double>(value, to.search.min_score); }};

inline constexpr Option kMaxDistance{.name = "max_distance",
                                     .kind = Kind::kAmount,
                                     .placeholder = "D",
                                     .help = "Only Euclidean hits at most this far",
                                     .set = [](OptionValue value, Options& to) {
                                       return Put<double>(value, to.search.max_distance);
                                     }};

inline constexpr Option kWhere{
    .name = "where",
    .kind = Kind::kConditions,
    .placeholder = "CONDITION",
    .help = "Only documents that meet this, such as \"lang=en and (year>=2020 or tags in (a, b))\"",
    .set = [](OptionValue value, Options& to) { return Put<Conditions>(value, to.search.where); }};

inline constexpr Option kFields{
    .name = "fields",
    .kind = Kind::kNames,
    .placeholder = "A,B",
    .help = "Return these stored fields with each hit",
    .set = [](OptionValue value, Options& to) { return Put<Texts>(value, to.search.fields); }};

inline constexpr Option kExplain{
    .name = "explain",
    .kind = Kind::kSwitch,
    .help = "Show the shared terms behind each hit",
    .set = [](OptionValue value, Options& to) { return Put<bool>(value, to.search.explain); }};

inline constexpr Option kDistinct{
    .name = "distinct",
    .kind = Kind::kAmount,
    .placeholder = "SCORE",
    .help =
        "Pass over a hit whose cosine with an earlier one, or the query's document, reaches this",
    .set = [](OptionValue value, Options& to) { return Put<double>(value, to.search.distinct); }};

inline constexpr Option kSame{
    .name = "same",
    .kind = Kind::kNames,
    .placeholder = "KEY",
    .help = "Only documents that share a value of this key with the query",
    .set = [](OptionValue value, Options& to) { return Put<Texts>(value, to.search.same); }};

inline constexpr Option kRecent{
    .name = "recent",
    .kind = Kind::kText,
    .placeholder = "KEY:AGE",
    .help = "Lower the scores of old documents: with date:30d, by half at 30 days",
    .set = [](OptionValue value, Options& to) {
      return PutParsed(value, ParseRecent, to.search.recent);
    }};

inline constexpr Option kNow{.name = "now",
                             .kind = Kind::kDate,
                             .placeholder = "DATE",
                             .help = "Count those ages up to this date (default: the present)",
                             .set = [](OptionValue value, Options& to) {
                               return PutParsed(value, ParseNow, to.search.now);
                             }};

inline constexpr Option kExpand{
    .name = "expand",
    .help = "Keep the best three, and find the rest by a second search that they inform",
    .set = [](OptionValue value, Options& to) { return Put<bool>(value, to.search.expand); }};

inline constexpr Option kOffset{
    .name = "offset",
    .kind = Kind::kCount,
    .placeholder = "N",
    .help = "Leave out the first N hits",
    .set = [](OptionValue value, Options& to) { return Put<uint64_t>(value, to.search.offset); },
    .least = 0};

inline constexpr Option kUnlikeId{.name = "unlike_id",
                                  .kind = Kind::kDocuments,
                                  .placeholder = "ID",
                                  .help = "Steer away from the document with this id",
                                  .set = [](OptionValue value, Options& to) {
                                    return PutDocuments(value, to.search.unlike_ids);
                                  }};

inline constexpr Option kUnlikeTitle{.name = "unlike_title",
                                     .kind = Kind::kDocuments,
                                     .placeholder = "TITLE",
                                     .help = "The same, by title",
                                     .set = [](OptionValue value, Options& to) {
                                       return PutDocuments(value, to.search.unlike_titles);
                                     }};

inline constexpr std::array kSearchOptions = {
    kK,      kMeasure, kWeighting, kMinScore, kMaxDistance, kWhere,  kSame,   kDistinct,
    kRecent, kNow,     kExpand,    kUnlikeId, kUnlikeTitle, kOffset, kFields, kExplain};

inline constexpr std::array kClassifyOptions = {
    kK.WithHelp("How many neighbours to weigh (default: 50 under cosine, else 10)"),
    kMeasure,
    kWeighting,
    kMinScore,
    kMaxDistance,
    kWhere,
    kSame,
    kDistinct,
    kFields,
    kExplain};

inline constexpr std::array kEvalOptions = {kK,           kMeasure, kWeighting, kMinScore,
                                            kMaxDistance, kWhere,   kSame,      kDistinct,
                                            kRecent,      kNow,     kExpand};

inline constexpr Option kShard{.name = "shard",
                               .kind = Kind::kShard,
                               .placeholder = "I/N",
                               .help = "Do only part I of N, counted from 1",
                               .set = [](OptionValue value, Options& to) {
                                 RETURN_IF_ERROR(Put<Shard>(value, to.shard));
                                 return CheckShard(to.shard);
                               }};

inline constexpr Option kOneToOne{
    .name = "one_to_one",
    .help = "Use each record and each document once, the best pairs first",
    .set = [](OptionValue value, Options& to) { return Put<bool>(value, to.one_to_one); }};

// Which pairs are duplicates.

inline constexpr Option kPairScore =
    kMinScore.WithHelp("The lowest score of a pair (default: 0.9)");

inline constexpr Option kPairMeasure{.name = kMeasure.name,
                                     .kind = kMeasure.kind,
                                     .placeholder = kMeasure.placeholder,
                                     .help = kMeasure.help,
                                     .set = kMeasure.set,
                                     .choices = [] {
                                       std::vector<std::string_view> names;
                                       for (const Measure measure : Measures()) {
                                         if (InfoOf(measure).finds_duplicates())
                                           names.push_back(Name(measure));
                                       }
                                       return names;
                                     }};

inline constexpr std::array kDuplicateOptions = {
    kPairScore, kPairMeasure, kWeighting, kWhere,
    kSame.WithHelp("Only pairs that share a value of this key")};

inline constexpr Option kPreference{
    .name = "keep",
    .kind = Kind::kText,
    .placeholder = "WHICH",
    .help = "The copy to keep: first (added; the default), last, min:KEY or max:KEY",
    .set = [](OptionValue value, Options& to) {
      return PutParsed(value, ParsePreference, to.preference, Preference());
    }};

// Changes.

inline constexpr Option kReplace{
    .name = "replace",
    .kind = Kind::kSwitch,
    .help = "Let a record take the place of the one with its id, whole",
    .set = [](OptionValue value, Options& to) { return Put<bool>(value, to.add.replace); }};

inline constexpr Option kSkipBad{
    .name = "skip_bad",
    .kind = Kind::kSwitch,
    .help = "List bad records and go on with the rest",
    .set = [](OptionValue value, Options& to) { return Put<bool>(value, to.skip_bad); }};

inline constexpr Option kUnlessSimilar{
    .name = "unless_similar",
    .kind = Kind::kAmount,
    .placeholder = "SCORE",
    .help = "Skip a new record whose cosine with one that is kept reaches this",
    .set = [](OptionValue value, Options& to) {
      RETURN_IF_ERROR(Put<double>(value, to.add.unless_similar));
      return CheckAddOptions(to.add);
    }};

inline constexpr std::array kAddOptions = {kReplace, kSkipBad, kUnlessSimilar};

inline constexpr Option kMissingOk{
    .name = "missing_ok",
    .kind = Kind::kSwitch,
    .help = "Pass over ids, or a condition's key, that the index lacks",
    .set = [](OptionValue value, Options& to) { return Put<bool>(value, to.missing_ok); }};

inline constexpr Option kDryRun{
    .name = "dry_run",
    .help = "List what would be done, and change nothing",
    .set = [](OptionValue value, Options& to) { return Put<bool>(value, to.dry_run); }};

inline constexpr Option kUnset{
    .name = "unset",
    .kind = Kind::kTexts,
    .placeholder = "KEY",
    .help = "Remove the title, the label or a field",
    .set = [](OptionValue value, Options& to) { return Put<Texts>(value, to.unset); }};

// Backups.

inline constexpr Option kKeep{
    .name = "keep",
    .kind = Kind::kCount,
    .placeholder = "N",
    .help = "Then delete all but the N newest backups",
    .set = [](OptionValue value, Options& to) { return Put<uint64_t>(value, to.keep); },
    .most = UINT32_MAX};

inline constexpr Option kBackup{
    .name = "backup",
    .kind = Kind::kCount,
    .placeholder = "N",
    .help = "The backup's number (default: the newest)",
    .set = [](OptionValue value, Options& to) { return Put<uint64_t>(value, to.backup); },
    .most = UINT32_MAX};

inline constexpr Option kReplaceIndex{
    .name = "replace",
    .kind = Kind::kSwitch,
    .help = "Replace the index if it exists",
    .set = [](OptionValue value, Options& to) { return Put<bool>(value, to.replace_index); }};

// What a call may use.

inline constexpr Option kWait{
    .name = "wait",
    .kind = Kind::kAmount,
    .placeholder = "SECONDS",
    .help = "How long to wait for a writer (default: 60; no limit for a stream)",
    .set = [](OptionValue value, Options& to) { return Put<double>(value, to.wait); }};

inline constexpr Option kThreads{
    .name = "threads",
    .kind = Kind::kCount,
    .placeholder = "N",
    .help = "Use at most N threads (default: every core)",
    .set = [](OptionValue value, Options& to) { return Put<uint64_t>(value, to.threads); },
    .most = INT32_MAX};

inline constexpr Option kMemory{.name = "memory",
                                .kind = Kind::kText,
                                .placeholder = "SIZE",
                                .help =
                                    "The memory to work in, such as 512M (default: half of what "
                                    "the process may use, at most 4G)",
                                .set = [](OptionValue value, Options& to) {
                                  return PutParsed(value, ParseMemory, to.open.memory);
                                }};

inline constexpr Option kCacheBytes{
    .name = "cache_bytes",
    .kind = Kind::kCount,
    .placeholder = "N",
    .help = "The part of that memory for decoded data",
    .set = [](OptionValue value, Options& to) { return Put<uint64_t>(value, to.open.cache_bytes); },
    .least = 0};

// Sets one of kSearchOptions over the defaults of a session. A new measure drops the limit that
// does not suit it, and without `recent` goes its `now`.
inline absl::Status Override(const Option& option, OptionValue value, Options& options) {
  RETURN_IF_ERROR(option.set(std::move(value), options));
  SearchOptions& search = options.search;
  if (option.name == kMeasure.name)
    (InfoOf(search.measure).is_distance ? search.min_score : search.max_distance).reset();
  if (option.name == kRecent.name && !search.recent) search.now.reset();
  return absl::OkStatus();
}

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_OPTIONS_H_
