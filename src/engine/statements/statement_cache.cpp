#include "engine/statements/statement_cache.h"

#include <utility>

#include "base/bytes.h"
#include "engine/session_state.h"
#include "engine/statements/plan_cache.h"

namespace sw {
namespace {

constexpr char kLiftedKeyMark = 'L';
constexpr char kExactKeyMark = 'E';

std::size_t estimate_session_bytes(const PreparedStatement* statement, std::size_t key_bytes) {
  // For the key, the text and the operators that are kept between runs.
  constexpr std::size_t kBaseBytes = 8192;
  constexpr std::size_t kBytesPerKeyByte = 4;
  constexpr std::size_t kSyntaxBytesPerKeyByte = 32;

  const std::size_t bytes = kBaseBytes + kBytesPerKeyByte * key_bytes;
  if (statement == nullptr) return bytes;
  if (statement->query() == nullptr) return bytes + kSyntaxBytesPerKeyByte * key_bytes;
  const PlanSource& source = *statement->query()->source();
  return source.charged_bytes() > 0 ? bytes : bytes + source.estimate_bytes(key_bytes);
}

}  // namespace

StatementCache::Statement StatementCache::find_lifted(std::string_view text,
                                                      const LiteralLifter& lifted) {
  sweep();
  make_lifted_key(lifted);
  const Entry* entry = find(text);
  if (entry != nullptr && !entry->pinned.empty()) {
    append_pinned(lifted, entry->pinned);
    entry = find(text);
  }
  return entry == nullptr ? nullptr : entry->statement;
}

StatementCache::Statement StatementCache::find_exact(std::string_view text,
                                                     std::span<const Oid> parameter_types) {
  if (text.size() > kMaxTextBytes) return nullptr;
  sweep();
  make_exact_key(text, parameter_types);
  const Entry* entry = find(text);
  return entry == nullptr ? nullptr : entry->statement;
}

void StatementCache::add_lifted(const LiteralLifter& lifted,
                                const std::vector<std::uint32_t>& pinned, Statement statement) {
  make_lifted_key(lifted);
  if (!pinned.empty()) {
    add(nullptr, pinned);
    append_pinned(lifted, pinned);
  }
  add(std::move(statement), {});
}

void StatementCache::add_exact(std::string_view text, std::span<const Oid> parameter_types,
                               Statement statement) {
  if (text.size() > kMaxTextBytes) return;
  // The next statement with this text must read its literals for itself.
  if (statement->query() != nullptr && !statement->query()->bound().is_cacheable) return;
  make_exact_key(text, parameter_types);
  add(std::move(statement), {});
}

void StatementCache::discard() {
  while (!entries_.empty()) discard(entries_.begin());
}

void StatementCache::start_key(char mark) {
  key_ = session_.settings.plan_key();
  ByteWriter out(key_);
  out.fixed(std::uint64_t{session_.catalog.database()} << 32 | session_.catalog.temporary_schema());
  key_.push_back(mark);
}

void StatementCache::make_lifted_key(const LiteralLifter& lifted) {
  start_key(kLiftedKeyMark);
  ByteWriter(key_).sized(lifted.key());
}

void StatementCache::make_exact_key(std::string_view text, std::span<const Oid> parameter_types) {
  start_key(kExactKeyMark);
  ByteWriter out(key_);
  out.sized(text);
  for (const Oid type : parameter_types) out.varint(type);
}

void StatementCache::append_pinned(const LiteralLifter& lifted,
                                   const std::vector<std::uint32_t>& pinned) {
  ByteWriter out(key_);
  for (const std::uint32_t position : pinned) {
    out.varint(position);
    out.sized(lifted.literals()[position].text);
  }
}

const StatementCache::Entry* StatementCache::find(std::string_view text) {
  const auto found = by_key_.find(key_);
  if (found == by_key_.end()) return find_shared(text);

  const Entries::iterator entry = found->second;
  if (entry == sweep_) ++sweep_;
  entries_.splice(entries_.begin(), entries_, entry);
  const PreparedStatement* statement = entry->statement.get();
  if (statement == nullptr || (!statement->was_bound_again() && statement->revalidate(session_))) {
    return &*entry;
  }
  return find_shared(text);
}

const StatementCache::Entry* StatementCache::find_shared(std::string_view text) {
  PlanCache::Item item = session_.database.plans().find(key_);
  if (!item.pinned.empty()) return &put(nullptr, std::move(item.pinned));
  if (item.source == nullptr) return nullptr;

  auto statement = std::make_shared<PreparedStatement>(
      std::make_shared<const std::string>(text), std::move(item.syntax), std::move(item.source));
  return statement->revalidate(session_) ? &put(std::move(statement), {}) : nullptr;
}

void StatementCache::add(Statement statement, std::vector<std::uint32_t> pinned) {
  // An outdated statement is let go first, so that its memory is free for the new one.
  if (const auto old = by_key_.find(key_); old != by_key_.end()) erase(old->second);

  // What rests on uncommitted DDL is of no use to others, and would displace what is.
  if (!session_.catalog.has_uncommitted_changes()) {
    PlanCache& plans = session_.database.plans();
    const CatalogSnapshot& catalog = *session_.catalog.latest();
    if (statement == nullptr) {
      plans.add(key_, {.pinned = pinned}, catalog);
    } else if (statement->is_query()) {
      plans.add(key_, {statement->syntax(), statement->query()->source()}, catalog);
    }
  }
  put(std::move(statement), std::move(pinned));
}

const StatementCache::Entry& StatementCache::put(Statement statement,
                                                 std::vector<std::uint32_t> pinned) {
  if (const auto old = by_key_.find(key_); old != by_key_.end()) erase(old->second);

  const std::size_t bytes = estimate_session_bytes(statement.get(), key_.size());
  while (!entries_.empty() && estimated_bytes_ + bytes > kBudgetBytes) {
    erase(std::prev(entries_.end()));
  }

  // Linked in only once nothing can throw.
  Entries added;
  added.push_back({key_, std::move(statement), std::move(pinned), bytes});
  by_key_.emplace(added.front().key, added.begin());
  entries_.splice(entries_.begin(), added);
  estimated_bytes_ += bytes;
  return entries_.front();
}

// A statement that nobody asks for again would keep what it names in memory, though that has been
// dropped. So after a change to the catalog each look-up checks one entry, until all have been.
void StatementCache::sweep() {
  const CatalogSnapshot& catalog = *session_.catalog.latest();
  if (sweep_ == entries_.end() && catalog.version() == swept_version_) return;
  // They may be rolled back, and other sessions do not see them.
  if (session_.catalog.has_uncommitted_changes()) return;

  if (sweep_ == entries_.end()) {
    swept_version_ = catalog.version();
    sweep_ = entries_.begin();
    if (entries_.empty()) return;
  }
  const auto entry = sweep_++;
  if (entry->statement == nullptr || entry->statement->query() == nullptr) return;
  if (!entry->statement->query()->suits(catalog)) discard(entry);
}

void StatementCache::discard(Entries::iterator entry) {
  if (entry->statement != nullptr && entry->statement->is_query()) {
    session_.database.plans().forget(entry->key, *entry->statement->query()->source());
  }
  erase(entry);
}

void StatementCache::erase(Entries::iterator entry) {
  if (entry == sweep_) ++sweep_;
  estimated_bytes_ -= entry->estimated_bytes;
  by_key_.erase(entry->key);
  entries_.erase(entry);
}

}  // namespace sw
