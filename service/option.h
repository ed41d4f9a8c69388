#ifndef DOCSIM_SERVICE_OPTION_H_
#define DOCSIM_SERVICE_OPTION_H_

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/condition.h"
#include "docsim/dedupe.h"
#include "docsim/document.h"
#include "docsim/index.h"
#include "docsim/input.h"
#include "docsim/jobs.h"
#include "docsim/maintenance.h"
#include "docsim/matcher.h"
#include "docsim/message.h"
#include "docsim/query.h"
#include "docsim/record.h"
#include "docsim/settings.h"
#include "docsim/work.h"
#include "docsim/writer.h"

namespace docsim::service {

// All that options set. A call reads the parts that it needs.
struct Options {
  Query query;
  SearchOptions search;
  bool has_k = false;  // whether `search.k` was chosen
  Shard shard;
  SettingsRequest settings;
  InputOptions input;
  AddOptions add;
  bool skip_bad = false;
  bool missing_ok = false;
  bool dry_run = false;
  bool one_to_one = false;
  Preference preference;
  std::vector<std::string> unset;
  bool replace_index = false;
  std::optional<uint32_t> keep;
  std::optional<uint32_t> backup;
  std::optional<std::chrono::duration<double>> wait;
  int threads = 0;
  OpenOptions open;

  DuplicateOptions ForDuplicates() const;
  SearchOptions ForClassify() const;
  MatchOptions ForMatch() const { return {search, one_to_one, threads}; }
  WriterOptions ForWriter(bool create, OnWait on_wait = nullptr) const;
  CompactOptions ForCompact(Work work, OnWait on_wait = nullptr) const;
  BackupOptions ForBackup(OnWait on_wait = nullptr) const;
  RestoreOptions ForRestore(OnWait on_wait = nullptr) const;
};

using Texts = std::vector<std::string>;
using Conditions = std::vector<Condition>;

// "N" or "MIN-MAX".
struct Range {
  std::optional<int> least;
  int most = 0;
};

// What an option takes, and so which alternative of OptionValue.
enum class Kind {
  kSwitch,       // bool
  kCount,        // uint64_t, from `least` to `most`
  kAmount,       // double, not negative
  kText,         // std::string
  kDate,         // std::string
  kTexts,        // Texts
  kDocuments,    // Texts; from a program also Query::Weights
  kNames,        // Texts; as words, each may be a list with commas
  kConditions,   // Conditions
  kStopWords,    // StopWords
  kAssignments,  // RecordMapper::Assignments
  kShard,        // Shard
  kRange,        // Range, of numbers from `least`
  kKeyCounts,    // KeyCounts; as words, lists of KEY=N or KEY with commas
  kRecord,       // Document; as a word, a JSON object
};

// std::monostate stands for the option's default.
using OptionValue =
    std::variant<std::monostate, bool, uint64_t, double, std::string, Texts, Conditions, StopWords,
                 RecordMapper::Assignments, Shard, Range, KeyCounts, Document, Query::Weights>;

// One row of service/options.h, or a flag that only one command has.
struct Option {
  std::string_view name;  // "min_score"; each front end spells it its own way
  Kind kind = Kind::kSwitch;
  std::string_view placeholder;  // what help calls its value
  std::string_view help;
  absl::Status (*set)(OptionValue value, Options& options) = nullptr;
  std::vector<std::string_view> (*choices)() = nullptr;  // the values to offer
  uint64_t least = 1;
  uint64_t most = UINT64_MAX;

  bool is_switch() const { return kind == Kind::kSwitch; }
  bool is_repeatable() const {
    return kind == Kind::kTexts || kind == Kind::kDocuments || kind == Kind::kNames ||
           kind == Kind::kConditions || kind == Kind::kStopWords || kind == Kind::kAssignments ||
           kind == Kind::kKeyCounts;
  }
  std::vector<std::string_view> Choices() const {
    return choices != nullptr ? choices() : std::vector<std::string_view>();
  }
  OptionName Mention() const { return {std::string(name)}; }

  // The same option, for a command in which it needs other words.
  constexpr Option WithHelp(std::string_view other) const {
    Option option = *this;
    option.help = other;
    return option;
  }
};

// Options, and lists of them, as one list.
template <typename... Parts>
std::vector<Option> Join(const Parts&... parts) {
  std::vector<Option> all;
  const auto append = [&]<typename Part>(const Part& part) {
    if constexpr (std::is_same_v<Part, Option>) {
      all.push_back(part);
    } else {
      all.insert(all.end(), std::begin(part), std::end(part));
    }
  };
  (append(parts), ...);
  return all;
}

// Null if none has that name.
const Option* Find(std::span<const Option> options, std::string_view name);
Texts NamesOf(std::span<const Option> options);

// The value that a person's words stand for: one word each time that the option was given. Without
// any, its default.
absl::StatusOr<OptionValue> ParseValue(const Option& option, std::span<const std::string> words);

// For a front end that has the number already.
absl::StatusOr<OptionValue> CheckAmount(const Option& option, double amount);

// `subject` is what the error calls it.
absl::StatusOr<uint64_t> ParseCount(const Message& subject, std::string_view text, uint64_t least,
                                    uint64_t most);

// As on the command line: --min-score, -k, --measure euclidean.
std::string AsFlag(const OptionName& option);

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_OPTION_H_
