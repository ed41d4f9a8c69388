#ifndef DOCSIM_INDEX_FIELDS_SCALAR_H_
#define DOCSIM_INDEX_FIELDS_SCALAR_H_

#include <string>
#include <string_view>

#include "docsim/record.h"
#include "index/fields/date.h"

namespace docsim {

// What one stored value, or an operand, can be read as. Spaces at its ends do not count.
struct Scalar {
  static Scalar Of(std::string_view text);
  static Scalar OfItem(Value item) {
    return item.is_json && item.text.starts_with('{') ? Scalar{.is_object = true} : Of(item.text);
  }

  long double number = 0;  // wide enough for 64-bit integers
  Date date;
  bool is_number = false;
  bool is_code = false;  // a number with a leading zero, which equals only its own spelling
  bool is_date = false;
  bool is_truth = false;
  bool truth = false;
  bool is_blank = false;
  bool is_object = false;
};

std::string_view Trimmed(std::string_view text);

// Of a number's spelling. They tell apart long numbers that round alike.
std::string SignificantDigits(std::string_view number);

// A value, or an item of a list.
struct Item {
  std::string_view text;
  const Scalar* scalar;
};

// A spelling that just the items of one value have: 12.5 and 12.50, or 2026-01-31 and 31 Jan 2026.
// Empty for a blank or an object, which is no value.
std::string Canonical(Item item);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FIELDS_SCALAR_H_
