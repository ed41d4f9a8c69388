#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <exception>
#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/render/console.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "cli/usage/help.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "service/option.h"
#include "system/memory.h"

namespace docsim::cli {
namespace {

// Needs no memory. Output that was not flushed may end in the middle of a line, so it is dropped.
[[noreturn]] void EndOutOfMemory() {
  constexpr std::string_view kMessage =
      "error: out of memory. Free some, or give a smaller --memory, and run the command again.\n";
  std::ignore = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  _exit(1);
}

// For a destructor, or a thread of a library, that runs out of memory. An index survives any end.
void OnUncaughtException() {
  try {
    if (std::current_exception()) throw;
  } catch (const std::bad_alloc&) {
    EndOutOfMemory();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
  }
  std::abort();
}

void PrepareProcess() {
  std::set_terminate(OnUncaughtException);
  // A closed standard stream would hand its number to a file of the index.
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; ++descriptor) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  // A reader keeps every table of the index open.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
  FitHeapsToAddressSpace();
  std::signal(SIGPIPE, SIG_DFL);  // a closed pipe ends the process quietly, whatever the parent set
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is an error, as a full disk is
}

absl::Status Run(std::span<char* const> words, Console& console) {
  if (words.empty()) return UsageError("no command given. `docsim --help` lists them.");
  std::string_view name = words[0];
  if (name == "--version") {
    console.Line(absl::StrFormat("docsim %s", Version()));
    return absl::OkStatus();
  }
  if (name == FlagOf(kHelp) || name == "-h") name = "help";
  ASSIGN_OR_RETURN(const Command command, FindCommand(name));
  ASSIGN_OR_RETURN(const Arguments arguments, Arguments::Parse(command, words.subspan(1)));
  if (!arguments.Has(kHelp)) return command.run(arguments, console);
  PrintHelp(command, console);
  return absl::OkStatus();
}

int ExitCode(const absl::Status& status) {
  switch (status.code()) {
    case absl::StatusCode::kOk:
      return 0;
    case absl::StatusCode::kInvalidArgument:
    case absl::StatusCode::kNotFound:
    case absl::StatusCode::kAlreadyExists:
    case absl::StatusCode::kFailedPrecondition:
      return 2;
    default:
      return 1;
  }
}

int Main(std::span<char* const> words) {
  PrepareProcess();
  Console console;
  absl::Status status;
  try {
    status = Run(words, console);
  } catch (const std::bad_alloc&) {
    EndOutOfMemory();
  } catch (const std::exception& error) {
    status = absl::InternalError(error.what());
  }
  status.Update(console.Flush());
  if (!status.ok()) console.Error(Message(status).Spell(service::AsFlag));
  return ExitCode(status);
}

}  // namespace
}  // namespace docsim::cli

int main(int argc, char** argv) { return docsim::cli::Main({argv + 1, argv + argc}); }
