#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/input/fixture.h"

namespace docsim {
namespace {

class Markdown : public InputTest {
 protected:
  static std::string TextOf(const std::string& page) { return Clean("a.md", page).at(0).text; }

  static std::string FaultOf(const std::string& page) {
    const Outcome outcome = Read("a.md", page);
    return outcome.bad.size() == 1 && outcome.documents.empty() ? outcome.bad[0] : "";
  }

  static std::string Times(size_t count, const char* piece) {
    std::string text;
    while (count-- > 0) text += piece;
    return text;
  }
};

TEST_F(Markdown, TakesTitleLabelAndTypedFieldsFromFrontMatter) {
  const std::vector<Field> fields = {{"id_2", "intro"},
                                     {"date", "2024-03-01"},
                                     {"draft", "true", true},
                                     {"n", "1.5", true},
                                     {"code", "007"},
                                     {"tags", R"(["a","b c"])", true},
                                     {"extra", R"({"lang":"no"})", true}};
  const Documents clean = {{"a.md", "Body", "It's: on", "news", fields}};
  const std::string yaml =
      "---\nid: intro\nTitle: 'It''s: on'\nlabel: news\ndate: 2024-03-01\ndraft: True\nn: "
      "1.5\ncode: 007\ngone:\ntags:\n- a\n- b c\nextra: {lang: no}\n---\nBody\n";
  const std::string toml =
      "+++\nid = 'intro'\ntitle = \"It's: on\"\nlabel = 'news'\ndate = 2024-03-01\ndraft = true\nn "
      "= 1.5\ncode = '007'\ntags = ['a', 'b c']\n[extra]\nlang = 'no'\n+++\nBody";
  for (const std::string& page : {yaml, toml}) {
    for (const std::string& form :
         {page, "\ufeff" + page, "\n" + page, absl::StrReplaceAll(page, {{"\n", "\r\n"}}),
          absl::StrReplaceAll(page, {{"--\n", "-- \n"}})}) {
      EXPECT_EQ(Clean("a.md", form), clean) << form;
    }
  }
  EXPECT_THAT(
      Read("a.md", yaml, {.columns = {.id = "id", .text = {"code", "text"}, .label = "tags.0"}})
          .documents,
      ElementsAre(AllOf(::testing::Field(&Document::id, "intro"),
                        ::testing::Field(&Document::text, "007\nBody"),
                        ::testing::Field(&Document::label, "a"))));
}

TEST_F(Markdown, FollowsAliasesAndMerges) {
  EXPECT_EQ(Clean("a.md", "---\nx: &base {a: 1, b: 2}\ny:\n  b: 3\n  <<: *base\n---\n")
                .at(0)
                .fields.at(1)
                .value,
            R"({"b":3,"a":1})");
}

TEST_F(Markdown, FallsBackOnItsFirstHeadingAndThenItsName) {
  EXPECT_EQ(Clean("a.mdx", "```\n# code\n```\n\nOn *Mars* `now`\n---\n# Next").at(0).title,
            "On Mars now");
  EXPECT_EQ(Clean("a.markdown", "---\n---\nwords").at(0).title, "a");
}

TEST_F(Markdown, KeepsProseAndCodeAlone) {
  EXPECT_EQ(TextOf("# A {#top}\n\n> **b**old [link](http://x.org \"t\") ![alt](p.png) "
                   "<http://y.org> [ref][r]\n&amp; <i>c</i>[^1]\n\n[r]: http://z.org\n"),
            "A\nbold link alt ref & c");
  EXPECT_EQ(TextOf("- [x] ~~a~~\n- `<b>{{ c }}`\n\n```sh\n*d*\n  e\n```\n"),
            "a\n<b>{{ c }}\n*d*\n  e");
  EXPECT_EQ(TextOf("| a | b |\n|---|:-:|\n| c | d |"), "a b\nc d");
  EXPECT_EQ(TextOf("import X from './x'\n\n<script>\nx\n\nx</script>\n<!-- x "
                   "-->\n\n<div>a</div>\n\nb {{< figure src=\"x\" >}} {% x %} c {d}"),
            "a\nb c {d}");
}

TEST_F(Markdown, TakesTemplateTagsForMarkupExceptInCode) {
  EXPECT_EQ(TextOf("[a]({{< ref \"x.md\" >}}) [b]({{ site.url }}/x){% comment %}x{% endcomment %} "
                   "[^abc] {:ok, c}"),
            "a b [^abc] {:ok, c}");
  EXPECT_EQ(
      TextOf(
          "a\n{{< highlight html >}}\n<script>{{ b }}\n{{< /highlight >}}\nc\n~~~\n{% d %}\n~~~"),
      "a\n<script>{{ b }}\nc\n{% d %}");
  EXPECT_EQ(Clean("a.md", "{\n  \"title\": \"T\"\n}\nBody"), (Documents{{"a.md", "Body", "T"}}));
}

TEST_F(Markdown, MayStartWithARule) {
  EXPECT_EQ(TextOf("---\n# One\n\n---\n# Two"), "One\nTwo");
  EXPECT_EQ(TextOf("---\n\nSome words"), "Some words");
  EXPECT_EQ(TextOf("---\nSome words\n\n---\nmore"), "Some words\nmore");
}

TEST_F(Markdown, BrokenFrontMatterIsABadRecordWithItsLine) {
  EXPECT_THAT(FaultOf("---\na: 1\ntitle: b: c\n---\n"),
              AllOf(HasSubstr("a.md:3: broken front matter"), HasSubstr("--skip-bad")));
  EXPECT_THAT(FaultOf("+++\na = 1\n\nb = c\n+++\n"), HasSubstr("a.md:4: broken front matter"));
  EXPECT_THAT(FaultOf("+++\ntitle = Новости\n+++\n"), HasSubstr("a.md:2: broken front matter"));
  EXPECT_THAT(FaultOf("---\ntitle: a\nBody"),
              HasSubstr("a.md:1: broken front matter: it is never closed"));
  EXPECT_THAT(FaultOf("---\ntitle:a\n---\n"), HasSubstr("key: value"));
}

TEST_F(Markdown, RefusesWhatWouldTakeTooLong) {
  std::string aliases = "---\na0: &a0 [x, x]\n";
  for (int i = 1; i < 30; ++i)
    absl::StrAppend(&aliases, "a", i, ": &a", i, " [*a", i - 1, ", *a", i - 1, "]\n");
  for (const std::string& page :
       {aliases + "---", "---\na: " + Times(100'000, "[") + "\n---",
        "+++\n" + Times(100'000, "a.") + "a=1\n+++", "+++\na=" + Times(100'000, "[") + "\n+++",
        "---\n" + Times(300'000, "a: 1\n") + "---", Times(300, "> ") + "a",
        Times(200'000, "a <?")}) {
    EXPECT_THAT(FaultOf(page), HasSubstr(page.starts_with("+++\na=") ? "depth" : "limit"))
        << page.substr(0, 20);
  }
}

// Ten gigabytes, if each reference got its own copy. A newer cmark-gfm itself stops following
// references, and leaves them as text.
TEST_F(Markdown, DoesNotCopyALongAddressWithoutEnd) {
  const std::string page = "[r]: " + Times(100'000, "x") + "\n\n" + Times(100'000, "[r] ");
  if (const std::string fault = FaultOf(page); !fault.empty()) {
    EXPECT_THAT(fault, HasSubstr("limit"));
  } else {
    EXPECT_EQ(std::ranges::count(TextOf(page), 'r'), 100'000);
  }
}

}  // namespace
}  // namespace docsim
