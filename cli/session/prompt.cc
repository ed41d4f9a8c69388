#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "cli/render/hits.h"
#include "cli/render/records.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "cli/session/line_editor.h"
#include "cli/session/session.h"
#include "cli/usage/flags.h"
#include "docsim/status_macros.h"
#include "docsim/suggest.h"

namespace docsim::cli {
namespace {

constexpr size_t kLongestTitleTried = 300;
constexpr size_t kMostTitlesCompleted = 1000;

constexpr Flag kActions[] = {
    {":id", "ID", "Find documents like the one with this id"},
    {":title", "TITLE", "The same, by title"},
    {":text", "TEXT", "Find documents like a text, even if it is a number or a title"},
    {":file", "FILE", "Find documents like a file"},
    {":show", "N", "Read hit number N"},
    {":help", "", "Show this list"},
    {":quit", "", "Leave; so does Ctrl-D"}};

// "--min-score" is ":min-score".
std::string CommandOf(const Flag& flag) {
  return absl::StrFormat(":%s", flag.name.substr(flag.name.find_first_not_of("-:")));
}

std::vector<Flag> EveryCommand() {
  std::vector<Flag> commands(std::begin(kSearchFlags), std::end(kSearchFlags));
  commands.insert(commands.end(), std::begin(kActions), std::end(kActions));
  return commands;
}

// A message that advises a flag, such as --id, advises the prompt's command for it.
std::string InPromptTerms(std::string_view message) {
  std::string text(message);
  for (const Flag& flag : EveryCommand()) {
    const std::string command = CommandOf(flag);
    absl::StrReplaceAll({{absl::StrFormat("--%s", command.substr(1)), command}}, &text);
  }
  return text;
}

// The first word, and the rest.
std::pair<std::string, std::string> Split(std::string_view line) {
  std::pair<std::string, std::string> parts =
      absl::StrSplit(std::string(line), absl::MaxSplits(' ', 1));
  absl::StripLeadingAsciiWhitespace(&parts.second);
  return parts;
}

class Prompt {
 public:
  Prompt(const Index& index, SessionOptions options, Console& console)
      : index_(index), options_(std::move(options)), console_(console) {}

  absl::Status Obey(const std::string& line) {
    if (line.starts_with(':')) return ObeyCommand(line);
    if (!hits_.empty() && std::ranges::all_of(line, absl::ascii_isdigit)) {
      ASSIGN_OR_RETURN(const Hit hit, HitNumbered(line));
      return Ask(Query::Id(hit.id), hit.title.value_or(hit.id));
    }
    if (line.size() <= kLongestTitleTried) {
      absl::Status status = Ask(Query::Title(line), line);
      if (!absl::IsNotFound(status)) return status;
    }
    return Ask(Query::Text(line), "your text");
  }

  std::vector<std::string> Complete(std::string_view typed) const {
    if (!typed.starts_with(':')) return CompleteTitle("", typed);
    const auto [name, rest] = Split(typed);
    const bool has_name = name.size() < typed.size();
    if (has_name && name == ":title") return CompleteTitle(":title ", rest);
    std::vector<std::string> lines;
    for (const Flag& flag : EveryCommand()) {
      if (!has_name) lines.push_back(CommandOf(flag) + " ");
      if (!has_name || flag.choices.empty()) continue;
      for (const absl::string_view choice : absl::StrSplit(std::string(flag.choices), ' ')) {
        lines.push_back(absl::StrFormat("%s %s", CommandOf(flag), choice));
      }
    }
    std::erase_if(lines, [&](const std::string& line) { return !line.starts_with(typed); });
    return lines;
  }

 private:
  absl::Status ObeyCommand(const std::string& line) {
    const auto [name, value] = Split(line);
    if (name == ":id") return Ask(Query::Id(value), value);
    if (name == ":title") return Ask(Query::Title(value), value);
    if (name == ":text") return Ask(Query::Text(value), "your text");
    if (name == ":file") {
      ASSIGN_OR_RETURN(std::string text, ReadText(value, options_.input));
      return Ask(Query::Text(std::move(text)), value);
    }
    if (name == ":show") return Show(value);
    if (name == ":help") return Help();
    for (const Flag& flag : kSearchFlags) {
      if (CommandOf(flag) == name) return Set(flag, value);
    }
    std::vector<std::string> names;
    for (const Flag& flag : EveryCommand()) names.push_back(CommandOf(flag));
    return UsageError("unknown command %s.%s :help lists them.", name, DidYouMean(name, names));
  }

  absl::StatusOr<Hit> HitNumbered(std::string_view text) const {
    if (hits_.empty()) return UsageError("there are no hits yet. Type a title or a text.");
    ASSIGN_OR_RETURN(const size_t number, ParseCount("a hit's number", text, 1, hits_.size()));
    return hits_[number - 1];
  }

  absl::Status Ask(Query query, std::string subject) {
    ASSIGN_OR_RETURN(const Searcher searcher, index_.Latest());
    const SearchOptions& search = options_.search;
    if (!options_.json) {
      std::string how(Name(search.measure));
      if (const auto weighting = WeightingName(search, searcher.settings().preset)) {
        absl::StrAppendFormat(&how, ", %s", *weighting);
      }
      if (!search.where.empty() || !search.scope.empty()) how += ", filtered";
      console_.Append("Like ");
      console_.Append(subject, Style::kBold);
      console_.Line("  " + how, Style::kDim);
    }
    auto hits = SearchAndPrint(searcher, query, search, options_.json, console_);
    if (!hits.ok()) {
      console_.buffer().clear();  // the heading
      return hits.status();
    }
    hits_ = *std::move(hits);
    query_ = std::move(query);
    subject_ = std::move(subject);
    return absl::OkStatus();
  }

  // Changes an option and repeats the last query. If that fails, the option stays as it was.
  absl::Status Set(const Flag& flag, const std::string& value) {
    const SearchOptions before = options_.search;
    std::vector<std::string> values;
    if (flag.name == kExplain.name) {
      if (value == "on" || (value != "off" && !before.explain)) values.emplace_back();
    } else if (!value.empty()) {
      values.push_back(value);
    }
    absl::Status status = SetSearchOption(flag, values, options_.search);
    if (flag.name == kWhere.name && !values.empty()) {
      std::vector<Condition>& where = options_.search.where;
      where.insert(where.begin(), before.where.begin(), before.where.end());
      if (status.ok()) status = CheckConditions();
    }
    if (status.ok() && query_) status = Ask(*query_, subject_);
    if (!status.ok()) options_.search = before;
    return status;
  }

  // A condition is tried at once, so that a wrong one does not stay to fail every query.
  absl::Status CheckConditions() {
    ASSIGN_OR_RETURN(const Searcher searcher, index_.Latest());
    ASSIGN_OR_RETURN(const auto warnings,
                     searcher.Warnings(options_.search.where, options_.search.scope));
    for (const std::string& warning : warnings) console_.Warn(warning);
    return absl::OkStatus();
  }

  absl::Status Show(std::string_view number) {
    ASSIGN_OR_RETURN(const Hit hit, HitNumbered(number));
    ASSIGN_OR_RETURN(const Searcher searcher, index_.Latest());
    ASSIGN_OR_RETURN(const Document document, searcher.Get(hit.id));
    PrintDocument(document, console_);
    return absl::OkStatus();
  }

  absl::Status Help() {
    Table table({{"", Column::Kind::kFixed, Style::kAccent}, {}});
    table.AddRow({"TITLE or TEXT", "Find documents like it; Tab completes a title"});
    table.AddRow({"N", "Follow hit number N"});
    for (const Flag& flag : EveryCommand()) {
      table.AddRow({absl::StrFormat("%s %s", CommandOf(flag), flag.value), std::string(flag.help)});
    }
    table.Print(console_);
    console_.Line("An option without a value goes back to its default.", Style::kDim);
    return absl::OkStatus();
  }

  std::vector<std::string> CompleteTitle(const std::string& lead, std::string_view start) const {
    const absl::StatusOr<Searcher> searcher = index_.Latest();
    if (!searcher.ok()) return {};
    std::vector<std::string> lines =
        searcher->CompleteTitle(start, kMostTitlesCompleted, options_.search.scope)
            .value_or(std::vector<std::string>());
    // Titles beyond the limit may part ways sooner, so the typed start must not grow.
    if (lines.size() == kMostTitlesCompleted) lines.emplace_back(start);
    for (std::string& line : lines) line.insert(0, lead);
    return lines;
  }

  const Index& index_;
  SessionOptions options_;
  Console& console_;
  std::optional<Query> query_;  // the last that was answered
  std::string subject_;         // what the heading calls it
  std::vector<Hit> hits_;
};

}  // namespace

absl::Status RunPrompt(const Index& index, const SessionOptions& options, Console& console) {
  ASSIGN_OR_RETURN(const Searcher searcher, index.Latest());
  console.Note(Counted(searcher.stats().documents, "document") +
               ". Type a title or any text; :help lists the commands.");
  Prompt prompt(index, options, console);
  LineEditor editor([&](std::string_view typed) { return prompt.Complete(typed); }, console);
  while (const std::optional<std::string> line = editor.Read()) {
    if (*line == ":quit" || *line == ":q") break;
    if (line->empty()) continue;
    const absl::Status status = prompt.Obey(*line);
    RETURN_IF_ERROR(console.Flush());
    if (!status.ok()) console.Error(InPromptTerms(Message(status)));
  }
  return absl::OkStatus();
}

}  // namespace docsim::cli
