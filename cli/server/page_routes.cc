#include <string>
#include <utility>
#include <vector>

#include "cli/server/embedded.h"
#include "cli/server/openapi.h"
#include "cli/server/route.h"

namespace docsim::cli {
namespace {

// Only its own files may run or load, and no script can turn a string into markup.
constexpr char kPolicy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

constexpr std::pair<std::string_view, std::string_view> kMediaTypes[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"}};

Answer PartOfPage(const std::string& name) {
  const std::optional<std::string_view> content = Embedded("page/" + name);
  for (const auto& [ending, type] : kMediaTypes) {
    if (content && name.ends_with(ending))
      return HttpReply{200,
                       std::string(*content),
                       type,
                       {{"Content-Security-Policy", kPolicy}, {"Referrer-Policy", "same-origin"}}};
  }
  return absl::NotFoundError("the page has no such part");
}

}  // namespace

std::vector<Route> PageRoutes() {
  using enum Route::Needs;
  return {
      {.method = "GET",
       .path = "/",
       .needs = kNothing,
       .answer = [](Call&) { return PartOfPage("index.html"); }},
      {.method = "GET",
       .path = "/page/{name}",
       .needs = kNothing,
       .answer = [](Call& call) { return PartOfPage(call.name); }},
      {.method = "GET", .path = "/openapi.json", .needs = kNothing, .answer = [](Call&) -> Answer {
         return HttpReply{.body = DescribeRoutes(AllRoutes())};
       }}};
}

}  // namespace docsim::cli
