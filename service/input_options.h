#ifndef DOCSIM_SERVICE_INPUT_OPTIONS_H_
#define DOCSIM_SERVICE_INPUT_OPTIONS_H_

#include <array>
#include <cstdint>
#include <string>

#include "docsim/input.h"
#include "docsim/record.h"
#include "service/option.h"
#include "service/setters.h"

// The rows of service/options.h that say how input is read.

namespace docsim::service {

// How files are read.

inline constexpr Option kFormat{
    .name = "format",
    .kind = Kind::kText,
    .placeholder = "NAME",
    .help = "The format of the input (default: by extension)",
    .set = [](OptionValue value,
              Options& to) { return PutParsed(value, ParseFormat, to.input.format); },
    .choices = NamesOfAll<Formats>};

inline constexpr Option kEncoding{.name = "encoding",
                                  .kind = Kind::kText,
                                  .placeholder = "NAME",
                                  .help = "The encoding of the input (default: UTF-8)",
                                  .set = [](OptionValue value, Options& to) {
                                    return Put<std::string>(value, to.input.encoding);
                                  }};

inline constexpr std::array kFileOptions = {kFormat, kEncoding};

// How records become documents.

inline constexpr Option kIdColumn{.name = "id",
                                  .kind = Kind::kText,
                                  .placeholder = "COLUMN",
                                  .help = "The column of ids (default: id)",
                                  .set = [](OptionValue value, Options& to) {
                                    return Put<std::string>(value, to.input.columns.id);
                                  }};

inline constexpr Option kTextColumn{
    .name = "text",
    .kind = Kind::kTexts,
    .placeholder = "COLUMN",
    .help =
        "A column of text (default: the first of text, body, content, overview, abstract, "
        "description)",
    .set = [](OptionValue value, Options& to) { return Put<Texts>(value, to.input.columns.text); }};

inline constexpr Option kTitleColumn{.name = "title",
                                     .kind = Kind::kText,
                                     .placeholder = "COLUMN",
                                     .help = "The column of titles (default: title)",
                                     .set = [](OptionValue value, Options& to) {
                                       return Put<std::string>(value, to.input.columns.title);
                                     }};

inline constexpr Option kLabelColumn{.name = "label",
                                     .kind = Kind::kText,
                                     .placeholder = "COLUMN",
                                     .help = "The column of labels (default: label)",
                                     .set = [](OptionValue value, Options& to) {
                                       return Put<std::string>(value, to.input.columns.label);
                                     }};

inline constexpr Option kSet{.name = "set",
                             .kind = Kind::kAssignments,
                             .placeholder = "KEY=VALUE",
                             .help = "Set a field, or the label, on every document",
                             .set = [](OptionValue value, Options& to) {
                               return Put<RecordMapper::Assignments>(value, to.input.set);
                             }};

inline constexpr Option kLimit{
    .name = "limit",
    .kind = Kind::kCount,
    .placeholder = "N",
    .help = "Read only the first N records",
    .set = [](OptionValue value, Options& to) { return Put<uint64_t>(value, to.input.limit); },
    .least = 0};

inline constexpr Option kHtmlColumn{
    .name = "html",
    .kind = Kind::kTexts,
    .placeholder = "COLUMN",
    .help = "A column that holds HTML, of which to keep the text",
    .set = [](OptionValue value, Options& to) { return Put<Texts>(value, to.input.columns.html); }};

inline constexpr Option kNoHeader{
    .name = "no_header",
    .help = "A table's first row is data, and its columns are column_1, column_2, ...",
    .set = [](OptionValue value, Options& to) { return Put<bool>(value, to.input.no_header); }};

inline constexpr Option kQuotes{
    .name = "quotes",
    .kind = Kind::kText,
    .placeholder = "NAME",
    .help = "How a table quotes its cells (default: as it shows)",
    .set = [](OptionValue value,
              Options& to) { return PutParsed(value, ParseQuotes, to.input.quotes); },
    .choices = NamesOfAll<QuoteStyles>};

inline constexpr Option kRecords{
    .name = "records",
    .kind = Kind::kText,
    .placeholder = "PATH",
    .help = "Where a JSON object has its records, such as data.items (default: looked for)",
    .set = [](OptionValue value, Options& to) {
      return Put<std::string>(value, to.input.records);
    }};

inline constexpr Option kInclude{
    .name = "include",
    .kind = Kind::kTexts,
    .placeholder = "PATTERN",
    .help = "In folders, read only such files, as in '*.md'",
    .set = [](OptionValue value, Options& to) { return Put<Texts>(value, to.input.include); }};

inline constexpr Option kExclude{
    .name = "exclude",
    .kind = Kind::kTexts,
    .placeholder = "PATTERN",
    .help = "In folders, leave out such files and folders",
    .set = [](OptionValue value, Options& to) { return Put<Texts>(value, to.input.exclude); }};

inline constexpr std::array kLayoutOptions = {kHtmlColumn, kNoHeader, kQuotes,
                                              kRecords,    kInclude,  kExclude};

inline constexpr std::array kRecordOptions = {
    kIdColumn, kTextColumn, kTitleColumn, kLabelColumn, kSet,     kFormat,  kEncoding,
    kLimit,    kHtmlColumn, kNoHeader,    kQuotes,      kRecords, kInclude, kExclude};

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_INPUT_OPTIONS_H_
