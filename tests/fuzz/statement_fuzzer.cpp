// The input is a script, which runs in a new database. Each statement may fail, with anything but
// an internal error. Afterwards the database must recover, and pass its integrity check.
//
// With --mutate=SEED, the scripts in the folder that is named last are first replaced with mutants.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "fuzz_target.h"
#include "statement/fixed_mutants.h"
#include "statement/mutator.h"
#include "statement/outcomes.h"
#include "statement/sandbox.h"
#include "statement/sql_text.h"
#include "types/utf8.h"

namespace sw::test {
namespace {

OutcomeHistory outcomes;

const Vocabulary& vocabulary() {
  static const Vocabulary instance;
  return instance;
}

Bytes bytes_at(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

std::size_t write_mutant(Bytes script, Bytes donor, unsigned seed, std::uint8_t* out,
                         std::size_t room) {
  const std::string mutant = mutate_script(outcomes.worth_mutating(script),
                                           outcomes.worth_mutating(donor), vocabulary(), seed);
  return utf8_clip(mutant, room).copy(reinterpret_cast<char*>(out), room);
}

}  // namespace

void fuzz(Bytes input) {
  check_utf8(input);
  Sandbox sandbox;
  outcomes.record(input, sandbox.run(split_script(input)));
  sandbox.recover_and_check();
}

}  // namespace sw::test

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** values) {
  constexpr std::string_view kFlag = "--mutate=";
  const std::span arguments(*values, static_cast<std::size_t>(*count));
  for (const std::string argument : arguments) {
    if (!argument.starts_with(kFlag)) continue;
    const auto seed = static_cast<unsigned>(std::stoul(argument.substr(kFlag.size())));
    sw::test::mutate_folder(arguments.back(), sw::test::vocabulary(), seed);
  }
  return std::atexit([] { fmt::print(stderr, "{}", sw::test::outcomes.summary()); });
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  const sw::Bytes script = sw::test::bytes_at(data, size);
  return sw::test::write_mutant(script, script, seed, data, room);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                                 const std::uint8_t* donor, std::size_t donor_size,
                                                 std::uint8_t* out, std::size_t room,
                                                 unsigned seed) {
  using sw::test::bytes_at;
  return sw::test::write_mutant(bytes_at(data, size), bytes_at(donor, donor_size), seed, out, room);
}
// NOLINTEND(readability-identifier-naming)
