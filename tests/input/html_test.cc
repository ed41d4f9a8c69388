#include "index/input/html.h"

#include <libxml/parser.h>

#include <cstring>
#include <future>
#include <new>

#include "absl/strings/str_cat.h"
#include "tests/input/fixture.h"

namespace docsim {
namespace {

using HtmlFile = InputTest;
using namespace std::string_literals;

std::string Text(std::string_view html) { return ProseOfHtml(html, HtmlExtent::kAll).value().text; }

std::string Main(std::string_view html) {
  return ProseOfHtml(html, HtmlExtent::kMainContent).value().text;
}

std::string Refusal(std::string_view html) {
  const absl::Status status = ProseOfHtml(html, HtmlExtent::kAll).status();
  return absl::IsInvalidArgument(status) ? status.ToString() : "";
}

std::string Repeat(std::string_view piece, size_t times) {
  std::string text;
  while (times-- > 0) text += piece;
  return text;
}

// `before` + 0 + `after` + `before` + 1 + `after` ...
std::string Numbered(const char* before, const char* after, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) absl::StrAppend(&text, before, i, after);
  return text;
}

TEST_F(HtmlFile, IsReducedToItsText) {
  Write("a.html",
        "<title>T</title><style>p{}</style><script>if (a<b) x()</script><!-- no -->"
        "<p>caf&eacute;  <b>un</b>broken<br>next<p>1 &lt; 2<table><td>a<td>b</table>");
  const std::string text = "café unbroken\nnext\n1 < 2\na\nb";
  EXPECT_EQ(ReadPath("a.html").documents, (Documents{{"a.html", text, "T"}}));
  EXPECT_EQ(ReadText("a.html").value(), "T\n" + text);
  EXPECT_EQ(Clean("a.html", "<svg><title>icon</title></svg><h1>One</h1><h1>Two</h1>").at(0).title,
            "One");
  EXPECT_EQ(Clean("a.html", "<title> </title>x").at(0).title, "a");
}

TEST_F(HtmlFile, IsReadInItsDeclaredEncoding) {
  for (const std::string declaration :
       {"<meta charset=\"windows-1251\">",
        "<?xml version='1.0' encoding='cp1251'?><script src='a.js'/>",
        "<!-- <meta charset=gbk> --><META HTTP-EQUIV=Content-Type CONTENT='text/html; "
        "charset=Windows-1251'>"}) {
    EXPECT_THAT(Read("a.xhtml", declaration + "\xec\xe8\xf0").texts(), ElementsAre("мир"))
        << declaration;
    EXPECT_THAT(Read("a.xhtml", declaration + "мир").texts(), ElementsAre("мир")) << declaration;
  }
  EXPECT_THAT(Read("a.html", "<meta charset=iso-8859-1>\x9c\x92").texts(), ElementsAre("œ’"));
  EXPECT_THAT(Read("a.html", "<meta charset=gbk>\xe9", {.encoding = "latin1"}).texts(),
              ElementsAre("é"));
  EXPECT_THAT(Read("a.html", "<meta charset=elvish>\n\xe9").bad,
              ElementsAre(HasSubstr("a.html:2: the text is not UTF-8")));
}

TEST(Html, LeavesOutWhatIsHidden) {
  EXPECT_EQ(Text("<p hidden>x</p>a<span aria-hidden='true'>x<span>x</span>x</span>b<a "
                 "class='headerlink'>¶</a>"
                 "<div style='color:red; DISPLAY: none'><p>x</div>c<b hidden>x<p>d"),
            "ab\nc\nd");
}

TEST(Html, MainContentIsWhatThePageMarksAsSuch) {
  EXPECT_EQ(Main("<header>x</header><nav>x<main><header>a</header><nav>x</nav>b<footer>x</footer></"
                 "main>x"),
            "a\nb");
  EXPECT_EQ(Main("<p>x<div role=main>a<aside class=footnote>b</aside></div>"), "a\nb");
  EXPECT_EQ(Main("<main></main>a"), "a");
  EXPECT_EQ(Main("x<article><header>a</header>long story</article>"), "a\nlong story");
  EXPECT_EQ(Main("a long story<article>b</article>"), "a long story\nb");
}

TEST(Html, MainContentLacksMenusOfAnyKind) {
  EXPECT_EQ(Main("<header>x</header><div class='a NavHeader'>x</div><ul "
                 "id=main-menu><li>x</ul>a<div role=search>x</div>"
                 "<section id=navigation>b</section><div "
                 "class=has-sidebar>c</div><aside>x</aside><footer>x</footer>"),
            "a\nb\nc");
  const std::string links = "<a href=1>p</a> | <a href=2>q</a> | <a href=3>r</a>";
  EXPECT_EQ(Main("<p>" + links + "<p>a"), "a");
  EXPECT_EQ(Main("<p>See " + links + " | <a href=4>s</a>"), "See p | q | r | s");
  EXPECT_EQ(Main("<p>" + links + " are words"), "p | q | r are words");
  EXPECT_EQ(Main("<nav><a href=1>x</a><p>never closed"), "never closed");
  EXPECT_EQ(
      Main(
          "<main><aside class=topic>a</aside><h3><button>b</button></h3><button>x</button></main>"),
      "a\nb");
  EXPECT_EQ(Main("<p><a name=top>a<p><a href=1>b</a>"), "a\nb");
}

TEST_F(HtmlFile, OverALimitIsOneBadRecord) {
  Write("d/a.html", Repeat("<div>", 100'000) + Repeat("</div>", 100'000));
  Write("d/b.html", "<p>fine");
  const Outcome outcome = ReadPath("d");
  EXPECT_THAT(outcome.bad, ElementsAre(HasSubstr("nests deeper")));
  EXPECT_THAT(outcome.texts(), ElementsAre("fine"));
}

TEST(Html, MayHaveNoText) {
  for (const char* html : {"", " \n", "<!doctype html>", "<p></p>", "<a href='"}) {
    EXPECT_EQ(Text(html), "") << html;
  }
}

TEST(Html, ReadsMisnestedTags) {
  EXPECT_EQ(Text("<table><svg><select><title><select><td>x"), "x");
  EXPECT_EQ(Text("<section><div>one</section>two"), "one\ntwo");
  EXPECT_EQ(Text("<head><noscript><link></head><body>story <noscript>x</noscript>end"),
            "story end");
  EXPECT_EQ(Text("<svg><style>a{}</svg>after"), "after");
  EXPECT_EQ(Text("<svg><script><![CDATA[s='</svg>'; f()]]></script></svg>after"), "after");
  EXPECT_EQ(Text("<svg><p><script>s='</svg>'; f()</script>after"), "after");
  EXPECT_EQ(Text("<b>a<i>b</b>c</i>d</div>e"), "abcde");
  EXPECT_EQ(Text("a</p>b</br>c<h1>d</h2>e"), "a\nb\nc\nd\ne");
}

TEST(Html, BreaksLinesAtNewAndUnknownElements) {
  EXPECT_EQ(Text("a<main>b</main>c<my-tag>d</MY-TAG>e<o:p>f</o:p>g<mark>h</mark><wbr>i"),
            "a\nb\nc\nd\ne\nf\nghi");
  EXPECT_EQ(Text("a<me@example.org>b<" + Repeat("n", 500) + ">c"), "a\nb\nc");
}

TEST(Html, KeepsTextOutsideTheBody) {
  EXPECT_EQ(Text("a <html><head>b </head><body>c </body>d </html>e <html><p>f"), "a b c d e\nf");
}

TEST(Html, KeepsStraySigns) {
  EXPECT_EQ(Text("1 < 2 <3 <> <_ & AT&T &#; &#x; &nosuch; <"),
            "1 < 2 <3 <> <_ & AT&T &#; &#x; &nosuch; <");
}

TEST(Html, DecodesReferencesOnce) {
  EXPECT_EQ(Text("&lpar;&check;&Zcaron;&fjlig;&Afr;&zwnj;&AElig&notin;&notit;"),
            "(✓Žfj𝔄\u200cÆ∉¬it;");
  EXPECT_EQ(Text("&copy 2001&nbspx &amp;lt; &lt;b>"), "© 2001\u00a0x &lt; <b>");
  EXPECT_EQ(Text("&#233;&#xE9&#X1F600; don&#146;t&#10;&#159;"), "éé😀 don’t Ÿ");
  EXPECT_EQ(Text("&#0;&#xd800;&#x110000;&#99999999999999999999;"), Repeat("\ufffd", 4));
}

TEST(Html, ReadsPastControlCharacters) {
  EXPECT_EQ(Text("a\0b<p \0 x='\0'>c<!--\0-->d\fe\1f\uffffg"s), "ab\ncd e\ufffdf\ufffdg");
}

TEST(Html, EndsTagsAndCommentsWhereABrowserDoes) {
  EXPECT_EQ(Text("<a @click=\"a>b\" c = '>' d=e'f =g>h</a x='>'>i"), "hi");
  EXPECT_EQ(Text("a<!-->b<!--->c<!-- > --!>d<!--!> -->e<![if x]>f<?php ?>g</ x>h</>i<!-- j"),
            "abcdefghi");
}

TEST(Html, HidesAllOfAScriptAndNoMore) {
  EXPECT_EQ(Text("a<script></div>'</p></scripts>'</SCRIPT >b<style></b>c</style>d"), "abd");
  EXPECT_EQ(Text("a<script><!-- w('<script>x</script>') --></script>b"), "ab");
  EXPECT_EQ(Text("a<script><!-- x</script>b"), "ab");
  EXPECT_EQ(Text("a<script src='x'/>b<title/>c"), "ab\nc");
}

TEST(Html, EndsUnseenElementsWhateverTheyLeaveOpen) {
  EXPECT_EQ(Text("a<iframe><div>x</iframe>b<noscript><td>x</noscript>c"), "abc");
  EXPECT_EQ(Text("a<template><div><template>x</template>x</template>b</template>c"), "abc");
  EXPECT_EQ(Text("<head>" + Repeat("<noscript>", 100'000) + "</head>a"), "a");
  EXPECT_EQ(Text("<ruby>漢<rp>(<rt>kan<rp>)</ruby>字"), "漢字");
  EXPECT_EQ(Text("<ruby>漢<rt>kan<rb>字<rt>ji</ruby>"), "漢\n字");
}

TEST(Html, TakesMarkupInRawTextLiterally) {
  EXPECT_EQ(Text("<textarea><script><!--</textarea>d"), "<script><!--\nd");
  EXPECT_EQ(ProseOfHtml("<title>a<b &amp; c</title>", HtmlExtent::kAll)->title, "a<b & c");
  EXPECT_EQ(Text("<xmp><b>&amp;</xmp><plaintext></plaintext>"), "<b>&amp;\n</plaintext>");
  EXPECT_EQ(Text("<svg><text><![CDATA[a<b]]></text></svg><![CDATA[c]]>"), "a<b");
}

TEST(Html, IgnoresDeclaredEncodings) {
  for (const std::string declaration :
       {"<meta charset=latin1>", "<meta charset=utf-16>", "<?xml version='1.0' encoding='gbk'?>",
        "<meta http-equiv=Content-Type content='text/html; charset=euc-kr'>"}) {
    EXPECT_EQ(Text(declaration + "é한"), "é한") << declaration;
  }
}

TEST_F(HtmlFile, LoadsNoExternalEntity) {
  Write("other.txt", "outside");
  EXPECT_EQ(Text("<!DOCTYPE p [<!ENTITY e SYSTEM 'other.txt'>]><p>&e;"), "]>\n&e;");
}

TEST(Html, ReadsLongPartsWhole) {
  const std::string word = Repeat("é", 5'500'000);  // libxml2 has limits of 10,000,000 bytes
  EXPECT_TRUE(Text("<p title='" + word + "'><!--" + word + "-->" + word + "<p>z") == word + "\nz");
  EXPECT_EQ(Text("<p" + Numbered(" a", "=b", 200'000) + ">z"), "z");
  const std::string references = Numbered("&x", ";", 200'000);
  EXPECT_TRUE(Text(references) == references);
}

TEST(Html, NestsDeeperWithFewerEndTags) {
  const std::string end_tags = Repeat("</dl>", 300'000);
  EXPECT_EQ(Text(end_tags + Repeat("<div>", 256) + "z"), "z");
  EXPECT_THAT(Refusal(end_tags + Repeat("<div>", 257) + "z"), HasSubstr("deeper than 256"));
  EXPECT_EQ(Text(end_tags + Repeat("<wbr><source>", 300) + "z"), "z");
  EXPECT_EQ(Text(Repeat("<div>", 8192) + "z" + Repeat("</div>", 8192)), "z");
  EXPECT_EQ(Text(end_tags + Repeat("<font>", 200'000) + "z"), "z");
}

TEST(Html, RefusesTooManyBytesOrTagNames) {
  EXPECT_THAT(Refusal(std::string((64 << 20) + 1, 'a')), HasSubstr("64 MiB"));
  EXPECT_EQ(Text(Numbered("<t", "/>", 16'384) + "z"), "z");
  EXPECT_THAT(Refusal(Numbered("<t", "/>", 16'385)), HasSubstr("16384 tag names"));
}

TEST(Html, ReportsErrorsToNoOneElse) {
  testing::internal::CaptureStderr();
  EXPECT_EQ(Text("<nav></b><i><div></i>z"), "z");
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");

  int errors = 0;
  xmlSetStructuredErrorFunc(&errors, [](void* count, auto*) { ++*static_cast<int*>(count); });
  EXPECT_EQ(Text("</b>z"), "z");
  EXPECT_EQ(errors, 0);
  EXPECT_EQ(xmlReadMemory("<", 1, nullptr, nullptr, 0), nullptr);
  EXPECT_GT(errors, 0);
  xmlSetStructuredErrorFunc(nullptr, nullptr);
}

TEST(Html, ParsesInManyThreads) {
  std::vector<std::future<std::string>> texts(8);
  for (size_t i = 0; i < texts.size(); ++i) {
    texts[i] = std::async(std::launch::async, Text, Repeat("<nav></b>&check;</nav>", 2000 + i));
  }
  for (size_t i = 0; i < texts.size(); ++i) {
    EXPECT_EQ(texts[i].get(), Repeat("✓\n", 1999 + i) + "✓");
  }
}

// Makes each of libxml2's allocations fail in turn: alone, then with all that follow it.
bool IsWholeOrOutOfMemory(const std::string& html) {
  static int countdown = 0;
  static bool lasting = false;
  static constexpr auto kFails = [] { return --countdown == 0 || (lasting && countdown < 0); };
  const std::string whole = Text(html);
  xmlMemSetup(
      std::free, [](size_t size) { return kFails() ? nullptr : std::malloc(size); },
      [](void* old, size_t size) { return kFails() ? nullptr : std::realloc(old, size); },
      [](const char* text) { return kFails() ? nullptr : strdup(text); });
  int thrown = 0;
  for (const bool lasts : {false, true}) {
    lasting = lasts;
    int nth = 0;
    do {
      countdown = ++nth;
      try {
        if (Text(html) != whole) return false;
      } catch (const std::bad_alloc&) {
        ++thrown;
      }
    } while (countdown <= 0);
  }
  return thrown > 0;
}

TEST(HtmlDeathTest, NeverGivesPartOfAPageWhenMemoryRunsOut) {
  const std::string html = Numbered("<element", ">a<br></b>", 100) + Repeat("é ", 2000) + "<p>z";
  EXPECT_EXIT(std::_Exit(IsWholeOrOutOfMemory(html) ? 0 : 1), testing::ExitedWithCode(0), "^$");
}

}  // namespace
}  // namespace docsim
