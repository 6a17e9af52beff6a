// The only way to change a page. An operation is encoded into the WAL and then applied by its own
// redo function, so every change exercises the code that recovery will run.
//
//   struct HeapDelete {
//     static constexpr PageOpCode kCode = kHeapOps + 2;
//     void encode(OpWriter& out) const;
//     static void redo(char* page, ByteReader& in);
//   };
//
// redo() depends on nothing but the page and the encoded bytes, and leaves the LSN alone. Whatever
// can fail is checked beforehand: a throw from redo() stops the process.
#pragma once

#include <array>
#include <cstdint>

#include "base/byte_buffer.h"
#include "base/ids.h"
#include "base/thread_spare.h"
#include "storage/buffer_pool.h"

namespace sw {

// Stored: never renumber. Each owner of pages has a range of 32 codes.
using PageOpCode = std::uint8_t;
inline constexpr PageOpCode kHeapOps = 32;
inline constexpr PageOpCode kBTreeOps = 64;
inline constexpr PageOpCode kGistOps = 96;

using OpWriter = BasicByteWriter<ByteBuffer>;
using RedoFunction = void (*)(char* page, ByteReader& in);

// Changes to a few pages of one file that reach the log as one atomic record.
class PageChanges {
 public:
  // `txn` is the transaction whose id the changes put on a page, if any.
  explicit PageChanges(BufferPool& pool, TxnId txn = TxnId::kNone);
  ~PageChanges();

  // Encodes `op` now, so what it refers to may then go. `page` must stay latched, and unmoved,
  // until apply(). A page may be given several operations.
  template <typename Op>
  void add(WriteGuard& page, const Op& op) {
    OpWriter out = begin_op(page, Op::kCode, &Op::redo);
    op.encode(out);
  }

  // Marks the pages dirty, logs the record, runs the operations and stamps the LSN. If it throws
  // (53100: no room for the log), nothing has changed.
  void apply();

 private:
  struct Draft;

  OpWriter begin_op(WriteGuard& page, PageOpCode code, RedoFunction redo);

  BufferPool& pool_;
  TxnId txn_;
  ThreadSpare<Draft> draft_;
};

template <typename Op>
void log_and_apply(BufferPool& pool, WriteGuard& page, const Op& op, TxnId txn = TxnId::kNone) {
  PageChanges changes(pool, txn);
  changes.add(page, op);
  changes.apply();
}

// The operations that recovery knows.
class RedoRegistry {
 public:
  template <typename... Ops>
  void add() {
    (add(Ops::kCode, &Ops::redo), ...);
  }
  void add(PageOpCode code, RedoFunction redo);

  // Throws XX001 for an unknown code.
  RedoFunction find(PageOpCode code) const;

 private:
  std::array<RedoFunction, 256> functions_{};
};

}  // namespace sw
