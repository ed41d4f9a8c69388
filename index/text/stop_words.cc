#include "index/text/stop_words.h"

#include <string_view>

namespace docsim {
namespace {

// Function words only: a word that can name a topic ("fire", "bill", "interest") is not here.
constexpr std::string_view kFunctionWords =
    // Articles and determiners
    "a an the this that these those each every either some any all both few many much "
    "more most less least other others another such own same several enough "
    // Pronouns
    "i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his "
    "himself she her hers herself it its itself they them their theirs themselves who whom whose "
    "which what whoever whatever whichever anybody anyone anything everybody everyone everything "
    "somebody someone something "
    // Auxiliaries
    "am is are was were be been being have has had having do does did doing can could may "
    "might must shall should will would ought "
    // Their contractions
    "i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's "
    "she'd she'll it's it'd it'll they're they've they'd they'll that's there's here's what's "
    "who's "
    // Prepositions
    "about above across after against along among amongst around as at before behind below "
    "beneath beside besides between beyond by despite down during except for from in inside into "
    "of off on onto out outside over per since through throughout till to toward towards under "
    "until up upon via with within "
    // Conjunctions
    "and or but so yet if unless because although though while whereas whether than when "
    "whenever where wherever why how "
    // Adverbs of degree, time, place and argument
    "also too very just only even quite rather almost again already always ever often "
    "still now then once here there thus hence therefore however moreover furthermore otherwise "
    "else ";

// Under `bow` and the first edition only. A negation can turn a sentence round, and "let's" would
// now stop "let".
constexpr std::string_view kFormerWords =
    "no neither nobody none nothing cannot isn't aren't wasn't weren't hasn't haven't hadn't "
    "don't doesn't didn't can't couldn't won't wouldn't shan't shouldn't mustn't without nor not "
    "never let's ";

// The 318 words of ENGLISH_STOP_WORDS in scikit-learn 1.2.1 (BSD 3-Clause licence, copyright the
// scikit-learn developers), which credits them to the Glasgow Information Retrieval Group.
constexpr std::string_view kSklearnWords =
    "a about above across after afterwards again against all almost alone along already also "
    "although always am among amongst amoungst amount an and another any anyhow anyone anything "
    "anyway anywhere are around as at back be became because become becomes becoming been before "
    "beforehand behind being below beside besides between beyond bill both bottom but by call can "
    "cannot cant co con could couldnt cry de describe detail do done down due during each eg "
    "eight either eleven else elsewhere empty enough etc even ever every everyone everything "
    "everywhere except few fifteen fifty fill find fire first five for former formerly forty "
    "found four from front full further get give go had has hasnt have he hence her here "
    "hereafter hereby herein hereupon hers herself him himself his how however hundred i ie if in "
    "inc indeed interest into is it its itself keep last latter latterly least less ltd made many "
    "may me meanwhile might mill mine more moreover most mostly move much must my myself name "
    "namely neither never nevertheless next nine no nobody none noone nor not nothing now nowhere "
    "of off often on once one only onto or other others otherwise our ours ourselves out over own "
    "part per perhaps please put rather re same see seem seemed seeming seems serious several she "
    "should show side since sincere six sixty so some somehow someone something sometime "
    "sometimes somewhere still such system take ten than that the their them themselves then "
    "thence there thereafter thereby therefore therein thereupon these they thick thin third this "
    "those though three through throughout thru thus to together too top toward towards twelve "
    "twenty two un under until up upon us very via was we well were what whatever when whence "
    "whenever where whereafter whereas whereby wherein whereupon wherever whether which while "
    "whither who whoever whole whom whose why will with within without would yet you your yours "
    "yourself yourselves ";

}  // namespace

std::string EnglishStopWords(const Settings& settings) {
  if (settings.preset == Preset::kSklearn) return std::string(kSklearnWords);
  const bool has_former = settings.preset == Preset::kBow || settings.edition == Edition::kFirst;
  return std::string(kFunctionWords).append(has_former ? kFormerWords : "");
}

}  // namespace docsim
