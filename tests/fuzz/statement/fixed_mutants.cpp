#include "statement/fixed_mutants.h"

#include <fstream>
#include <functional>
#include <iterator>
#include <map>
#include <string>
#include <string_view>

#include "statement/mutator.h"

namespace sw::test {

void mutate_folder(const std::filesystem::path& folder, const Vocabulary& vocabulary,
                   unsigned seed) {
  std::map<std::filesystem::path, std::string> scripts;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder)) {
    std::ifstream file(path);
    scripts[path].assign(std::istreambuf_iterator<char>(file), {});
  }
  if (scripts.empty()) return;

  // A mutant depends on two scripts alone, so that a new SQL test leaves the others as they were.
  std::string_view donor = scripts.rbegin()->second;
  for (const auto& [path, script] : scripts) {
    const auto own_seed = static_cast<unsigned>(seed + std::hash<std::string>()(script));
    std::ofstream(path) << mutate_script(script, donor, vocabulary, own_seed);
    donor = script;
  }
}

}  // namespace sw::test
