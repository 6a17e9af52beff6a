// Hands out names, none of them twice.
#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>

#include "base/function_ref.h"
#include "types/scalar/string.h"
#include "types/utf8.h"

namespace sw {

class DistinctNames {
 public:
  // `wanted`, or else the first of wanted_1, wanted_2 and so on that is free and not `is_barred`.
  std::string take(const std::string& wanted, FunctionRef<bool(const std::string&)> is_barred) {
    std::string name = wanted;
    while (taken_.contains(name) || is_barred(name)) {
      const std::string suffix = "_" + std::to_string(++last_numbers_[wanted]);
      name = std::string(utf8_clip(wanted, kMaxNameBytes - suffix.size())) + suffix;
    }
    taken_.insert(name);
    return name;
  }
  std::string take(const std::string& wanted) {
    return take(wanted, [](const std::string&) { return false; });
  }

 private:
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string, int> last_numbers_;
};

}  // namespace sw
