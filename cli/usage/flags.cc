#include "cli/usage/flags.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "cli/render/console.h"
#include "docsim/index.h"
#include "docsim/status_macros.h"

namespace docsim::cli {
namespace {

absl::Status SetLimit(const Flag& flag, std::span<const std::string> values,
                      std::optional<double>& limit) {
  limit.reset();
  for (const std::string& value : values) {
    ASSIGN_OR_RETURN(limit, ParseAmount(flag.name, value));
  }
  return absl::OkStatus();
}

std::vector<std::string> SplitNames(std::span<const std::string> lists) {
  std::vector<std::string> names;
  for (const std::string& list : lists) {
    for (const absl::string_view part : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
      std::string name(absl::StripAsciiWhitespace(part));
      if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
    }
  }
  return names;
}

}  // namespace

absl::Status SetSearchOption(const Flag& flag, std::span<const std::string> values,
                             SearchOptions& options) {
  if (flag.name == kMinScore.name) return SetLimit(flag, values, options.min_score);
  if (flag.name == kMaxDistance.name) return SetLimit(flag, values, options.max_distance);
  if (flag.name == kK.name) {
    ASSIGN_OR_RETURN(options.k, values.empty() ? SearchOptions().k
                                               : ParseCount(flag.name, values[0], 1, kAnyNumber));
  } else if (flag.name == kMeasure.name) {
    ASSIGN_OR_RETURN(options.measure,
                     values.empty() ? SearchOptions().measure : ParseMeasure(values[0]));
    (options.measure == Measure::kEuclidean ? options.min_score : options.max_distance).reset();
  } else if (flag.name == kWeighting.name) {
    options.weighting.reset();
    for (const std::string& value : values) {
      ASSIGN_OR_RETURN(options.weighting, ParseWeighting(value));
    }
  } else if (flag.name == kWhere.name) {
    options.where.clear();
    for (const std::string& value : values) {
      ASSIGN_OR_RETURN(options.where.emplace_back(), ParseCondition(value));
    }
  } else if (flag.name == kFields.name) {
    options.fields = SplitNames(values);
  } else {
    options.explain = !values.empty();
  }
  return absl::OkStatus();
}

absl::StatusOr<SearchOptions> ReadSearchOptions(const Arguments& arguments) {
  SearchOptions options;
  for (const Flag& flag : kSearchFlags) {
    RETURN_IF_ERROR(SetSearchOption(flag, arguments.All(flag), options));
  }
  return options;
}

absl::StatusOr<SettingsRequest> ReadSettings(const Arguments& arguments) {
  SettingsRequest settings{.stem = arguments.Text(kStem)};
  ASSIGN_OR_RETURN(settings.preset, arguments.Parsed(kPreset, ParsePreset));
  ASSIGN_OR_RETURN(settings.stop_words, arguments.Parsed(kStopWords, LoadStopWords));
  ASSIGN_OR_RETURN(settings.ngrams, arguments.Count<int>(kNgrams));
  return settings;
}

absl::StatusOr<InputOptions> ReadFileOptions(const Arguments& arguments) {
  InputOptions options{.encoding = arguments.Text(kEncoding).value_or("")};
  ASSIGN_OR_RETURN(options.format, arguments.Parsed(kFormat, ParseFormat));
  return options;
}

absl::StatusOr<InputOptions> ReadRecordOptions(const Arguments& arguments) {
  ASSIGN_OR_RETURN(InputOptions options, ReadFileOptions(arguments));
  options.columns = {.id = arguments.Text(kIdColumn),
                     .text = arguments.All(kTextColumn),
                     .title = arguments.Text(kTitleColumn),
                     .label = arguments.Text(kLabelColumn)};
  ASSIGN_OR_RETURN(options.limit, arguments.Count<uint64_t>(kLimit, 0));
  for (const std::string& setting : arguments.All(kSet)) {
    const size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos) {
      return UsageError("--set needs KEY=VALUE, such as label=sport, not \"%s\"", setting);
    }
    options.set.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
  }
  return options;
}

absl::StatusOr<DocumentReader> OpenRecords(const Arguments& arguments, InputOptions options) {
  const std::vector<std::string>& operands = arguments.operands();
  return DocumentReader::Open({operands.begin() + 1, operands.end()}, std::move(options));
}

absl::StatusOr<std::optional<std::string>> ReadGivenText(const Arguments& arguments) {
  RETURN_IF_ERROR(arguments.Exclusive(kText, {kFile}));
  const std::optional<std::string> file = arguments.Text(kFile);
  if (!file) return arguments.Text(kText);
  ASSIGN_OR_RETURN(const InputOptions options, ReadFileOptions(arguments));
  ASSIGN_OR_RETURN(std::string text, ReadText(*file, options));
  return text;
}

absl::Status ReadWait(const Arguments& arguments, std::chrono::duration<double>& wait) {
  ASSIGN_OR_RETURN(const std::optional<double> seconds, arguments.Amount(kWait));
  if (seconds) wait = std::chrono::duration<double>(*seconds);
  return absl::OkStatus();
}

absl::StatusOr<Searcher> OpenSearcher(const Arguments& arguments,
                                      const std::optional<std::string>& index) {
  ASSIGN_OR_RETURN(const Index opened, Index::Open(index ? *index : arguments.operands()[0],
                                                   {.memory = arguments.memory()}));
  return opened.Latest();
}

void WarnOf(const Searcher& searcher, std::span<const Condition> where, Console& console) {
  if (where.empty()) return;
  const absl::StatusOr<std::vector<std::string>> warnings = searcher.Warnings(where);
  if (!warnings.ok()) return;
  for (const std::string& warning : *warnings) console.Warn(warning);
}

}  // namespace docsim::cli
