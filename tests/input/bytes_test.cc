#include <lzma.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include <memory>

#include "tests/input/fixture.h"

namespace docsim {
namespace {

using Bytes = InputTest;
using namespace std::string_literals;

std::string Gzip(std::string text) {
  std::string packed(text.size() + 1000, 0);
  z_stream stream = {.next_in = reinterpret_cast<Bytef*>(text.data()),
                     .avail_in = static_cast<uInt>(text.size()),
                     .next_out = reinterpret_cast<Bytef*>(packed.data()),
                     .avail_out = static_cast<uInt>(packed.size())};
  deflateInit2(&stream, 6, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return packed.substr(0, stream.total_out);
}

std::string Xz(const std::string& text) {
  std::string packed(text.size() + 1000, 0);
  size_t size = 0;
  EXPECT_EQ(lzma_easy_buffer_encode(
                0, LZMA_CHECK_CRC64, nullptr, reinterpret_cast<const uint8_t*>(text.data()),
                text.size(), reinterpret_cast<uint8_t*>(packed.data()), &size, packed.size()),
            LZMA_OK);
  return packed.substr(0, size);
}

std::string Zstd(const std::string& text) {
  const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> zstd(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(text.size() + 1000, 0);
  return packed.substr(
      0, ZSTD_compress2(zstd.get(), packed.data(), packed.size(), text.data(), text.size()));
}

std::vector<std::pair<std::string, std::string>> Packed(const std::string& text) {
  return {{"a.csv.GZ", Gzip(text)}, {"a.csv.xz", Xz(text)}, {"a.csv.zst", Zstd(text)}};
}

std::string Repeated(const std::string& bytes, size_t times) {
  std::string repeated;
  while (times-- > 0) repeated += bytes;
  return repeated;
}

TEST_F(Bytes, UnpacksJoinedStreams) {
  const std::string text(300'000, 'x');
  const auto rows = Packed("a," + text + "\n");
  const auto headers = Packed("id,text\n");
  for (size_t i = 0; i < rows.size(); ++i) {
    EXPECT_EQ(Clean(rows[i].first, headers[i].second + rows[i].second), (Documents{{"a", text}}));
  }
}

TEST_F(Bytes, RefusesCutOrDamagedArchives) {
  for (const auto& [name, packed] : Packed("id,text\na,one two three\nb,four five six\n")) {
    const Documents clean = Clean(name, packed);
    for (size_t at = 0; at < packed.size(); ++at) {
      EXPECT_THAT(Read(name, packed.substr(0, at)).failure, HasSubstr("FAILED_PRECONDITION"));
      std::string flipped = packed;
      flipped[at] ^= static_cast<char>(1 << at % 8);
      const Outcome outcome = Read(name, flipped);
      // Some bits, such as those of gzip's time stamp, mean nothing.
      EXPECT_TRUE(!outcome.failure.empty() || outcome.documents == clean) << name << " " << at;
    }
  }
}

TEST_F(Bytes, RefusesEndlessExpansion) {
  const std::string letters = Repeated(Zstd(std::string(1 << 20, 'x')), 10'000);
  EXPECT_THAT(Read("a.jsonl.zst", letters).failure, HasSubstr("limit of 256 MiB"));
  EXPECT_THAT(Read("a.txt.zst", letters).bad, ElementsAre(HasSubstr("limit of 256 MiB")));
  const std::string record = R"({"id":"a","text":")" + std::string(1 << 20, 'x') + "\"}\n";
  Write("b.jsonl.zst", Repeated(Zstd(record), 10'000));
  DocumentReader reader = DocumentReader::Open({"b.jsonl.zst"}).value();
  absl::Status status;
  for (int i = 0; i < 1000 && status.ok(); ++i) status = reader.Next().status();
  EXPECT_THAT(status.ToString(), HasSubstr("expands more than 200 times"));
}

TEST_F(Bytes, DecodesByTheNamesPeopleUse) {
  const char* const cases[][3] = {{"cp949", "\x8c\x63", "똠"},
                                  {"EUC-KR", "\x8c\x63", "똠"},
                                  {"ms949", "\xc7\xd1", "한"},
                                  {"latin-1", "\xe9", "é"},
                                  {"cp1252", "\x80\x92", "€’"},
                                  {"mac-roman", "\x8e", "é"},
                                  {"shift_jis", "\x93\xfa\\", "日\\"},
                                  {"cp932", "\x87\x40", "①"},
                                  {"gb2312", "\xd6\xd0", "中"},
                                  {"big5", "\xa4\xa4", "中"},
                                  {"cp1251", "\xff", "я"},
                                  {"utf-16", "\x5c\xd5", "한"},
                                  {"utf-8-sig", "é", "é"},
                                  {"cp949", "\ufeff한", "한"}};
  for (const auto& [encoding, bytes, text] : cases) {
    EXPECT_THAT(Read("a.txt", bytes, {.encoding = encoding}).texts(), ElementsAre(text))
        << encoding;
  }
  EXPECT_THAT(Read("a.txt", "x" + Repeated("\x8c\x63", 50'000), {.encoding = "cp949"}).texts(),
              ElementsAre("x" + Repeated("똠", 50'000)));
  EXPECT_THAT(Read("a.txt", "", {.encoding = "ansi"}).failure, HasSubstr("unknown encoding"));
}

TEST_F(Bytes, NeverGuessesAnEncoding) {
  EXPECT_THAT(Read("a.txt", "fine\r\n\x8c\x63").bad,
              ElementsAre(AllOf(HasSubstr("a.txt:2"), HasSubstr("--encoding"))));
  EXPECT_THAT(Read("a.txt", "fine\n\n\x8c", {.encoding = "cp949"}).bad,
              ElementsAre(HasSubstr("a.txt:3: the text is not cp949")));
  EXPECT_THAT(Read("a.csv", "\xc7\xd1,text\n").failure, HasSubstr("--encoding"));
  EXPECT_THAT(Read("a.txt", "a\0b\0c\0"s).failure, HasSubstr("--encoding utf-16"));
}

TEST_F(Bytes, ReturnsEachRecordOfAPipeAtOnce) {
  const std::pair<Format, std::string> cases[] = {{Format::kJsonl, "{\"text\":\"x\"}\n"},
                                                  {Format::kJsonl, Gzip("{\"text\":\"x\"}\n")},
                                                  {Format::kJson, "{\"text\":\"x\"}\n"},
                                                  {Format::kJson, "[{\"text\":\"x\"}"},
                                                  {Format::kCsv, "text\nx\n"},
                                                  {Format::kCsv, "id,text\r1,\"x\"\r"}};
  for (const auto& [format, bytes] : cases) {
    int ends[2];
    ASSERT_EQ(pipe(ends), 0);
    ASSERT_EQ(write(ends[1], bytes.data(), bytes.size()), bytes.size());
    DocumentReader reader =
        DocumentReader::Open({"/dev/fd/" + std::to_string(ends[0])}, {.format = format}).value();
    EXPECT_EQ(reader.Next().value().value().text, "x");  // would wait forever for more
    close(ends[0]);
    close(ends[1]);
  }
}

}  // namespace
}  // namespace docsim
