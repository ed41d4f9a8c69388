#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "base/quote.h"
#include "base/utf8.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/record.h"
#include "docsim/status_macros.h"
#include "index/input/decode.h"
#include "index/input/input_buffer.h"
#include "index/input/json_layout.h"
#include "index/input/json_parser.h"
#include "index/input/record_reader.h"

namespace docsim {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

// Finds where each record starts and ends, and leaves the rest to JsonParser.
class JsonReader : public RecordReader {
 public:
  JsonReader(InputBuffer& input, Format format, const InputOptions& options, RecordMapper& mapper)
      : input_(input),
        options_(options),
        mapper_(mapper),
        state_(format == Format::kJsonl && !options.records ? State::kLines : State::kUndecided),
        path_(options.records.value_or(kRecordsItself)) {}

  absl::StatusOr<std::optional<Document>> Next() override {
    while (spread_.empty()) {
      SkipSpace();
      if (state_ == State::kUndecided) RETURN_IF_ERROR(Decide());
      if (state_ != State::kLines) RETURN_IF_ERROR(SkipSyntax());
      if (input_.At(0) < 0) return std::nullopt;
      ASSIGN_OR_RETURN(const size_t size,
                       state_ == State::kLines ? input_.Find(0, "\r\n") : EndOfValue());
      RETURN_IF_ERROR(input_.status());
      const std::string_view record = input_.view().substr(0, size);
      input_.Consume(size);
      const bool is_whole_value = state_ == State::kOutsideArray;
      if (!is_whole_value || !record.starts_with('{') || path_ == kRecordsItself ||
          (path_ != kRecordsSpread && !IsSpread(record, options_.columns))) {
        return MapRecord(record);
      }
      ASSIGN_OR_RETURN(spread_, SpreadRecords(record, options_.columns));
      std::ranges::reverse(spread_);
    }
    std::string record = std::move(spread_.back());
    spread_.pop_back();
    const size_t size = record.size();
    return MapRecord(std::string_view(record.append(InputBuffer::kPadding, ' ')).substr(0, size));
  }

  bool IsLoneGuess() const override { return is_guess_ && records_ == 1 && !mapper_.used().id; }

  std::optional<std::string> FoundRecords() const override {
    return path_ == kRecordsItself || options_.records ? std::nullopt : std::optional(path_);
  }

 private:
  enum class State { kUndecided, kLines, kOutsideArray, kAfterBracket, kAfterItem, kAfterComma };

  absl::StatusOr<std::optional<Document>> MapRecord(std::string_view record) {
    ++records_;
    if (!record.starts_with('{') && IsUtf8(record)) {
      if (state_ == State::kLines && record.starts_with('[')) {
        return BadArgument("a line must be one JSON object. If the file is an array, pass ",
                           OptionName{"format", "json"}, ".");
      }
      return BadArgument(R"(a record must be a JSON object, such as {"id": "a", "text": "..."}.)");
    }
    const absl::StatusOr<std::span<const Member>> members = parser_.Parse(record);
    if (!members.ok())
      return IsUtf8(record) ? members.status() : WrongEncodingError(options_.encoding);
    absl::StatusOr<std::optional<Document>> document = mapper_.MapObject(*members);
    parser_.Shrink();
    return document;
  }

  // A file that is one object may hold its records within.
  absl::Status Decide() {
    state_ = path_ != kRecordsItself || !HoldsLines() ? State::kOutsideArray : State::kLines;
    if (options_.records || input_.At(0) != '{') return absl::OkStatus();
    const absl::StatusOr<size_t> size =
        state_ == State::kLines ? input_.Find(0, "\r\n") : EndOfValue();
    if (absl::IsOutOfRange(input_.status())) {
      return MakeError(absl::StatusCode::kFailedPrecondition,
                       "this object is too large to look into. Say where its records are with ",
                       OptionName{"records"}, ".");
    }
    if (!size.ok() || options_.stream_folder) return absl::OkStatus();
    absl::StatusOr<std::string> path =
        FindRecords(input_.view().substr(0, *size), options_.columns);
    is_guess_ = path.value_or("") == kRecordsItself;
    // An ordinary record on a pipe must not wait for what follows it.
    if (is_guess_ || input_.At(input_.FindNot(*size, kSpace)) >= 0) return absl::OkStatus();
    ASSIGN_OR_RETURN(path_, std::move(path));
    state_ = State::kOutsideArray;
    return absl::OkStatus();
  }

  // Files that were joined with `cat` have a byte-order mark at each joint.
  void SkipSpace() {
    for (input_.ConsumeWhile(kSpace); input_.HasAt(0, kByteOrderMark);
         input_.ConsumeWhile(kSpace)) {
      input_.Consume(kByteOrderMark.size());
    }
    line_ = input_.line();
  }

  // Whether a .json file is JSON Lines: its first line is a whole object, or its second starts one.
  bool HoldsLines() {
    if (input_.At(0) != '{') return false;
    const size_t end = input_.Find(0, "\r\n");
    const std::string_view first = input_.view().substr(0, end);
    const char last = first[first.find_last_not_of(kSpace)];
    if (last == '}' && parser_.Parse(first).ok()) return true;
    return last != '[' && last != ',' && last != ':' &&
           input_.At(input_.FindNot(end, "\r\n")) == '{';
  }

  // Takes `expected`, and the space after it.
  absl::Status Expect(char expected) {
    if (input_.At(0) != expected)
      return Broken(input_.At(0) < 0 ? "the file ends before the object's closing brace"
                                     : "a comma, colon or brace is missing or out of place");
    input_.Consume(1);
    SkipSpace();
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> TakeKey() {
    ASSIGN_OR_RETURN(const size_t size, EndOfValue());
    const std::vector<Field> key =
        parser_.Children(std::string("[").append(input_.view().substr(0, size)) += ']');
    if (key.size() != 1 || key[0].is_json) return Broken("a key is missing");
    input_.Consume(size);
    SkipSpace();
    RETURN_IF_ERROR(Expect(':'));
    return key[0].value;
  }

  absl::Status SkipValue() {
    ASSIGN_OR_RETURN(const size_t size, EndOfValue(",]}\r\n"));
    input_.Consume(size);
    SkipSpace();
    return absl::OkStatus();
  }

  // From the start of an object to the value at `path_`. Nothing large is held on the way.
  absl::Status Descend() {
    std::vector<std::string> keys;
    for (std::string_view rest = path_; input_.At(0) == (keys.empty() ? '{' : ',');) {
      input_.Consume(1);
      SkipSpace();
      if (input_.At(0) == '}') break;
      ASSIGN_OR_RETURN(keys.emplace_back(), TakeKey());
      const std::string& key = keys.back();
      if (rest == key || (rest.starts_with(key + ".") && input_.At(0) == '{')) {
        ++open_objects_;
        if (rest == key) return absl::OkStatus();
        rest.remove_prefix(key.size() + 1);
        keys.clear();
      } else {
        RETURN_IF_ERROR(SkipValue());
      }
    }
    return MakeError(absl::StatusCode::kFailedPrecondition, "nothing is at ", Quoted(path_),
                     keys.empty() ? "" : ", where the keys are ", QuotedList(keys), ". Check ",
                     OptionName{"records"}, ".");
  }

  // To the end of the objects that Descend entered.
  absl::Status Ascend() {
    for (; open_objects_ > 0; --open_objects_) {
      while (input_.At(0) == ',') {
        RETURN_IF_ERROR(Expect(','));
        RETURN_IF_ERROR(TakeKey().status());
        RETURN_IF_ERROR(SkipValue());
      }
      RETURN_IF_ERROR(Expect('}'));
    }
    return absl::OkStatus();
  }

  // Moves to the next record, or to the end of the input.
  absl::Status SkipSyntax() {
    for (;; input_.Consume(1), SkipSpace()) {
      const State before = state_;
      if (before == State::kOutsideArray) {
        RETURN_IF_ERROR(Ascend());
        const bool has_path =
            path_ != kRecordsItself && path_ != kRecordsSpread && input_.At(0) >= 0;
        if (has_path) RETURN_IF_ERROR(Descend());
        state_ = input_.At(0) == '[' ? State::kAfterBracket : State::kOutsideArray;
        if (state_ != State::kAfterBracket) return absl::OkStatus();
        continue;
      }
      const int next = input_.At(0);
      if (next < 0) {
        return Broken("the file ends before the array's closing bracket");
      } else if (next == ']') {
        state_ = State::kOutsideArray;
        if (before != State::kAfterComma) continue;
        input_.Consume(1);
        return absl::InvalidArgumentError("broken JSON: a comma ends the array. Remove it.");
      } else if (before != State::kAfterItem) {
        state_ = State::kAfterItem;
        return absl::OkStatus();
      } else {
        state_ = State::kAfterComma;
        if (next != ',') return absl::InvalidArgumentError("broken JSON: a comma is missing here.");
      }
    }
  }

  absl::StatusOr<size_t> EndOfValue(const char* ends_of_scalar = ",]{\r\n") {
    const int first = input_.At(0);
    if (first != '{' && first != '[' && first != '"') return input_.Find(1, ends_of_scalar);
    size_t depth = 0;
    size_t at = 0;
    do {
      at = input_.Find(at, "\"{}[]");
      const int byte = input_.At(at++);
      if (byte < 0) return Broken("a bracket of this record is never closed");
      if (byte != '"') {
        depth += byte == '{' || byte == '[' ? 1 : -1;
        continue;
      }
      while (input_.At(at = input_.Find(at, "\"\\")) == '\\') at += 2;
      if (input_.At(at++) < 0) return Broken("a quote or bracket of this record is never closed");
    } while (depth > 0);
    return at;
  }

  // There is no telling where a next record would start.
  static absl::Status Broken(const char* fault) {
    return absl::FailedPreconditionError(
        absl::StrCat("broken JSON: ", fault, ". Correct it, or copy the file again."));
  }

  InputBuffer& input_;
  const InputOptions& options_;
  RecordMapper& mapper_;
  State state_;
  std::string path_;  // as InputOptions::records
  size_t open_objects_ = 0;
  bool is_guess_ = false;  // that the first object is itself a record
  uint64_t records_ = 0;
  std::vector<std::string> spread_;  // records in waiting, the next one last
  JsonParser parser_;
};

}  // namespace

std::unique_ptr<RecordReader> NewJsonReader(InputBuffer& input, Format format,
                                            const InputOptions& options, RecordMapper& mapper) {
  return std::make_unique<JsonReader>(input, format, options, mapper);
}

}  // namespace docsim
