// Takes dirty pages to their files, a batch at a time: first the log that describes them, then
// their double-write copies, then the pages. Thread-safe.
#pragma once

#include <memory>
#include <mutex>
#include <shared_mutex>
#include <vector>

#include "storage/double_write.h"
#include "storage/frame.h"
#include "storage/page.h"
#include "wal/wal.h"

namespace sw {

class PageWriter {
 public:
  // Works on copies, so no page is latched during I/O. Whoever has a batch must not wait for a
  // page's latch. Pages that it fails to write are dirty again when it is destroyed.
  class Batch {
   public:
    explicit Batch(PageWriter& writer);
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;
    ~Batch();

    bool is_full() const { return entries_.size() == writer_.batch_pages_; }
    // False if the frame is dirty, or being written by another, and could not be taken now.
    bool try_add(Frame& frame);
    // The same, for a caller that holds the frame's latch.
    bool add_latched(Frame& frame);
    // Call once. Pages that were added in their file's order are written together.
    void write();
    // As write(), and has the kernel start on them, so that a later sync comes as no flood.
    void write_through();

   private:
    struct Entry {
      Frame* frame;
      DataFile* file;
      PageNo page;
      bool needs_copy = false;
    };

    char* image(std::size_t index) const { return images_.get() + index * kPageBytes; }
    void protect();
    void leave_out_unprotected();
    void write_runs();

    PageWriter& writer_;
    std::shared_lock<Latch> cycle_lock_;
    std::vector<Entry> entries_;
    std::unique_ptr<char[]> images_;
    bool written_ = false;
  };

  PageWriter(Wal& wal, DoubleWrite& double_write, std::size_t frame_count);

  // Waits for the batches under way and holds new ones back, so that none spans two cycles.
  [[nodiscard]] std::unique_lock<Latch> pause() { return std::unique_lock(cycle_latch_); }

 private:
  Wal& wal_;
  DoubleWrite& double_write_;
  const std::size_t batch_pages_;
  Latch cycle_latch_;
};

}  // namespace sw
