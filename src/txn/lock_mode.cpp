#include "txn/lock_mode.h"

#include <array>

namespace sw {
namespace {

// One row and one column for each mode, in the order of the enums; 'x' marks a conflict.
constexpr std::array<std::string_view, 8> kLockConflicts = {
    ".......x", "......xx", "....xxxx", "...xxxxx", "..xx.xxx", "..xxxxxx", ".xxxxxxx", "xxxxxxxx",
};
constexpr std::array<std::string_view, 4> kRowLockConflicts = {"...x", "..xx", ".xxx", "xxxx"};

constexpr std::array<std::string_view, 8> kLockModeNames = {
    "AccessShareLock", "RowShareLock",          "RowExclusiveLock", "ShareUpdateExclusiveLock",
    "ShareLock",       "ShareRowExclusiveLock", "ExclusiveLock",    "AccessExclusiveLock",
};

}  // namespace

bool modes_conflict(LockMode left, LockMode right) {
  return kLockConflicts[static_cast<int>(left)][static_cast<int>(right)] == 'x';
}

bool modes_conflict(RowLockMode left, RowLockMode right) {
  return kRowLockConflicts[static_cast<int>(left)][static_cast<int>(right)] == 'x';
}

std::string_view to_string(LockMode mode) { return kLockModeNames[static_cast<int>(mode)]; }

}  // namespace sw
