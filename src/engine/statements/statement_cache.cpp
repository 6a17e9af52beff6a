#include "engine/statements/statement_cache.h"

#include "base/bytes.h"

namespace sw {
namespace {

// A statement's trees, plan and parked operators grow with its text.
constexpr std::size_t kBytesPerCacheEntry = 8192;
constexpr std::size_t kBytesPerKeyByte = 64;

constexpr char kLiftedKeyMark = 'L';
constexpr char kExactKeyMark = 'E';

}  // namespace

void StatementCache::enter(std::uint64_t catalog_version, std::string_view settings_key) {
  if (catalog_version != catalog_version_) {
    clear();
    catalog_version_ = catalog_version;
  }
  key_ = settings_key;
  settings_key_size_ = settings_key.size();
}

StatementCache::Statement StatementCache::find_lifted(const LiteralLifter& text) {
  make_lifted_key(text);
  const Entry* entry = find();
  if (entry != nullptr && !entry->pinned.empty()) {
    append_pinned(text, entry->pinned);
    entry = find();
  }
  return entry == nullptr ? nullptr : entry->statement;
}

StatementCache::Statement StatementCache::find_exact(std::string_view text,
                                                     std::span<const Oid> parameter_types) {
  if (text.size() > kMaxTextBytes) return nullptr;
  make_exact_key(text, parameter_types);
  const Entry* entry = find();
  return entry == nullptr ? nullptr : entry->statement;
}

void StatementCache::add_lifted(const LiteralLifter& text, const std::vector<std::uint32_t>& pinned,
                                Statement statement) {
  make_lifted_key(text);
  if (!pinned.empty()) {
    put(nullptr, pinned);
    append_pinned(text, pinned);
  }
  put(std::move(statement), {});
}

void StatementCache::add_exact(std::string_view text, std::span<const Oid> parameter_types,
                               Statement statement) {
  if (text.size() > kMaxTextBytes) return;
  make_exact_key(text, parameter_types);
  put(std::move(statement), {});
}

void StatementCache::clear() {
  by_key_.clear();
  entries_.clear();
  estimated_bytes_ = 0;
}

void StatementCache::make_lifted_key(const LiteralLifter& text) {
  key_.resize(settings_key_size_);
  key_.push_back(kLiftedKeyMark);
  ByteWriter(key_).sized(text.key());
}

void StatementCache::make_exact_key(std::string_view text, std::span<const Oid> parameter_types) {
  key_.resize(settings_key_size_);
  key_.push_back(kExactKeyMark);
  ByteWriter out(key_);
  out.sized(text);
  for (const Oid type : parameter_types) out.varint(type);
}

void StatementCache::append_pinned(const LiteralLifter& text,
                                   const std::vector<std::uint32_t>& pinned) {
  ByteWriter out(key_);
  for (const std::uint32_t position : pinned) {
    out.varint(position);
    out.sized(text.literals()[position].text);
  }
}

const StatementCache::Entry* StatementCache::find() {
  const auto found = by_key_.find(key_);
  if (found == by_key_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found->second);
  return &entries_.front();
}

void StatementCache::put(Statement statement, std::vector<std::uint32_t> pinned) {
  if (const auto old = by_key_.find(key_); old != by_key_.end()) erase(old->second);

  const std::size_t bytes = kBytesPerCacheEntry + kBytesPerKeyByte * key_.size();
  if (bytes > kBudgetBytes) return;
  while (estimated_bytes_ + bytes > kBudgetBytes) erase(std::prev(entries_.end()));

  // Linked in only once nothing can throw.
  Entries added;
  added.push_back({key_, std::move(statement), std::move(pinned), bytes});
  by_key_.emplace(added.front().key, added.begin());
  entries_.splice(entries_.begin(), added);
  estimated_bytes_ += bytes;
}

void StatementCache::erase(Entries::iterator entry) {
  estimated_bytes_ -= entry->estimated_bytes;
  by_key_.erase(entry->key);
  entries_.erase(entry);
}

}  // namespace sw
