#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/record.h"
#include "docsim/status_macros.h"
#include "index/input/column_plan.h"
#include "index/input/json_parser.h"

namespace docsim {

absl::StatusOr<Document> ParseRecord(std::string_view json) {
  JsonParser parser;
  const absl::StatusOr<std::span<const Member>> parsed = parser.ParseCopy(json);
  const size_t first = json.find_first_not_of(" \t\r\n");
  if (!parsed.ok() || json[first] != '{') {
    return BadArgument(
        R"(a record must be one JSON object, such as {"title": "...", "text": "..."})");
  }
  std::vector<Member> members(parsed->begin(), parsed->end());
  std::vector<std::string> names;
  names.reserve(members.size());
  for (const Member& member : members) names.emplace_back(member.key);
  if (CountRoles(names, {}) == 0) members.push_back({"text", {""}});
  ASSIGN_OR_RETURN(RecordMapper mapper, RecordMapper::Create({}));
  return mapper.MapObject(members);
}

}  // namespace docsim
