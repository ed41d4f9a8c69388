#include "index/fields/date.h"

#include <gtest/gtest.h>

#include "absl/time/time.h"

namespace docsim {
namespace {

// The instant in UTC, then the day as it was written.
std::string Read(const char* text) {
  const std::optional<Date> date = ReadDate(text);
  if (!date) return "no date";
  return absl::FormatTime("%Y-%m-%d %H:%M:%E*S on ", absl::FromUnixMicros(date->micros),
                          absl::UTCTimeZone()) +
         absl::FormatCivilTime(absl::CivilDay(1970, 1, 1) + date->day);
}

TEST(Date, ADayHasManySpellings) {
  for (const char* text : {"2024-03-01",       "2024/03/01",
                           "2024.03.01",       "2024-3-1",
                           "2024. 3. 1.",      "20240301",
                           "2024年3月1日",     "2024년 3월 1일",
                           "1 March 2024",     "March 1, 2024",
                           "MAR. 1st 2024",    "01-Mar-2024",
                           "2024-Mar-01",      "Friday, 1st of March 2024",
                           "2024-03",          "March 2024",
                           "2024年3月",        "2024-03-01Z",
                           "2024-03-01 (Fri)", "2024-03-01+08:00",
                           "2024-03-01 UTC"}) {
    EXPECT_EQ(Read(text), "2024-03-01 00:00:00 on 2024-03-01") << text;
  }
}

TEST(Date, SoHasAnInstant) {
  for (const char* text : {"2024-03-01T14:05:00Z",
                           "2024-03-01 14:05",
                           "2024-03-01 22:05:00 +0800",
                           "2024-03-01T09:05:00.000-05:00",
                           "2024-03-01 16:05:00+02",
                           "20240301T140500Z",
                           "2024/03/01 2:05 PM",
                           "March 1, 2024 at 2:05\u202fp.m.",
                           "Fri, 01 Mar 2024 14:05:00 GMT",
                           "Fri, 01 Mar 2024 09:05:00 EST",
                           "Fri Mar  1 14:05:00 2024",
                           "Fri Mar 01 14:05:00 +0000 2024",
                           "2024-03-01 22:05:00 +0800 CST",
                           "Fri Mar 01 2024 15:05:00 GMT+0100 (CET)",
                           "2024-03-01T15:05+01:00[Europe/Paris]",
                           "01/Mar/2024 14:05:00 UTC",
                           "01/Mar/2024:14:05:00 +0000",
                           "2024:03:01 14:05:00",
                           "2024-03-01T14:05Z[UTC]",
                           "Fri Mar  1 15:05:00 BST 2024",
                           "Fri Mar 1 22:05:00 2024 +0800",
                           "Fri Mar 1 11:05:00 2024 -0300",
                           "2024-03-01 11:05:00 -0300 -03",
                           "14:05, 1 March 2024 (UTC)",
                           "2024-03-01-14:05",
                           "15:05 +0100 March 1 2024",
                           "2024年3月1日 14時05分",
                           "2024년 3월 1일 14시 05분 00초"}) {
    EXPECT_EQ(Read(text), "2024-03-01 14:05:00 on 2024-03-01") << text;
  }
  EXPECT_EQ(Read("2024-03-01 12:30:01,25 am +0100"), "2024-02-29 23:30:01.25 on 2024-03-01");
  for (const char* text : {"March 1, 2024 3pm", "March 1, 2024, 3 p.m.", "March 1, 2024 3\u202fPM",
                           "2024年3月1日15時"}) {
    EXPECT_EQ(Read(text), "2024-03-01 15:00:00 on 2024-03-01") << text;
  }
  EXPECT_EQ(Read("1901-12-13"), "1901-12-13 00:00:00 on 1901-12-13");
}

TEST(Date, WhatCouldMeanTwoThingsIsNone) {
  for (const char* text : {"13/04/2024",       "03/04/2024",
                           "1.3.2024",         "24-03-01",
                           "1-Mar-24",         "2024",
                           "2024.03",          "2024-3",
                           "2023-02-29",       "2024-13-01",
                           "2024-03-01 25:00", "2024-03-01 24:59",
                           "2024-03-01 10:60", "2024-03-01 10:00 IST",
                           "2024-03-01 soon",  "2024-03-01 (soon)",
                           "March April 2024", "Mayor 2024",
                           "2024-03 10:00",    "-2024-03-01",
                           "12345678",         ""}) {
    EXPECT_EQ(Read(text), "no date") << text;
  }
}

}  // namespace
}  // namespace docsim
