#ifndef DOCSIM_INDEX_TEXT_ACCENTS_H_
#define DOCSIM_INDEX_TEXT_ACCENTS_H_

#include <string>

namespace docsim {

// Removes the accents of Latin, Greek and Cyrillic letters, and spells "ø" as "o" and "æ" as "ae".
// The marks of other scripts are parts of letters, and stay.
void StripAccents(std::string& text);

// As scikit-learn's strip_accents="unicode": NFKD, less each character of a combining class. It
// leaves the bytes before `from` alone.
void StripAccentsAsSklearn(std::string& text, size_t from);

// Removes the marks that writers of a script leave out at will, such as Arabic vowels and Greek
// accents, and gives the letters that they swap one form. `word` must be folded. For a stemmer, it
// leaves the letters by which that knows endings.
void UnifyOptionalForms(std::string& word, bool is_for_stemmer = false);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_ACCENTS_H_
