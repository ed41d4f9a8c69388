#include "index/input/decode.h"

#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include <array>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "base/quote.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"

namespace docsim {
namespace {

using namespace std::string_view_literals;

constexpr std::pair<std::string_view, const char*> kByteOrderMarks[] = {
    {"\xef\xbb\xbf", ""},     {"\xff\xfe\0\0"sv, "UTF-32LE"}, {"\0\0\xfe\xff"sv, "UTF-32BE"},
    {"\xff\xfe", "UTF-16LE"}, {"\xfe\xff", "UTF-16BE"},
};

// Where ICU lacks a name, or takes it for IBM's code page while people mean Microsoft's.
constexpr std::pair<const char*, const char*> kAliases[] = {
    {"utf-8-sig", "UTF-8"},
    {"utf-8-bom", "UTF-8"},
    {"utf-16", "UTF-16LE"},
    {"utf-32", "UTF-32LE"},
    {"cp949", "windows-949"},
    {"uhc", "windows-949"},
    {"euc-kr", "windows-949"},
    {"cp950", "windows-950"},
    {"cp874", "windows-874"},
    {"gb2312", "GBK"},
    // As in browsers. Text that is said to be in these has Windows' quotes where they have nothing.
    {"latin1", "windows-1252"},
    {"l1", "windows-1252"},
    {"iso-8859-1", "windows-1252"},
    {"latin5", "windows-1254"},
    {"iso-8859-9", "windows-1254"},
    {"tis-620", "windows-874"},
    {"iso-8859-11", "windows-874"},
};

// Null for UTF-8, which needs no converter.
absl::StatusOr<icu::LocalUConverterPointer> OpenConverter(const std::string& name) {
  const char* icu_name = name.empty() ? "UTF-8" : name.c_str();
  for (const auto& [alias, meaning] : kAliases) {
    if (ucnv_compareNames(name.c_str(), alias) == 0) icu_name = meaning;
  }
  if (ucnv_compareNames(icu_name, "UTF-8") == 0) return icu::LocalUConverterPointer();
  UErrorCode error = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(icu_name, &error));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &error);
  if (U_SUCCESS(error)) return converter;
  if (error == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();
  return absl::InvalidArgumentError(
      absl::StrCat("unknown encoding ", Quoted(name),
                   ". Use a name such as utf-8, utf-16, cp949, cp1252, latin1, shift_jis or gbk."));
}

class Decoder : public Source {
 public:
  Decoder(InputBuffer encoded, icu::LocalUConverterPointer converter)
      : encoded_(std::move(encoded)), converter_(std::move(converter)) {}

  absl::StatusOr<size_t> Read(char* out, size_t size) override {
    int32_t written = 0;
    for (bool last = false; written == 0 && !last;) {
      last = encoded_.At(0) < 0;
      RETURN_IF_ERROR(encoded_.status());
      // Few enough bytes that neither `units` nor `out` can fill up.
      const std::string_view in = encoded_.view().substr(0, 1024);
      std::array<UChar, 4096> units;
      const char* from = in.data();
      UChar* to = units.data();
      UErrorCode decoding = U_ZERO_ERROR;
      ucnv_toUnicode(converter_.getAlias(), &to, units.data() + units.size(), &from,
                     from + in.size(), nullptr, static_cast<UBool>(last), &decoding);
      encoded_.Drop(from - in.data());
      UErrorCode encoding = U_ZERO_ERROR;
      u_strToUTF8(out, static_cast<int32_t>(size), &written, units.data(),
                  static_cast<int32_t>(to - units.data()), &encoding);
      if (U_FAILURE(encoding)) written = 0;
      if (U_FAILURE(decoding) || U_FAILURE(encoding)) out[written++] = '\xff';
    }
    return written;
  }

 private:
  InputBuffer encoded_;
  icu::LocalUConverterPointer converter_;
};

}  // namespace

absl::Status CheckEncoding(const std::string& name) { return OpenConverter(name).status(); }

absl::StatusOr<InputBuffer> Decode(InputBuffer input, const std::string& encoding) {
  std::string name = encoding;
  for (const auto& [mark, meaning] : kByteOrderMarks) {
    if (!input.HasAt(0, mark)) continue;
    input.Drop(mark.size());
    name = meaning;
    break;
  }
  ASSIGN_OR_RETURN(icu::LocalUConverterPointer converter, OpenConverter(name));
  if (converter.isNull()) return input;
  return InputBuffer(std::make_unique<Decoder>(std::move(input), std::move(converter)));
}

absl::Status WrongEncodingError(const std::string& encoding) {
  return BadArgument("the text is not ", encoding.empty() ? "UTF-8" : Printable(encoding),
                     ". Name its encoding with ", OptionName{"encoding"},
                     ", such as cp949 (Korean) or cp1252 (Western).");
}

}  // namespace docsim
