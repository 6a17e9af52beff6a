#include "index/tree/position.h"

namespace sw::tree {

Bytes key_after_all() {
  static const std::string kKey(kMaxKeyBytes + 1, '\xFF');
  return kKey;
}

void move_past_prefix(std::string& key) {
  while (!key.empty() && key.back() == '\xFF') key.pop_back();
  if (key.empty()) {
    key = key_after_all();
  } else {
    key.back() = static_cast<char>(static_cast<unsigned char>(key.back()) + 1);
  }
}

Position separator_between(Position left, Position right) {
  const std::size_t common = common_prefix_bytes(left.key, right.key);
  if (common == right.key.size()) return right;
  return {right.key.substr(0, common + 1), 0};
}

}  // namespace sw::tree
