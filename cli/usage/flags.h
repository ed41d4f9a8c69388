#ifndef DOCSIM_CLI_USAGE_FLAGS_H_
#define DOCSIM_CLI_USAGE_FLAGS_H_

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/usage/arguments.h"
#include "docsim/input.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"

// The flags that several commands share, and the library's options that they stand for.

namespace docsim::cli {

inline constexpr Flag kK{"-k", "N", "How many neighbours (default: 10)"};
inline constexpr Flag kMeasure{"--measure", "NAME", "How to compare (default: cosine)",
                               "cosine jaccard euclidean"};
inline constexpr Flag kWeighting{"--weighting", "NAME", "How to weigh terms (default: by preset)",
                                 "log-tfidf tfidf count binary"};
inline constexpr Flag kMinScore{"--min-score", "SCORE", "Only hits that score at least this"};
inline constexpr Flag kMaxDistance{"--max-distance", "D", "Only Euclidean hits at most this far"};
inline constexpr Flag kWhere{
    "--where", "CONDITION",
    "Only documents that meet this, such as \"lang=en and (year>=2020 or tags in (a, b))\"", "",
    true};
inline constexpr Flag kFields{"--fields", "A,B", "Return these stored fields with each hit", "",
                              true};
inline constexpr Flag kExplain{"--explain", "", "Show the shared terms behind each hit"};

// In the order in which they are applied: a new measure drops the limit that does not suit it.
inline constexpr Flag kSearchFlags[] = {kMeasure,     kK,     kWeighting, kMinScore,
                                        kMaxDistance, kWhere, kFields,    kExplain};

// Sets what one of kSearchFlags stands for. Without values, it goes back to its default.
absl::Status SetSearchOption(const Flag& flag, std::span<const std::string> values,
                             SearchOptions& options);
absl::StatusOr<SearchOptions> ReadSearchOptions(const Arguments& arguments);

inline constexpr Flag kPreset{"--preset", "NAME", "How text becomes terms (default: standard)",
                              "standard sklearn bow"};
inline constexpr Flag kStopWords{"--stop-words", "FILE", "Words to leave out (default: by preset)",
                                 "english none"};
inline constexpr Flag kStem{"--stem", "LANGUAGE", "Reduce words to their stems, as in english"};
inline constexpr Flag kNgrams{"--ngrams", "N", "Also count runs of up to N words"};

absl::StatusOr<SettingsRequest> ReadSettings(const Arguments& arguments);

inline constexpr Flag kFormat{"--format", "NAME", "The format of the input (default: by extension)",
                              "csv tsv jsonl json text html"};
inline constexpr Flag kEncoding{"--encoding", "NAME", "The encoding of the input (default: UTF-8)"};
inline constexpr Flag kIdColumn{"--id", "COLUMN", "The column of ids (default: id)"};
inline constexpr Flag kTextColumn{
    "--text", "COLUMN",
    "A column of text (default: the first of text, body, content, overview, abstract, description)",
    "", true};
inline constexpr Flag kTitleColumn{"--title", "COLUMN", "The column of titles (default: title)"};
inline constexpr Flag kLabelColumn{"--label", "COLUMN", "The column of labels (default: label)"};
inline constexpr Flag kSet{"--set", "KEY=VALUE", "Set a field, or the label, on every document", "",
                           true};
inline constexpr Flag kLimit{"--limit", "N", "Read only the first N records"};

// For one file that is read whole: only its format and encoding.
absl::StatusOr<InputOptions> ReadFileOptions(const Arguments& arguments);
// For the operands after the index, which are read as records.
absl::StatusOr<InputOptions> ReadRecordOptions(const Arguments& arguments);
absl::StatusOr<DocumentReader> OpenRecords(const Arguments& arguments, InputOptions options);

inline constexpr Flag kId{"--id", "ID", "Find documents like the stored one with this id", "",
                          true};
inline constexpr Flag kTitle{"--title", "TITLE", "The same, by title in any letter case", "", true};
inline constexpr Flag kText{"--text", "TEXT", "The text"};
inline constexpr Flag kFile{"--file", "FILE", "Take the text from a file; - is standard input"};

// The text of --text or --file, if one is given.
absl::StatusOr<std::optional<std::string>> ReadGivenText(const Arguments& arguments);

inline constexpr Flag kWait{"--wait", "SECONDS",
                            "How long to wait for a writer (default: 60; a stream waits on)"};

// Leaves `wait` as it is if the flag is not given.
absl::Status ReadWait(const Arguments& arguments, std::chrono::duration<double>& wait);

inline constexpr Flag kCsv{"--csv", "", "Print CSV"};

// The latest commit of `index`, by default the first operand.
absl::StatusOr<Searcher> OpenSearcher(const Arguments& arguments,
                                      const std::optional<std::string>& index = std::nullopt);

// Prints Searcher::Warnings. An error in the conditions is left for their use to report.
void WarnOf(const Searcher& searcher, std::span<const Condition> where, Console& console);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_USAGE_FLAGS_H_
