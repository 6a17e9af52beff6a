// What can be locked, and in which modes. The modes and their conflicts are PostgreSQL's.
#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace sw {

enum class LockMode : std::uint8_t {
  kAccessShare,
  kRowShare,
  kRowExclusive,
  kShareUpdateExclusive,
  kShare,
  kShareRowExclusive,
  kExclusive,
  kAccessExclusive,
};

// Weakest first.
enum class RowLockMode : std::uint8_t { kKeyShare, kShare, kNoKeyUpdate, kUpdate };

bool modes_conflict(LockMode left, LockMode right);
bool modes_conflict(RowLockMode left, RowLockMode right);

// As pg_locks shows it: "AccessShareLock".
std::string_view to_string(LockMode mode);

struct LockTag {
  enum class Kind : std::uint8_t {
    kRelation,
    // Any other catalog object, or a name that is being claimed.
    kObject,
    kAdvisory,
    // Held by whoever writes a heap, so that an index build knows whom to wait for.
    kHeapWriter,
  };

  Kind kind = Kind::kRelation;
  // The database, or whatever else makes `id` unique.
  std::uint64_t space = 0;
  std::uint64_t id = 0;

  auto operator<=>(const LockTag&) const = default;
};

enum class LockWait : std::uint8_t { kWait, kNoWait };

// A session's lock outlasts its transactions, and goes when it is unlocked or the session ends.
enum class LockScope : std::uint8_t { kTransaction, kSession };

}  // namespace sw
