// Describes a subcommand and its flags. Only main.cpp knows the library that reads them, which is
// slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace sw {

struct CommandFlag {
  // "--port" or "-c,--command". A bare name, such as "DIR", is a required positional argument.
  std::string name;
  // What it holds beforehand is the default. A bool takes no value, and a vector may be repeated.
  std::variant<bool*, std::uint16_t*, std::uint64_t*, std::string*, std::vector<std::string>*,
               std::vector<std::uint64_t>*, std::optional<std::uint64_t>*>
      target;
  std::string help;
  // Stands for the value in --help, as in "FILE".
  std::string value_name;
  // If there are any, the value must be one of them, and --help shows them instead.
  std::vector<std::string> choices;
};

struct Subcommand {
  std::string name;
  std::string summary;
  // Ends its --help.
  std::string examples;
  std::vector<CommandFlag> flags;
  // Keeps the targets of the flags alive, and returns the exit status. What it throws is printed
  // with its detail and hint, and the status is then 1.
  std::function<int()> run;
};

// In the order that --help lists them.
std::vector<Subcommand> all_subcommands();

}  // namespace sw
