#include "service/option.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "docsim/status_macros.h"

namespace docsim::service {
namespace {

absl::Status NotAnAmount(const Option& option, const std::string& given) {
  return BadArgument(option.Mention(), " needs a number that is not negative, such as 0.5, not ",
                     given);
}

absl::StatusOr<OptionValue> ParseAmount(const Option& option, const std::string& text) {
  double amount = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), amount);
  if (error != std::errc() || end != text.data() + text.size())
    return NotAnAmount(option, '"' + text + '"');
  return CheckAmount(option, amount);
}

Texts SplitNames(std::span<const std::string> lists) {
  Texts names;
  for (const std::string& list : lists) {
    for (const absl::string_view part : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
      std::string name(absl::StripAsciiWhitespace(part));
      if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
    }
  }
  return names;
}

absl::StatusOr<Conditions> ParseConditions(std::span<const std::string> texts) {
  Conditions conditions;
  for (const std::string& text : texts) {
    ASSIGN_OR_RETURN(conditions.emplace_back(), ParseCondition(text));
  }
  return conditions;
}

absl::StatusOr<RecordMapper::Assignments> ParseAssignments(const Option& option,
                                                           std::span<const std::string> texts) {
  RecordMapper::Assignments assignments;
  for (const std::string& text : texts) {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos) {
      return BadArgument(option.Mention(), " needs KEY=VALUE, such as label=sport, not \"", text,
                         "\"");
    }
    assignments.emplace_back(text.substr(0, equals), text.substr(equals + 1));
  }
  return assignments;
}

absl::StatusOr<Shard> ParseShard(const Option& option, const std::string& text) {
  const Texts parts = absl::StrSplit(text, '/');
  Shard shard;
  if (parts.size() == 2 && absl::SimpleAtoi(parts[0], &shard.number) &&
      absl::SimpleAtoi(parts[1], &shard.count))
    return shard;
  return BadArgument(option.Mention(),
                     " needs two numbers I/N with I from 1 to N, such as 1/4, not \"", text, "\"");
}

absl::StatusOr<Range> ParseRange(const Option& option, const std::string& text) {
  const Message subject(option.Mention());
  const size_t dash = text.find('-', 1);
  Range range;
  if (dash != std::string::npos) {
    ASSIGN_OR_RETURN(range.least, ParseCount(subject, text.substr(0, dash), 1, INT32_MAX));
  }
  ASSIGN_OR_RETURN(range.most, ParseCount(subject, range.least ? text.substr(dash + 1) : text,
                                          range.least ? 1 : option.least, INT32_MAX));
  return range;
}

absl::StatusOr<KeyCounts> ParseKeyCounts(const Option& option, std::span<const std::string> lists) {
  KeyCounts counts;
  for (const std::string& item : SplitNames(lists)) {
    const size_t equals = item.rfind('=');
    const std::string key(absl::StripAsciiWhitespace(item.substr(0, equals)));
    int count = 1;
    if (equals != std::string::npos) {
      const std::string number(absl::StripAsciiWhitespace(item.substr(equals + 1)));
      ASSIGN_OR_RETURN(count,
                       ParseCount(Message(option.Mention(), " ", key), number, 0, kMaxKeyCount));
    }
    if (counts.emplace(key, count).first->second != count) {
      return BadArgument(option.Mention(), " gives \"", key, "\" two numbers. Keep one.");
    }
  }
  if (counts.empty()) return BadArgument(option.Mention(), " needs a key, as in title=2");
  return counts;
}

// The lists add up.
absl::StatusOr<StopWords> LoadStopLists(const Option& option, std::span<const std::string> names) {
  StopWords all;
  for (const std::string& name : names) {
    ASSIGN_OR_RETURN(const StopWords one, LoadStopWords(name));
    if (one.kind == StopWords::Kind::kNone && names.size() > 1) {
      return BadArgument(option.Mention(), " none does not go with a list. Keep one of them.");
    }
    if (all.kind != StopWords::Kind::kEnglish) all.kind = one.kind;
    all.words.append_range(one.words);
  }
  return all;
}

template <typename T>
absl::StatusOr<OptionValue> AsValue(absl::StatusOr<T> parsed) {
  if (!parsed.ok()) return parsed.status();
  return OptionValue(*std::move(parsed));
}

}  // namespace

DuplicateOptions Options::ForDuplicates() const {
  return {.min_score = search.min_score.value_or(DuplicateOptions().min_score),
          .measure = search.measure,
          .weighting = search.weighting,
          .where = search.where,
          .same = search.same};
}

SearchOptions Options::ForClassify() const {
  SearchOptions options = search;
  if (!has_k) options.k = NeighborsToWeigh(search.measure);
  return options;
}

WriterOptions Options::ForWriter(bool create, OnWait on_wait) const {
  return {.create = create,
          .settings = settings,
          .wait = wait.value_or(WriterOptions().wait),
          .threads = threads,
          .memory = open.memory,
          .on_wait = std::move(on_wait)};
}

CompactOptions Options::ForCompact(Work work, OnWait on_wait) const {
  return {.wait = wait.value_or(CompactOptions().wait),
          .work = std::move(work),
          .memory = open.memory,
          .on_wait = std::move(on_wait)};
}

BackupOptions Options::ForBackup(OnWait on_wait) const {
  return {.keep = keep, .wait = wait.value_or(BackupOptions().wait), .on_wait = std::move(on_wait)};
}

RestoreOptions Options::ForRestore(OnWait on_wait) const {
  return {.backup = backup,
          .replace = replace_index,
          .wait = wait.value_or(RestoreOptions().wait),
          .on_wait = std::move(on_wait)};
}

const Option* Find(std::span<const Option> options, std::string_view name) {
  const auto found = std::ranges::find(options, name, &Option::name);
  return found != options.end() ? &*found : nullptr;
}

Texts NamesOf(std::span<const Option> options) {
  Texts names;
  names.reserve(options.size());
  for (const Option& option : options) names.emplace_back(option.name);
  return names;
}

absl::StatusOr<OptionValue> ParseValue(const Option& option, std::span<const std::string> words) {
  if (words.empty()) return OptionValue();
  if (words.size() > 1 && !option.is_repeatable() && !option.is_switch()) {
    return BadArgument(option.Mention(), " is given more than once. Keep one.");
  }
  switch (option.kind) {
    case Kind::kSwitch:
      return OptionValue(true);
    case Kind::kCount:
      return AsValue(ParseCount(Message(option.Mention()), words[0], option.least, option.most));
    case Kind::kAmount:
      return ParseAmount(option, words[0]);
    case Kind::kText:
    case Kind::kDate:
      return OptionValue(words[0]);
    case Kind::kTexts:
    case Kind::kDocuments:
      return OptionValue(Texts(words.begin(), words.end()));
    case Kind::kNames:
      return OptionValue(SplitNames(words));
    case Kind::kConditions:
      return AsValue(ParseConditions(words));
    case Kind::kStopWords:
      return AsValue(LoadStopLists(option, words));
    case Kind::kAssignments:
      return AsValue(ParseAssignments(option, words));
    case Kind::kShard:
      return AsValue(ParseShard(option, words[0]));
    case Kind::kRange:
      return AsValue(ParseRange(option, words[0]));
    case Kind::kKeyCounts:
      return AsValue(ParseKeyCounts(option, words));
    case Kind::kRecord:
      return AsValue(ParseRecord(words[0]));
  }
  std::unreachable();
}

absl::StatusOr<OptionValue> CheckAmount(const Option& option, double amount) {
  if (amount >= 0) return OptionValue(amount);
  return NotAnAmount(option, absl::StrCat(amount));
}

absl::StatusOr<uint64_t> ParseCount(const Message& subject, std::string_view text, uint64_t least,
                                    uint64_t most) {
  uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  if (error == std::errc::result_out_of_range || count > most) {
    return BadArgument(subject, " can be at most ", most, ", not ", text);
  }
  if (error != std::errc() || end != text.end() || count < least) {
    const char* quote =
        text.empty() || text.find_first_not_of("-0123456789") != text.npos ? "\"" : "";
    return BadArgument(subject, " needs a whole number of at least ", least, ", not ", quote, text,
                       quote);
  }
  return count;
}

std::string AsFlag(const OptionName& option) {
  std::string flag = (option.name.size() == 1 ? "-" : "--") + option.name;
  std::ranges::replace(flag, '_', '-');
  if (option.value.empty() || option.value == OptionName::kOn) return flag;
  const bool is_safe =
      option.value.find_first_of(" *?$&;|<>()") == std::string::npos;  // in a shell
  return absl::StrCat(flag, " ", is_safe ? option.value : "'" + option.value + "'");
}

}  // namespace docsim::service
