#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "cli/commands/commands.h"
#include "cli/render/console.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "cli/usage/help.h"
#include "service/option.h"

namespace docsim::cli {
namespace {

// In single quotes, as all three shells read them.
std::string Quoted(std::string_view text) {
  return "'" + absl::StrReplaceAll(std::string(text), {{"'", "'\\''"}}) + "'";
}

void AppendBash(std::span<const Command> commands, std::string& out) {
  std::string names;
  std::string flags;
  std::string values;
  for (const Command& command : commands) {
    absl::StrAppendFormat(&names, " %s", command.name);
    absl::StrAppendFormat(&flags, "      %s) words='", command.name);
    for (const Option& option : command.options) {
      absl::StrAppendFormat(&flags, " %s", FlagOf(option));
      if (option.choices == nullptr) continue;
      absl::StrAppendFormat(&values, "      '%s %s') words='%s' ;;\n", command.name, FlagOf(option),
                            ChoicesOf(option, " "));
    }
    flags += "' ;;\n";
  }
  absl::StrAppendFormat(&out, R"(_docsim() {
  local word=${COMP_WORDS[COMP_CWORD]} words=
  if ((COMP_CWORD == 1)); then
    words='%s'
  elif [[ $word == -* ]]; then
    case ${COMP_WORDS[1]} in
%s    esac
  else
    case "${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD - 1]}" in
%s    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _docsim docsim
)",
                        names, flags, values);
}

std::string ZshSpecification(const Option& option) {
  std::string text =
      absl::StrFormat("%s%s[%s]", option.is_repeatable() ? "*" : "", FlagOf(option), option.help);
  if (option.is_switch()) return text;
  if (TakesPath(option)) return absl::StrFormat("%s:%s:_files", text, option.placeholder);
  if (option.choices == nullptr) return absl::StrFormat("%s:%s: ", text, option.placeholder);
  return absl::StrFormat("%s:%s:(%s)", text, option.placeholder, ChoicesOf(option, " "));
}

void AppendZsh(std::span<const Command> commands, std::string& out) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    absl::StrAppendFormat(&names, "    %s\n",
                          Quoted(absl::StrFormat("%s:%s", command.name, command.summary)));
    absl::StrAppendFormat(&cases, "    %s) _arguments \\\n", command.name);
    for (const Option& option : command.options) {
      absl::StrAppendFormat(&cases, "      %s \\\n", Quoted(ZshSpecification(option)));
    }
    cases += "      '*:file:_files' ;;\n";
  }
  absl::StrAppendFormat(&out, R"(#compdef docsim
_docsim() {
  local -a subcommands=(
%s  )
  if ((CURRENT == 2)); then
    _describe command subcommands
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
%s  esac
}
if [[ $funcstack[1] == _docsim ]]; then _docsim "$@"; else compdef _docsim docsim; fi
)",
                        names, cases);
}

void AppendFish(std::span<const Command> commands, std::string& out) {
  for (const Command& command : commands) {
    absl::StrAppendFormat(&out, "complete -c docsim -n __fish_use_subcommand -f -a %s -d %s\n",
                          command.name, Quoted(command.summary));
    for (const Option& option : command.options) {
      const bool is_long = FlagOf(option).starts_with("--");
      absl::StrAppendFormat(&out, "complete -c docsim -n '__fish_seen_subcommand_from %s' %s %s",
                            command.name, is_long ? "-l" : "-s",
                            FlagOf(option).substr(is_long ? 2 : 1));
      if (!option.is_switch()) out += TakesPath(option) ? " -r" : " -x";
      if (option.choices != nullptr) out += " -a " + Quoted(ChoicesOf(option, " "));
      out += " -d " + Quoted(option.help) + "\n";
    }
  }
}

absl::Status RunCompletion(const Arguments& arguments, Console& console) {
  const std::string& shell = arguments.operands()[0];
  for (const auto& [name, append] :
       {std::pair{"bash", &AppendBash}, {"zsh", &AppendZsh}, {"fish", &AppendFish}}) {
    if (shell != name) continue;
    append(Commands(), console.buffer());
    return absl::OkStatus();
  }
  return UsageError("unknown shell \"%s\". Use one of: bash, zsh, fish", shell);
}

}  // namespace

Command CompletionCommand() {
  return {.name = "completion",
          .operands = "SHELL",
          .summary = "Print the completion script for bash, zsh or fish",
          .examples = {{"In ~/.bashrc", "source <(docsim completion bash)"},
                       {"In ~/.zshrc, after compinit", "source <(docsim completion zsh)"},
                       {"In config.fish", "docsim completion fish | source"}},
          .run = RunCompletion};
}

}  // namespace docsim::cli
