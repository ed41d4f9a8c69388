#ifndef DOCSIM_CLI_RENDER_TEXT_H_
#define DOCSIM_CLI_RENDER_TEXT_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace docsim::cli {

// The longest start of UTF-8 `text` that fits in `bytes` and splits no character.
std::string_view WholeCharacters(std::string_view text, size_t bytes);

// A run of characters shows the edges of its word: " wa" is "␣wa".
std::string Legible(std::string term);

// The rest take inert text, and count in a terminal's columns.

size_t Width(std::string_view text);

// Ends in an ellipsis if it was cut.
std::string Truncate(std::string_view text, size_t columns);

// Breaks at spaces. A longer word gets a line of its own.
std::vector<std::string> Wrap(std::string_view text, size_t columns);

// `share`, from 0 to 1, of `columns` in block characters, padded with spaces.
std::string Bar(double share, size_t columns);

std::string Thousands(uint64_t number);                       // "12,902"
std::string Counted(uint64_t number, std::string_view noun);  // "1 document", "2 documents"
std::string ByteSize(uint64_t bytes);                         // "1.5 MB"
std::string Decimal(double number, int digits = 3);           // "0.318"

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_RENDER_TEXT_H_
