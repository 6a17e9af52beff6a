// Finds the rows whose value has the hash of a wanted one. Every match needs a recheck.
#pragma once

#include <vector>

#include "index/hash/hash_key.h"
#include "index/tree/cursor.h"

namespace sw::hashing {

class HashCursor final : public IndexCursor {
 public:
  HashCursor(const tree::Pages& pages, const Type& type) : type_(type), cursor_(pages, {}) {}

  // Requires: at least one key, and each is kEqual or kIn.
  void seek(std::span<const ScanKey> keys) override;
  bool next(IndexMatch& match) override;
  void mark_dead() override { cursor_.remove_last(); }

 private:
  const Type& type_;
  tree::Cursor cursor_;
  // Those still to be looked up.
  std::vector<HashKey> wanted_;
};

}  // namespace sw::hashing
