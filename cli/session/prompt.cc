#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "cli/render/console.h"
#include "cli/render/hits.h"
#include "cli/render/records.h"
#include "cli/render/text.h"
#include "cli/session/line_editor.h"
#include "cli/session/prompt_commands.h"
#include "cli/session/session.h"
#include "cli/usage/arguments.h"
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
#include "service/replies.h"

namespace docsim::cli {
namespace {

class Prompt {
 public:
  Prompt(const Index& index, SessionOptions options, Console& console)
      : index_(index), options_(std::move(options)), console_(console) {
    scope_words_ = std::exchange(options_.words[service::kWhere.name], {});
  }

  absl::Status Obey(const std::string& line) {
    if (line.starts_with(':')) return ObeyCommand(line);
    if (!hits_.empty() && std::ranges::all_of(line, absl::ascii_isdigit)) {
      const absl::StatusOr<Hit> hit = HitNumbered(line);
      if (hit.ok()) return Go({Query::Id(hit->id), hit->title.value_or(hit->id)});
      ASSIGN_OR_RETURN(const bool is_title, IsTitle(line));
      return is_title ? Go({Query::Title(line), line}) : hit.status();
    }
    ASSIGN_OR_RETURN(const bool is_title, IsTitle(line));
    return is_title ? Go({Query::Title(line), line}) : Go({Query::Text(line), "your text"});
  }

  std::vector<std::string> Complete(std::string_view typed) const {
    const absl::StatusOr<Searcher> searcher = index_.Latest();
    return searcher.ok() ? CompleteLine(*searcher, options_.search.scope, typed) : service::Texts();
  }

 private:
  struct Question {
    Query query;
    std::string subject;  // what the heading calls it
  };

  struct Step {
    Question question;
    SessionOptions options;
  };

  absl::StatusOr<bool> IsTitle(const std::string& line) const {
    ASSIGN_OR_RETURN(const Searcher searcher, index_.Latest());
    return searcher.HasTitle(line, options_.search.scope);
  }

  absl::Status ObeyCommand(const std::string& line) {
    const auto [name, value] = SplitCommand(line);
    if (name == ":id") return Go({Query::Id(value), value});
    if (name == ":title") return Go({Query::Title(value), value});
    if (name == ":text") return Go({Query::Text(value), "your text"});
    if (name == ":file") {
      ASSIGN_OR_RETURN(std::string text, ReadText(value, options_.input));
      return Go({Query::Text(std::move(text)), value});
    }
    if (name == ":show") return Show(value);
    if (name == ":unlike") return Dislike(value);
    if (name == ":more") return More(value);
    if (name == ":back") return Back();
    if (name == ":help") {
      PrintPromptHelp(console_);
      return absl::OkStatus();
    }
    for (const Option& option : service::kSearchOptions) {
      if (CommandOf(option) == name) return Set(option, value);
    }
    std::vector<std::string> names;
    for (const Option& option : PromptCommands()) names.push_back(CommandOf(option));
    return UsageError("unknown command %s.%s :help lists them.", name, DidYouMean(name, names));
  }

  absl::StatusOr<Hit> HitNumbered(std::string_view text) const {
    if (hits_.empty()) return UsageError("there are no hits yet. Type a title or a text.");
    const size_t offset = options_.search.offset;
    ASSIGN_OR_RETURN(const size_t number, service::ParseCount(Message("a hit's number"), text,
                                                              offset + 1, offset + hits_.size()));
    return hits_[number - offset - 1];
  }

  // A new query starts at its first hit.
  absl::Status Go(Question question) {
    SessionOptions options = options_;
    if (!trail_.empty()) {
      options.search.offset = 0;
      options.words.erase(service::kOffset.name);
    }
    return Take({std::move(question), std::move(options)});
  }

  // If it fails, all stays as it was.
  absl::Status Take(Step step) {
    SessionOptions before = std::exchange(options_, step.options);
    absl::Status status = Ask(step.question);
    status.ok() ? trail_.push_back(std::move(step)) : void(options_ = std::move(before));
    return status;
  }

  absl::Status Back() {
    if (trail_.size() < 2) return UsageError("there is no earlier query");
    // One that fails is dropped, so that it does not bar the way to those before it.
    Step earlier = std::move(trail_.end()[-2]);
    trail_.erase(trail_.end() - 2);
    RETURN_IF_ERROR(Take(std::move(earlier)));
    trail_.erase(trail_.end() - 2);
    return absl::OkStatus();
  }

  absl::Status More(const std::string& count) {
    if (trail_.empty()) return UsageError("there are no hits yet. Type a title or a text.");
    ASSIGN_OR_RETURN(const Searcher searcher, index_.Latest());
    SearchOptions search = asked_;
    search.offset += hits_.size();
    if (!count.empty()) {
      ASSIGN_OR_RETURN(search.k, service::ParseCount(Message(":more"), count, 1, SIZE_MAX));
    }
    ASSIGN_OR_RETURN(
        const std::vector<Hit> hits,
        SearchAndPrint(searcher, trail_.back().question.query, search, options_.json, console_));
    hits_.append_range(hits);
    return absl::OkStatus();
  }

  absl::Status Ask(const Question& question) {
    ASSIGN_OR_RETURN(const Searcher searcher, index_.Latest());
    SearchOptions search = options_.search;
    if (search.recent && !search.now) search.now = Now();  // so that :more goes on from here
    if (!options_.json) {
      console_.Append("Like ");
      console_.Append(question.subject, Style::kBold);
      console_.Line("  " + HowItAsks(searcher.settings().preset), Style::kDim);
    }
    auto hits = SearchAndPrint(searcher, question.query, search, options_.json, console_);
    if (!hits.ok()) {
      console_.buffer().clear();  // the heading
      return hits.status();
    }
    hits_ = *std::move(hits);
    asked_ = std::move(search);
    return absl::OkStatus();
  }

  // The scoring, and each option that decides which documents are hits.
  std::string HowItAsks(Preset preset) {
    service::Texts parts = {std::string(Name(options_.search.measure))};
    if (const auto weighting = service::WeightingName(options_.search, preset))
      parts.emplace_back(*weighting);
    for (const std::string& condition : scope_words_) parts.push_back("where " + condition);
    constexpr std::array kEvident = {service::kK, service::kMeasure, service::kWeighting,
                                     service::kFields, service::kExplain};
    for (const Option& option : service::kSearchOptions) {
      if (service::Find(kEvident, option.name) != nullptr) continue;
      for (const std::string& word : options_.words[option.name])
        parts.push_back(CommandOf(option).substr(1) + (option.is_switch() ? "" : " " + word));
    }
    return absl::StrJoin(parts, ", ");
  }

  absl::Status Dislike(const std::string& number) {
    if (number.empty()) return Change({{service::kUnlikeId, {}}, {service::kUnlikeTitle, {}}});
    if (!std::ranges::all_of(number, absl::ascii_isdigit))
      return Set(service::kUnlikeTitle, number);
    ASSIGN_OR_RETURN(const Hit hit, HitNumbered(number));
    return Set(service::kUnlikeId, hit.id);
  }

  // Without "on" or "off", a switch flips. Conditions and dislikes add up.
  absl::Status Set(const Option& option, const std::string& value) {
    service::Texts words = options_.words[option.name];
    if (option.is_switch()) {
      if (!value.empty() && value != "on" && value != "off")
        return UsageError("%s takes on, off or nothing", CommandOf(option));
      words.assign(value == "on" || (value.empty() && words.empty()) ? 1 : 0, "");
      return Change({{option, words}});
    }
    if (value.empty() || (option.kind != Kind::kConditions && option.kind != Kind::kDocuments))
      words.clear();
    if (!value.empty()) words.push_back(value);
    return Change({{option, words}});
  }

  // Repeats the last query under the new options. If that fails, they stay as they were.
  absl::Status Change(const std::vector<std::pair<Option, service::Texts>>& changes) {
    service::Options changed{.search = options_.search};
    SessionOptions other = options_;
    for (const auto& [option, words] : changes) {
      ASSIGN_OR_RETURN(service::OptionValue value, service::ParseValue(option, words));
      RETURN_IF_ERROR(service::Override(option, std::move(value), changed));
      other.words[option.name] = words;
    }
    const SearchOptions& search = other.search = changed.search;
    // Override may have dropped these.
    if (!search.min_score) other.words.erase(service::kMinScore.name);
    if (!search.max_distance) other.words.erase(service::kMaxDistance.name);
    if (!search.now) other.words.erase(service::kNow.name);

    RETURN_IF_ERROR(Try(search));
    if (!trail_.empty()) return Take({trail_.back().question, std::move(other)});
    options_ = std::move(other);
    return absl::OkStatus();
  }

  // Options are tried at once, so that a wrong one does not stay to fail every query.
  absl::Status Try(const SearchOptions& search) {
    ASSIGN_OR_RETURN(const Searcher searcher, index_.Latest());
    const auto ignore = [](size_t, const auto&) { return absl::OkStatus(); };
    RETURN_IF_ERROR(searcher.SearchEach({}, search, ignore));
    ASSIGN_OR_RETURN(service::Texts warnings, searcher.Warnings(search));
    for (const std::string& warning : warnings) {
      if (!std::ranges::contains(warned_, warning)) console_.Warn(warning);
    }
    warned_ = std::move(warnings);
    return absl::OkStatus();
  }

  absl::Status Show(std::string_view number) {
    ASSIGN_OR_RETURN(const Hit hit, HitNumbered(number));
    ASSIGN_OR_RETURN(const Searcher searcher, index_.Latest());
    ASSIGN_OR_RETURN(const Document document, searcher.Get(hit.id));
    PrintDocument(document, console_);
    return absl::OkStatus();
  }

  const Index& index_;
  SessionOptions options_;
  service::Texts scope_words_;
  Console& console_;
  std::vector<Step> trail_;  // those that were answered; the last is on show
  SearchOptions asked_;      // of that one
  std::vector<Hit> hits_;    // all that were shown of it
  service::Texts warned_;
};

}  // namespace

absl::Status RunPrompt(const Index& index, const SessionOptions& options, Console& console) {
  ASSIGN_OR_RETURN(const Searcher searcher, index.Latest());
  console.Note(Counted(searcher.stats().documents, "document") +
               ". Type a title or any text; :help lists the commands.");
  Prompt prompt(index, options, console);
  LineEditor editor([&](std::string_view typed) { return prompt.Complete(typed); }, console);
  while (const std::optional<std::string> typed = editor.Read()) {
    const std::string line = WithoutNicknames(*typed);
    if (SplitCommand(line).first == ":quit") break;
    if (line.empty()) continue;
    const absl::Status status = prompt.Obey(line);
    RETURN_IF_ERROR(console.Flush());
    if (!status.ok()) console.Error(Message(status).Spell(AsPromptCommand));
  }
  return absl::OkStatus();
}

}  // namespace docsim::cli
