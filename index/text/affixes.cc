#include "index/text/affixes.h"

#include <algorithm>
#include <array>
#include <span>

namespace docsim {
namespace {

// French, Italian, Catalan, Irish and Greek words that lose their vowel before another.
constexpr std::string_view kElisions[] = {
    "b",      "c",     "d",     "j",      "l",      "m",      "n",    "s",    "t",
    "v",      "qu",    "jusqu", "lorsqu", "puisqu", "quoiqu", "all",  "agl",  "coll",
    "dall",   "dagl",  "dell",  "degl",   "nell",   "negl",   "sull", "sugl", "gl",
    "un",     "quest", "quell", "anch",   "com",    "cos",    "dov",  "senz", "tutt",
    "nessun", "bell",  "buon",  "grand",  "mezz",   "quant",  "sant", "vent", "trent",
    "σ",      "τ",     "μ",     "ν",      "θ",      "απ",     "γι",   "κατ"};

// English and Dutch, then Catalan.
constexpr std::string_view kClitics[] = {"s", "d", "ll", "m", "re", "ve", "l", "ls", "n", "ns"};

// Turkish hangs chains of these on a name. The last are Polish, Finnish, Danish, Dutch and Russian.
constexpr std::string_view kEndings[] = {
    "a",    "e",    "ı",   "i",   "u",   "ü",    "ya",   "ye",  "yı",  "yi",  "yu",  "yü",
    "da",   "de",   "ta",  "te",  "dan", "den",  "tan",  "ten", "ın",  "in",  "un",  "ün",
    "nın",  "nin",  "nun", "nün", "na",  "ne",   "nı",   "ni",  "nu",  "nü",  "nda", "nde",
    "ndan", "nden", "la",  "le",  "yla", "yle",  "lı",   "li",  "lu",  "lü",  "lar", "ler",
    "ki",   "dır",  "dir", "dur", "dür", "tır",  "tir",  "tur", "tür", "sı",  "si",  "su",
    "sü",   "ca",   "ce",  "ça",  "çe",  "ydı",  "ydi",  "ydu", "ydü", "ysa", "yse", "mız",
    "miz",  "muz",  "müz", "mış", "miş", "ymış", "ymiş", "sız", "siz", "suz", "süz", "ego",
    "emu",  "owi",  "em",  "ów",  "ach", "ami",  "ssa",  "ssä", "sta", "stä", "lle", "lla",
    "llä",  "en",   "et",  "er",  "tje", "а",    "у",    "е",   "ы",   "ом",  "ов",  "ами"};

constexpr size_t kLongestEndings = 24;

bool IsOneOf(std::string_view part, std::span<const std::string_view> list) {
  return std::ranges::contains(list, part);
}

bool IsChainOfEndings(std::string_view text) {
  if (text.size() > kLongestEndings) return false;
  std::array<bool, kLongestEndings + 1> is_end{true};
  for (size_t at = 0; at < text.size(); ++at) {
    for (const std::string_view ending : kEndings) {
      if (is_end[at] && text.substr(at).starts_with(ending)) is_end[at + ending.size()] = true;
    }
  }
  return is_end[text.size()];
}

// "O'Dea" is one name. No ending puts its vowel after a spoken one, as in "Shi'ite".
bool TakesEndings(std::string_view name, std::string_view endings) {
  return name != "o" && !endings.empty() &&
         !(std::string_view("aiou").contains(name.back()) &&
           std::string_view("aeiou").contains(endings[0])) &&
         IsChainOfEndings(endings);
}

}  // namespace

bool IsSuffix(std::string_view text) {
  return !text.empty() && (IsOneOf(text, kClitics) || IsChainOfEndings(text));
}

std::string_view WithoutAffixes(std::string_view word) {
  if (std::ranges::none_of(word, [](char c) { return c == '\'' || c == '_'; }))
    return word == "cannot" ? "not" : word;
  if (const size_t first = word.find_first_not_of('_'); first != std::string_view::npos) {
    word = word.substr(first, word.find_last_not_of('_') + 1 - first);
  }
  for (size_t at; (at = word.rfind('\'')) != std::string_view::npos && at > 0 &&
                  IsOneOf(word.substr(at + 1), kClitics);) {
    word = word.substr(0, at);
  }
  if (word.ends_with("n't") || word == "cannot") return "not";
  for (size_t at;
       (at = word.find('\'')) < word.size() - 1 && IsOneOf(word.substr(0, at), kElisions);) {
    word.remove_prefix(at + 1);
  }
  const size_t at = word.rfind('\'');
  const bool has_endings = at != std::string_view::npos && at > 0 &&
                           TakesEndings(word.substr(0, at), word.substr(at + 1));
  return has_endings ? word.substr(0, at) : word;
}

}  // namespace docsim
