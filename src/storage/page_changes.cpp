#include "storage/page_changes.h"

#include <algorithm>
#include <vector>

#include "base/check.h"
#include "base/injection.h"
#include "base/sql_error.h"
#include "wal/wal.h"

namespace sw {

// The record's payload is the file's id and then, for each operation, its page number as a varint,
// its code, its length in two bytes and its own bytes. Recovery reads it back.
struct PageChanges::Draft {
  struct Op {
    Frame* frame;
    RedoFunction redo;
    // Within the payload.
    std::size_t begin;
    std::size_t end = 0;
  };

  ByteBuffer payload;
  std::vector<Op> ops;
  std::vector<Frame*> frames;

  void end_op() {
    Op& op = ops.back();
    op.end = payload.size();
    SW_CHECK(op.end - op.begin <= UINT16_MAX);
    store(payload.data() + op.begin - sizeof(std::uint16_t),
          static_cast<std::uint16_t>(op.end - op.begin));
  }

  // Past the point of no return: the record is in the log.
  void run(Lsn lsn) noexcept {
    for (Frame* frame : frames) frame->begin_change();
    try {
      for (const Op& op : ops) {
        ByteReader in(Bytes(payload.data() + op.begin, op.end - op.begin));
        op.redo(op.frame->data, in);
      }
    } catch (const std::exception& error) {
      panic(error.what());
    }
    for (Frame* frame : frames) {
      store(frame->data, lsn);
      frame->end_change();
    }
  }

  // An unlogged page counts its changes where a logged one has its LSN.
  Lsn next_unlogged_lsn() const {
    Lsn newest = Lsn::kNone;
    for (const Frame* frame : frames) newest = std::max(newest, page_lsn(frame->data));
    return Lsn{raw(newest) + 1};
  }

  void clear() {
    payload.clear();
    ops.clear();
    frames.clear();
  }
};

PageChanges::PageChanges(BufferPool& pool, TxnId txn) : pool_(pool), txn_(txn) {}

PageChanges::~PageChanges() { draft_->clear(); }

OpWriter PageChanges::begin_op(WriteGuard& page, PageOpCode code, RedoFunction redo) {
  Draft& draft = *draft_;
  Frame* frame = page.frame_;
  const DataFile* file = frame->file.load(std::memory_order_relaxed);
  OpWriter out(draft.payload);
  if (draft.ops.empty()) {
    out.varint(raw(file->id()));
  } else {
    SW_CHECK(file == draft.frames.front()->file.load(std::memory_order_relaxed));
    draft.end_op();
  }
  out.varint(page.page_no());
  // The length follows the code, and is filled in once it is known.
  store(draft.payload.extend(sizeof code + sizeof(std::uint16_t)), code);
  Draft::Op& op = draft.ops.emplace_back();
  op.frame = frame;
  op.redo = redo;
  op.begin = draft.payload.size();
  if (std::ranges::find(draft.frames, frame) == draft.frames.end()) draft.frames.push_back(frame);
  return out;
}

void PageChanges::apply() {
  Draft& draft = *draft_;
  if (draft.ops.empty()) return;
  draft.end_op();

  // Dirty first: a checkpoint whose redo point follows the record must find these pages.
  for (Frame* frame : draft.frames) frame->mark_dirty();
  const DataFile& file = *draft.frames.front()->file.load(std::memory_order_relaxed);
  const Lsn lsn = file.persistence() == Persistence::kLogged
                      ? pool_.wal_.append(RecordKind::kPageChanges, txn_, draft.payload.bytes())
                      : draft.next_unlogged_lsn();
  injection_point("page_changes.logged");
  draft.run(lsn);
  draft.clear();
}

void RedoRegistry::add(PageOpCode code, RedoFunction redo) {
  SW_CHECK(functions_[code] == nullptr || functions_[code] == redo);
  functions_[code] = redo;
}

RedoFunction RedoRegistry::find(PageOpCode code) const {
  if (functions_[code] == nullptr) {
    throw corrupted(fmt::format("WAL record has the unknown page operation {}", code));
  }
  return functions_[code];
}

}  // namespace sw
