#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "docsim/json.h"
#include "index/filter/document_test.h"
#include "tests/support/history.h"

// Values and conditions are made from their meanings and only then spelled, so the naive evaluator
// shares no parser with the real one.

namespace docsim::testing {
namespace {

using Truth = std::optional<bool>;  // nullopt is unknown

struct Atom {
  enum Kind { kWord, kNumber, kFlag, kDay, kMonth, kYear } kind = kWord;
  int value = 0;  // quarters for a number; for a day, YYYYMMDD, and so on
  std::string spelling;
  bool is_json = false;
};

// By key. A key that is absent has no entry.
using Record = std::map<std::string, std::vector<Atom>>;

struct Trial {
  std::string text;
  std::function<Truth(const Record&)> judge;
};

Truth Any(Truth a, Truth b) {
  if (a == true || b == true) return true;
  return a && b ? Truth(false) : std::nullopt;
}

Truth Negated(Truth truth) { return truth ? Truth(!*truth) : std::nullopt; }

// -1, 0 or 1; nullopt if the value cannot be read as the bound's kind.
std::optional<int> Order(const Atom& value, const Atom& bound) {
  const auto order = [](const auto& a, const auto& b) { return (a > b) - (a < b); };
  if (bound.kind == Atom::kWord) return order(value.spelling, bound.spelling);
  if (value.kind == bound.kind) return order(value.value, bound.value);
  if (value.kind == Atom::kDay && bound.kind == Atom::kMonth)
    return order(value.value / 100, bound.value);
  if (value.kind == Atom::kDay && bound.kind == Atom::kYear)
    return order(value.value / 10000, bound.value);
  if (value.kind == Atom::kNumber && bound.kind == Atom::kYear)
    return order(value.value, 4 * bound.value);
  return std::nullopt;
}

class Generator {
 public:
  explicit Generator(History& history) : history_(history) {}

  // Each key has a usual kind, and now and then a value of any.
  Document NewDocument(const std::string& id, Record& record) {
    Document document{id, "word"};
    for (const auto& [key, usual] : kKeys) {
      if (Below(5) == 0) continue;
      const bool is_list = Below(4) == 0;
      std::vector<std::string> items;
      for (size_t count = is_list ? Below(4) : 1; count > 0; --count) {
        const Atom& atom =
            record[key].emplace_back(Make(Below(8) == 0 ? Atom::Kind(Below(4)) : usual));
        atom.is_json ? void(items.push_back(atom.spelling))
                     : AppendJsonString(atom.spelling, items.emplace_back());
      }
      record.try_emplace(key);
      const std::string json = is_list ? "[" + absl::StrJoin(items, ",") + "]" : items[0];
      const bool nested = std::string_view(key).starts_with("m.");
      document.fields.push_back({nested ? "m" : key, nested ? "{\"n\":" + json + "}" : json, true});
    }
    return document;
  }

  Trial NewTest(int depth) {
    const size_t form = depth == 0 ? 0 : Below(4);
    if (form == 0) return NewLeaf();
    const Trial a = NewTest(depth - 1);
    if (form == 1) {
      return {Pick({"not (", "NOT("}) + a.text + ")", [=](auto& r) { return Negated(a.judge(r)); }};
    }
    // `and` binds tighter, so only its parts need parentheses.
    const Trial b = NewTest(depth - 1);
    if (form == 2) {
      return {a.text + Pick({" or ", " OR "}) + b.text,
              [=](auto& r) { return Any(a.judge(r), b.judge(r)); }};
    }
    const auto wrap = [](const std::string& text) {
      const bool has_or = text.contains(" or ") || text.contains(" OR ");
      return has_or ? "(" + text + ")" : text;
    };
    return {wrap(a.text) + Pick({" and ", " And "}) + wrap(b.text),
            [=](auto& r) { return Negated(Any(Negated(a.judge(r)), Negated(b.judge(r)))); }};
  }

 private:
  static constexpr std::pair<const char*, Atom::Kind> kKeys[] = {{"word", Atom::kWord},
                                                                 {"unit price", Atom::kNumber},
                                                                 {"m.n", Atom::kNumber},
                                                                 {"flag", Atom::kFlag},
                                                                 {"day", Atom::kDay}};

  size_t Below(size_t limit) { return history_.Below(limit); }
  std::string Pick(const std::vector<std::string>& all) { return all[Below(all.size())]; }

  Atom Make(Atom::Kind kind) {
    const int year = 2019 + static_cast<int>(Below(3));
    const int month = 1 + static_cast<int>(Below(2));
    const int day = 1 + static_cast<int>(Below(2));
    if (kind == Atom::kWord) return {kind, 0, Pick({"en", "fr", "EN", "Côte d'Azur", "a b"})};
    if (kind == Atom::kYear) return {kind, year, absl::StrCat(year)};
    if (kind == Atom::kMonth) return {kind, 100 * year + month, absl::StrCat(year, "-0", month)};
    if (kind == Atom::kNumber) {
      const int quarters = static_cast<int>(Below(9)) - 2;
      return {kind, quarters,
              Pick({absl::StrCat(quarters / 4.0), absl::StrFormat("%.3f", quarters / 4.0),
                    absl::StrCat(quarters * 25, "e-2")}),
              Below(2) == 0};
    }
    if (kind == Atom::kFlag) {
      const std::string spelling = Pick({"true", "True", "TRUE", "false", "False"});
      return {kind, spelling.size() == 4, spelling, spelling[0] > 'Z' && Below(2) == 0};
    }
    return {kind, 10000 * year + 100 * month + day,
            Pick({absl::StrFormat("%d-%02d-%02d", year, month, day),
                  absl::StrFormat("%d/%d/%d", year, month, day),
                  absl::StrFormat("%d %s %d", day, month == 1 ? "Jan" : "February", year)})};
  }

  // With how it is written in a condition.
  std::pair<Atom, std::string> NewBound(Atom::Kind usual, bool may_quote) {
    Atom bound = Make(usual == Atom::kDay ? Atom::Kind(Atom::kDay + Below(3)) : usual);
    if (!may_quote || Below(4) != 0) return {bound, bound.spelling};
    bound.kind = Atom::kWord;
    return {bound, "\"" + bound.spelling + "\""};
  }

  Trial NewLeaf() {
    const auto [name, usual] = kKeys[Below(std::size(kKeys))];
    const std::string key = name;
    std::vector<std::string> signs = {"=", "==", "!=", " in ", " exists"};
    if (usual == Atom::kNumber || usual == Atom::kDay)
      signs.insert(signs.end(), {"<", "<=", ">", ">="});
    const std::string sign = Pick(signs);
    if (sign == " exists") {
      return {key + sign, [=](const Record& r) { return r.contains(key) && !r.at(key).empty(); }};
    }
    const bool orders = sign[0] == '<' || sign[0] == '>';
    std::vector<Atom> bounds;
    std::vector<std::string> spelled;
    for (size_t count = sign == " in " ? 1 + Below(3) : 1; count > 0; --count) {
      std::tie(bounds.emplace_back(), spelled.emplace_back()) = NewBound(usual, !orders);
    }
    const auto judge = [=](const Record& record) -> Truth {
      if (!record.contains(key)) return orders || sign == "!=" ? std::nullopt : Truth(false);
      Truth any = false;
      for (const Atom& value : record.at(key)) {
        for (const Atom& bound : bounds) {
          const std::optional<int> order = Order(value, bound);
          const bool holds =
              order == 0 ? !orders || sign.size() == 2 : orders && (order < 0) == (sign[0] == '<');
          any = Any(any, order ? Truth(holds) : std::nullopt);
        }
      }
      return sign == "!=" ? Negated(any) : any;
    };
    const std::string list = absl::StrJoin(spelled, ", ");
    return {Pick({key, "'" + key + "'"}) + sign + (sign == " in " ? "(" + list + ")" : list),
            judge};
  }

  History& history_;
};

TEST(Conditions, EqualANaiveEvaluatorThroughAHistory) {
  History history(1, /*segment_size=*/70);
  Generator generator(history);
  std::map<std::string, Record> records;
  size_t selected = 0;
  for (int commit = 0; commit < 6; ++commit) {
    std::vector<Document> added;
    for (int i = 0; i < 90; ++i) {
      const std::string id = absl::StrCat(history.Below(300));
      added.push_back(generator.NewDocument(id, records[id] = {}));
    }
    history.Commit(added);
    history.Remove(20);
    const Searcher searcher = history.searcher();
    for (int i = 0; i < 300; ++i) {
      const auto test = generator.NewTest(i % 4);
      std::vector<std::string> expected;
      for (const auto& [id, document] : history.documents()) {
        if (test.judge(records[id]) == true) expected.push_back(id);
      }
      std::vector<std::string> actual =
          Must(searcher.Select(std::array{Must(ParseCondition(test.text))}));
      std::ranges::sort(actual);
      ASSERT_EQ(actual, expected) << test.text;
      const std::array where = {Must(ParseCondition(test.text))};
      DocumentTest one_by_one = Must(DocumentTest::Of(where, absl::ToUnixMicros(absl::Now())));
      FieldPaths paths;
      for (const std::string& id : {history.AnyId(), history.AnyId(), history.AnyId(),
                                    expected.empty() ? history.AnyId() : expected[0]}) {
        ASSERT_EQ(one_by_one.IsMetBy(Must(searcher.Get(id)), paths),
                  test.judge(records[id]) == true)
            << test.text;
      }
      selected += !actual.empty() && actual.size() < history.documents().size();
    }
  }
  EXPECT_GT(selected, 1500);
}

}  // namespace
}  // namespace docsim::testing
