#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "cli/render/console.h"
#include "cli/render/hits.h"
#include "cli/render/records.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "cli/session/line_editor.h"
#include "cli/session/session.h"
#include "cli/usage/arguments.h"
#include "docsim/condition.h"
#include "docsim/document.h"
#include "docsim/index.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "docsim/suggest.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

constexpr size_t kLongestTitleTried = 300;
constexpr size_t kMostTitlesCompleted = 1000;

constexpr Option kActions[] = {
    {"id", Kind::kText, "ID", "Find documents like the one with this id"},
    {"title", Kind::kText, "TITLE", "The same, by title"},
    {"text", Kind::kText, "TEXT", "Find documents like a text, even if it is a number or a title"},
    {"file", Kind::kText, "FILE", "Find documents like a file"},
    {"show", Kind::kCount, "N", "Read hit number N"},
    {.name = "help", .help = "Show this list"},
    {.name = "quit", .help = "Leave; so does Ctrl-D"}};

std::vector<Option> EveryCommand() { return service::Join(service::kSearchOptions, kActions); }

// :min-score. An option that the prompt does not have is a flag of the command.
std::string AsPromptCommand(const OptionName& option) {
  std::string flag = service::AsFlag(option);
  if (service::Find(EveryCommand(), option.name) == nullptr) return flag;
  return absl::StrCat(":", flag.substr(flag.find_first_not_of('-')));
}

std::string CommandOf(const Option& option) { return AsPromptCommand(option.Mention()); }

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
    for (const Option& option : EveryCommand()) {
      if (!has_name) lines.push_back(CommandOf(option) + " ");
      if (!has_name) continue;
      for (const std::string_view choice : option.Choices()) {
        lines.push_back(absl::StrFormat("%s %s", CommandOf(option), choice));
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
    for (const Option& option : service::kSearchOptions) {
      if (CommandOf(option) == name) return Set(option, value);
    }
    std::vector<std::string> names;
    for (const Option& option : EveryCommand()) names.push_back(CommandOf(option));
    return UsageError("unknown command %s.%s :help lists them.", name, DidYouMean(name, names));
  }

  absl::StatusOr<Hit> HitNumbered(std::string_view text) const {
    if (hits_.empty()) return UsageError("there are no hits yet. Type a title or a text.");
    ASSIGN_OR_RETURN(const size_t number,
                     service::ParseCount(Message("a hit's number"), text, 1, hits_.size()));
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
  absl::Status Set(const Option& option, const std::string& value) {
    if (option.is_switch() && !value.empty() && value != "on" && value != "off") {
      return UsageError("%s takes on, off or nothing", CommandOf(option));
    }
    const SearchOptions before = options_.search;
    std::vector<std::string> words;
    if (option.is_switch() ? IsTurnedOn(option, value) : !value.empty()) words.push_back(value);
    ASSIGN_OR_RETURN(service::OptionValue parsed, service::ParseValue(option, words));
    service::Options changed{.search = before};
    RETURN_IF_ERROR(service::Override(option, std::move(parsed), changed));
    options_.search = std::move(changed.search);

    absl::Status status;
    if (option.kind == Kind::kConditions && !words.empty()) {
      std::vector<Condition>& where = options_.search.where;
      where.insert(where.begin(), before.where.begin(), before.where.end());
      status = CheckConditions();
    }
    if (status.ok() && query_) status = Ask(*query_, subject_);
    if (!status.ok()) options_.search = before;
    if (status.ok() && option.is_switch()) options_.switches[option.name] = !words.empty();
    return status;
  }

  // Without "on" or "off", a switch flips.
  bool IsTurnedOn(const Option& option, const std::string& value) {
    return value == "on" || (value != "off" && !options_.switches[option.name]);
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
    for (const Option& option : EveryCommand()) {
      table.AddRow({absl::StrFormat("%s %s", CommandOf(option), option.placeholder),
                    std::string(option.help)});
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
    if (const std::string first = Split(*line).first; first == ":quit" || first == ":q") break;
    if (line->empty()) continue;
    const absl::Status status = prompt.Obey(*line);
    RETURN_IF_ERROR(console.Flush());
    if (!status.ok()) console.Error(Message(status).Spell(AsPromptCommand));
  }
  return absl::OkStatus();
}

}  // namespace docsim::cli
