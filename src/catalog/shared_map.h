// A hash map whose copies share memory. It is split into shards, and a change copies only the shard
// that it touches, and only the first time.
//
// Any number of threads may read or copy a map that none is changing. A map that has been copied
// must not be changed again.
#pragma once

#include <array>
#include <bitset>
#include <memory>
#include <unordered_map>

namespace sw {

template <typename Key, typename Mapped>
class SharedMap {
 public:
  SharedMap() = default;
  SharedMap(const SharedMap& other) : shards_(other.shards_) {}
  SharedMap& operator=(const SharedMap&) = delete;

  // Null if there is none.
  const Mapped* find(const Key& key) const {
    const Shard* shard = shards_[shard_of(key)].get();
    if (shard == nullptr) return nullptr;
    const auto found = shard->find(key);
    return found == shard->end() ? nullptr : &found->second;
  }

  Mapped& operator[](const Key& key) { return writable_shard(key)[key]; }
  void erase(const Key& key) { writable_shard(key).erase(key); }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (const auto& shard : shards_) {
      if (shard == nullptr) continue;
      for (const auto& [key, mapped] : *shard) visit(mapped);
    }
  }

  // Visits the keys that `other` may lack or map otherwise, and skips the shards that both share.
  template <typename Visit>
  void for_each_key_apart_from(const SharedMap& other, Visit visit) const {
    for (std::size_t number = 0; number < kShards; ++number) {
      if (shards_[number] == nullptr || shards_[number] == other.shards_[number]) continue;
      for (const auto& entry : *shards_[number]) visit(entry.first);
    }
  }

 private:
  static constexpr std::size_t kShards = 128;
  using Shard = std::unordered_map<Key, Mapped>;

  static std::size_t shard_of(const Key& key) { return std::hash<Key>{}(key) % kShards; }

  Shard& writable_shard(const Key& key) {
    const std::size_t number = shard_of(key);
    std::shared_ptr<Shard>& shard = shards_[number];
    if (!is_private_[number]) {
      shard = shard == nullptr ? std::make_shared<Shard>() : std::make_shared<Shard>(*shard);
      is_private_[number] = true;
    }
    return *shard;
  }

  std::array<std::shared_ptr<Shard>, kShards> shards_;
  std::bitset<kShards> is_private_;
};

}  // namespace sw
