// Keeps a freed page from being reused while someone may still come to it by a page number that
// they read before it was freed. Thread-safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>

namespace sw::gist {

class Visitors {
 public:
  // Lasts from before a search reads the root until it has read its last page.
  class Visit {
   public:
    explicit Visit(std::shared_ptr<Visitors> visitors) : visitors_(std::move(visitors)) {
      const std::scoped_lock lock(visitors_->mutex_);
      era_ = visitors_->era_;
      ++visitors_->recent_;
    }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() {
      const std::scoped_lock lock(visitors_->mutex_);
      --(era_ == visitors_->era_ ? visitors_->recent_ : visitors_->earlier_);
    }

   private:
    std::shared_ptr<Visitors> visitors_;
    std::uint64_t era_;
  };

  // Follows the record that frees them, and precedes any reuse.
  void note_pages_freed() {
    const std::scoped_lock lock(mutex_);
    ++era_;
    earlier_ += std::exchange(recent_, 0);
  }
  bool can_reuse_pages() const {
    const std::scoped_lock lock(mutex_);
    return earlier_ == 0;
  }

 private:
  mutable std::mutex mutex_;
  std::uint64_t era_ = 0;
  // The visits that began since pages were last freed, and before.
  std::size_t recent_ = 0;
  std::size_t earlier_ = 0;
};

}  // namespace sw::gist
