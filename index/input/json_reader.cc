#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "base/utf8.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/record.h"
#include "docsim/status_macros.h"
#include "index/input/decode.h"
#include "index/input/input_buffer.h"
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
        state_(format == Format::kJsonl ? State::kLines : State::kUndecided) {}

  absl::StatusOr<std::optional<Document>> Next() override {
    SkipSpace();
    if (state_ == State::kUndecided) state_ = HoldsLines() ? State::kLines : State::kOutsideArray;
    if (state_ != State::kLines) RETURN_IF_ERROR(SkipArraySyntax());
    if (input_.At(0) < 0) return std::nullopt;
    ASSIGN_OR_RETURN(const size_t size,
                     state_ == State::kLines ? input_.Find(0, "\r\n") : EndOfValue());
    RETURN_IF_ERROR(input_.status());
    const std::string_view record = input_.view().substr(0, size);
    input_.Consume(size);
    if (!record.starts_with('{') && IsUtf8(record)) {
      if (state_ == State::kLines && record.starts_with('[')) {
        return BadArgument("a line must be one JSON object. If the file is an array, pass ",
                           OptionName{"format", "json"}, ".");
      }
      return BadArgument(R"(a record must be a JSON object, such as {"id": "a", "text": "..."}.)");
    }
    const absl::StatusOr<std::span<const Member>> members = parser_.Parse(record);
    if (members.ok()) return mapper_.MapObject(*members);
    return IsUtf8(record) ? members.status() : WrongEncodingError(options_.encoding);
  }

 private:
  enum class State { kUndecided, kLines, kOutsideArray, kAfterBracket, kAfterItem, kAfterComma };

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

  // Moves to the next record, or to the end of the input.
  absl::Status SkipArraySyntax() {
    for (;; input_.Consume(1), SkipSpace()) {
      const int next = input_.At(0);
      const State before = state_;
      if (before == State::kOutsideArray) {
        if (next != '[') return absl::OkStatus();
        state_ = State::kAfterBracket;
      } else if (next < 0) {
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

  absl::StatusOr<size_t> EndOfValue() {
    const int first = input_.At(0);
    if (first != '{' && first != '[' && first != '"') return input_.Find(1, ",]{\r\n");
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
  JsonParser parser_;
};

}  // namespace

std::unique_ptr<RecordReader> NewJsonReader(InputBuffer& input, Format format,
                                            const InputOptions& options, RecordMapper& mapper) {
  return std::make_unique<JsonReader>(input, format, options, mapper);
}

}  // namespace docsim
