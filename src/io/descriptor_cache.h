// The descriptors that files take, for the whole process, since the limit is the process's.
// Thread-safe. It reads that limit and never changes it.
//
// Files get a quarter of the limit. Past that, or whenever the kernel has no descriptor to give, a
// file that has been idle loses its own, and opens again when it is next used. A few spares are
// held as well, so that the log, the control file and the rest can still be opened when clients or
// the host program have taken all that was free.
//
// Latch order: a file's latch, then the cache's mutex. Under that, latches are only tried.
#pragma once

#include <atomic>
#include <cstddef>
#include <list>
#include <shared_mutex>
#include <string>

#include "base/function_ref.h"
#include "base/latch.h"

namespace sw {

// How many descriptors the limit leaves for clients.
std::size_t descriptors_for_clients();

// Calls `open`, which returns a descriptor or sets errno, and has files make room for it as far as
// they can without touching their spares. The result is the caller's to close.
int open_beside_files(FunctionRef<int()> open);

// A descriptor that stands for nothing, to be closed when its number is needed. Negative if there
// is none to be had.
int open_placeholder();

// A descriptor that stays open for as long as this lives, which is briefly unless it is a lock.
class HeldDescriptor {
 public:
  HeldDescriptor(const std::string& path, int flags);
  HeldDescriptor(const HeldDescriptor&) = delete;
  HeldDescriptor& operator=(const HeldDescriptor&) = delete;
  ~HeldDescriptor();

  // Negative, with errno set by the constructor, if it could not be opened.
  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

// The descriptor of an open file, which the cache may close between uses.
class CachedDescriptor {
 public:
  // Keeps it open. A thread has at most one at a time.
  struct Use {
    std::shared_lock<Latch> lock;
    // Negative, with errno set, if the file could not be opened again.
    int descriptor;
  };

  explicit CachedDescriptor(std::string path);
  CachedDescriptor(const CachedDescriptor&) = delete;
  CachedDescriptor& operator=(const CachedDescriptor&) = delete;
  ~CachedDescriptor();

  // One of these comes first. They return false, with errno set, on failure. The second replaces
  // the six Xs that end the path, and makes a file that goes with this object.
  bool open(int flags);
  bool create_temporary();

  const std::string& path() const { return path_; }
  Use use();

  // These require a Use.
  // The kernel may forget a failed write-back once no descriptor is open. So a file that has been
  // changed is synced before it loses its descriptor, and a failure is kept for sync().
  void note_change() { is_changed_.store(true, std::memory_order_relaxed); }
  // Returns zero, or the errno of this sync or of any earlier one that failed.
  int sync();
  void bypass_cache();

 private:
  friend class DescriptorCache;
  enum class Lifespan { kLasting, kTemporary, kNameless };

  // These require the latch, exclusively.
  bool adopt(FunctionRef<int()> open);
  void give_up();

  std::string path_;
  Lifespan lifespan_ = Lifespan::kLasting;
  std::atomic<bool> is_changed_{false};
  std::atomic<bool> is_direct_{false};
  std::atomic<bool> was_used_{false};
  std::atomic<int> sync_error_{0};

  // Shared by uses, and exclusive to open or close the descriptor.
  Latch latch_;
  int descriptor_ = -1;
  // One node, which is in the cache's list while the descriptor may be taken, and otherwise here.
  // Moving it allocates nothing.
  std::list<CachedDescriptor*> home_{this};
  const std::list<CachedDescriptor*>::iterator node_ = home_.begin();
};

}  // namespace sw
