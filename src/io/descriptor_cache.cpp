#include "io/descriptor_cache.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

namespace sw {
namespace {

constexpr mode_t kFileMode = 0600;
constexpr std::size_t kSpareDescriptors = 4;
// The standard streams, listeners and their spares, and whatever libraries open for a moment.
constexpr std::size_t kOtherDescriptors = 16;
constexpr std::size_t kLeastCachedDescriptors = 8;
// With a millisecond's pause after each, for other threads to finish with theirs.
constexpr int kTriesForDescriptor = 2000;

std::size_t descriptor_limit() {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_cur;
}

std::size_t descriptors_for_files() {
  return std::max(descriptor_limit() / 4, kLeastCachedDescriptors);
}

bool lacks_descriptors(int error) { return error == EMFILE || error == ENFILE; }

int open_path(const std::string& path, int flags) {
  return ::open(path.c_str(), flags | O_CLOEXEC, kFileMode);
}

// A file system that cannot do it refuses here, and the file goes on as before.
void set_direct(int descriptor) {
  ::fcntl(descriptor, F_SETFL, ::fcntl(descriptor, F_GETFL) | O_DIRECT);
}

}  // namespace

class DescriptorCache {
 public:
  // Never destroyed, because a database may be closed by the destructor of a static object.
  static DescriptorCache& instance() {
    static auto* const cache = new DescriptorCache();
    return *cache;
  }

  int acquire(FunctionRef<int()> open) {
    const std::size_t capacity = descriptors_for_files();
    while (open_count() >= capacity && evict()) {
    }
    for (int tries = 0;;) {
      const int descriptor = open();
      const int error = errno;
      if (descriptor >= 0) {
        const std::scoped_lock lock(mutex_);
        ++open_count_;
        restock();
        return descriptor;
      }
      if (error == EINTR || (lacks_descriptors(error) && (evict() || spend_spare()))) continue;
      if (!lacks_descriptors(error) || open_count() == 0 || ++tries == kTriesForDescriptor) {
        errno = error;
        return -1;
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }

  void release(int descriptor) {
    ::close(descriptor);
    const std::scoped_lock lock(mutex_);
    --open_count_;
    restock();
  }

  // Closes the descriptor of a file that has not been used lately, if there is one. That frees a
  // number only if no spare is missing.
  bool evict() {
    CachedDescriptor* victim = choose_victim();
    if (victim == nullptr) return false;
    const std::unique_lock lock(victim->latch_, std::adopt_lock);
    victim->give_up();
    return true;
  }

  // These two require the file's latch.
  void enlist(CachedDescriptor& file) {
    const std::scoped_lock lock(mutex_);
    evictable_.splice(evictable_.end(), file.home_);
  }
  void delist(CachedDescriptor& file) {
    const std::scoped_lock lock(mutex_);
    if (file.home_.empty()) file.home_.splice(file.home_.end(), evictable_, file.node_);
  }

  // A nameless file could not be opened again, so it keeps its descriptor. They may have half of
  // the cache, and nothing that the spares need.
  bool admit_nameless() {
    const std::scoped_lock lock(mutex_);
    if (spare_count_ < spares_.size() || nameless_count_ >= descriptors_for_files() / 2) {
      return false;
    }
    ++nameless_count_;
    return true;
  }
  void dismiss_nameless() {
    const std::scoped_lock lock(mutex_);
    --nameless_count_;
  }

 private:
  std::size_t open_count() {
    const std::scoped_lock lock(mutex_);
    return open_count_;
  }

  // A clock: the first round may only clear the marks of use. The victim comes latched.
  CachedDescriptor* choose_victim() {
    const std::scoped_lock lock(mutex_);
    for (std::size_t steps = 2 * evictable_.size(); steps > 0; --steps) {
      CachedDescriptor* file = evictable_.front();
      evictable_.splice(evictable_.end(), evictable_, file->node_);
      if (!file->was_used_.exchange(false) && file->latch_.try_lock()) return file;
    }
    return nullptr;
  }

  bool spend_spare() {
    const std::scoped_lock lock(mutex_);
    if (spare_count_ == 0) return false;
    ::close(spares_[--spare_count_]);
    return true;
  }

  // Spares are held only while some file is open. Requires the mutex.
  void restock() {
    while (open_count_ == 0 && spare_count_ > 0) ::close(spares_[--spare_count_]);
    while (open_count_ > 0 && spare_count_ < spares_.size()) {
      const int spare = open_placeholder();
      if (spare < 0) return;
      spares_[spare_count_++] = spare;
    }
  }

  std::mutex mutex_;
  std::size_t open_count_ = 0;
  std::size_t nameless_count_ = 0;
  std::list<CachedDescriptor*> evictable_;
  std::array<int, kSpareDescriptors> spares_{};
  std::size_t spare_count_ = 0;
};

std::size_t descriptors_for_clients() {
  const std::size_t limit = descriptor_limit();
  return limit - std::min(limit, descriptors_for_files() + kSpareDescriptors + kOtherDescriptors);
}

int open_beside_files(FunctionRef<int()> open) {
  while (true) {
    const int descriptor = open();
    const int error = errno;
    if (descriptor >= 0 || !lacks_descriptors(error) || !DescriptorCache::instance().evict()) {
      errno = error;
      return descriptor;
    }
  }
}

int open_placeholder() { return ::eventfd(0, EFD_CLOEXEC); }

HeldDescriptor::HeldDescriptor(const std::string& path, int flags)
    : descriptor_(DescriptorCache::instance().acquire([&] { return open_path(path, flags); })) {}

HeldDescriptor::~HeldDescriptor() {
  if (descriptor_ >= 0) DescriptorCache::instance().release(descriptor_);
}

CachedDescriptor::CachedDescriptor(std::string path) : path_(std::move(path)) {}

CachedDescriptor::~CachedDescriptor() {
  const std::scoped_lock lock(latch_);
  is_changed_ = false;
  if (descriptor_ >= 0) give_up();
  if (lifespan_ == Lifespan::kTemporary) ::unlink(path_.c_str());
  if (lifespan_ == Lifespan::kNameless) DescriptorCache::instance().dismiss_nameless();
}

bool CachedDescriptor::open(int flags) {
  const std::scoped_lock lock(latch_);
  return adopt([&] { return open_path(path_, flags); });
}

bool CachedDescriptor::create_temporary() {
  constexpr std::size_t kUniqueBytes = 6;
  const std::scoped_lock lock(latch_);
  const auto create = [&] {
    std::fill_n(path_.rbegin(), kUniqueBytes, 'X');
    return ::mkostemp(path_.data(), O_CLOEXEC);
  };
  if (!adopt(create)) return false;
  lifespan_ = Lifespan::kTemporary;
  if (DescriptorCache& cache = DescriptorCache::instance(); cache.admit_nameless()) {
    cache.delist(*this);
    lifespan_ = Lifespan::kNameless;
    ::unlink(path_.c_str());
  }
  return true;
}

CachedDescriptor::Use CachedDescriptor::use() {
  while (true) {
    was_used_.store(true, std::memory_order_relaxed);
    if (std::shared_lock lock(latch_); descriptor_ >= 0) return {std::move(lock), descriptor_};
    std::unique_lock lock(latch_);
    if (descriptor_ >= 0 || adopt([&] { return open_path(path_, O_RDWR); })) continue;
    const int error = errno;
    lock.unlock();
    errno = error;
    return {{}, -1};
  }
}

int CachedDescriptor::sync() {
  is_changed_ = false;
  while (sync_error_ == 0 && ::fdatasync(descriptor_) < 0) {
    if (errno != EINTR) sync_error_ = errno;
  }
  return sync_error_;
}

void CachedDescriptor::bypass_cache() {
  is_direct_ = true;
  set_direct(descriptor_);
}

bool CachedDescriptor::adopt(FunctionRef<int()> open) {
  DescriptorCache& cache = DescriptorCache::instance();
  descriptor_ = cache.acquire(open);
  if (descriptor_ < 0) return false;
  if (is_direct_) set_direct(descriptor_);
  was_used_ = true;
  cache.enlist(*this);
  return true;
}

void CachedDescriptor::give_up() {
  DescriptorCache& cache = DescriptorCache::instance();
  cache.delist(*this);
  if (is_changed_ && lifespan_ == Lifespan::kLasting) sync();
  cache.release(std::exchange(descriptor_, -1));
}

}  // namespace sw
