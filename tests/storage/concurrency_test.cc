#include <gmock/gmock.h>
#include <unistd.h>

#include <atomic>
#include <future>

#include "absl/strings/str_cat.h"
#include "docsim/maintenance.h"
#include "tests/support/scratch.h"

namespace docsim::testing {
namespace {

using std::chrono::milliseconds;

// Every commit adds a pair, so an odd count would be half a commit.
void AddPair(const std::filesystem::path& index, int number) {
  Add(index, {{absl::StrCat(number, "a"), absl::StrCat("all w", number, " pair")},
              {absl::StrCat(number, "b"), absl::StrCat("pair w", number)}});
}

TEST(Concurrency, ReadersAndBackupsBesideWritersSeeWholeFreshCommits) {
  const Scratch scratch;
  const auto path = scratch / "index";
  AddPair(path, -1);
  const Index shared = Must(Index::Open(path));
  std::atomic<size_t> acknowledged = 1;
  std::atomic<int> writers = 2;
  const auto write = [&](int first) {
    const std::shared_ptr<void> done(nullptr, [&](void*) { --writers; });
    for (int i = first; i < first + 70; ++i) {
      AddPair(path, i);
      ++acknowledged;
    }
  };
  const auto watch = [&](const std::function<size_t()>& count) {
    do {
      const size_t at_least = 2 * acknowledged;
      const size_t seen = count();
      EXPECT_GE(seen, at_least);
      EXPECT_EQ(seen % 2, 0);
    } while (writers > 0);
  };
  const auto hits = [](const Searcher& searcher) {
    return Must(searcher.Search(Query::Text("pair"), {.k = 1000})).size();
  };
  std::array tasks = {
      std::async(std::launch::async, write, 0),
      std::async(std::launch::async, write, 100),
      std::async(std::launch::async, watch, [&] { return hits(Must(shared.Latest())); }),
      std::async(std::launch::async, watch, [&] { return hits(Must(shared.Latest())); }),
      std::async(std::launch::async, watch, [&] { return hits(Latest(path)); }),
      std::async(std::launch::async, watch,
                 [&] { return Must(Backup(path, scratch / "backups", {.keep = 2})).documents; })};
  for (auto& task : tasks) task.get();
  EXPECT_EQ(Latest(path).stats().documents, 282);
  Must(Restore(scratch / "backups", scratch / "restored"));
  Must(Check(scratch / "restored"));
}

TEST(Concurrency, ReadersBesideRestoresSeeOneIndexOrTheOther) {
  const Scratch scratch;
  const auto path = scratch / "index";
  for (const int number : {1, 2}) {
    AddPair(path, number);
    Must(Backup(path, scratch / "backups"));
  }
  auto restores = std::async(std::launch::async, [&] {
    for (uint32_t i = 0; i < 40; ++i) Must(Restore(scratch / "backups", path, {1 + i % 2, true}));
  });
  do {
    const Searcher searcher = Latest(path);
    EXPECT_EQ(Must(searcher.Search(Query::Text("pair"))).size(), searcher.stats().documents);
  } while (restores.wait_for(milliseconds(0)) != std::future_status::ready);
  restores.get();
}

TEST(Concurrency, ASecondWriterWaitsAndThenNamesTheHolder) {
  const Scratch scratch;
  Writer first = Must(Writer::Open(scratch.path(), {.create = true}));
  const absl::Status busy =
      Writer::Open(scratch.path(), {.create = true, .wait = milliseconds(20)}).status();
  EXPECT_TRUE(absl::IsUnavailable(busy));
  EXPECT_THAT(busy.ToString(), ::testing::HasSubstr(absl::StrCat("process ", getpid())));
  auto second = std::async(std::launch::async, [&] { AddPair(scratch.path(), 1); });
  Must(first.Add({"x", "first"}));
  Must(first.Commit());
  second.get();
  EXPECT_EQ(Latest(scratch.path()).stats().documents, 3);
}

TEST(Concurrency, AReaderWritesNothingAndWorksAfterAMove) {
  const Scratch scratch;
  AddPair(scratch / "index", 1);
  std::filesystem::rename(scratch / "index", scratch / "moved");
  const auto picture = [&] {
    std::map<std::filesystem::path, std::filesystem::file_time_type> times;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch.path())) {
      times[entry.path()] = entry.last_write_time();
    }
    return times;
  };
  const auto before = picture();
  EXPECT_THAT(Ids(Must(Latest(scratch / "moved").Search(Query::Id("1a")))),
              ::testing::ElementsAre("1b"));
  Must(Check(scratch / "moved"));
  EXPECT_TRUE(picture() == before);
}

}  // namespace
}  // namespace docsim::testing
