#include "heap/heap_ops.h"

#include <array>
#include <initializer_list>

#include "base/check.h"
#include "sort/short_bytes.h"

namespace sw {
namespace {

void write_stamp(Stamp stamp, OpWriter& out) {
  out.varint(raw(stamp.txn));
  out.varint(stamp.command);
}

Stamp read_stamp(ByteReader& in) {
  const TxnId txn{in.varint()};
  return {txn, static_cast<CommandId>(in.varint())};
}

void write_slot_number(SlotNo slot, OpWriter& out) { out.fixed(static_cast<std::uint8_t>(slot)); }
SlotNo read_slot_number(ByteReader& in) { return in.fixed<std::uint8_t>(); }

void store_inserter(char* version, Stamp inserter) {
  store(version + Version::kInserterIdOffset, inserter.txn);
  store(version + Version::kInserterCommandOffset, inserter.command);
}

void store_deleter(char* version, Stamp deleter, Tid next, std::uint8_t flags) {
  store(version + Version::kDeleterIdOffset, deleter.txn);
  store(version + Version::kDeleterCommandOffset, deleter.command);
  store(version + Version::kNextPageOffset, next.page);
  store(version + Version::kNextSlotOffset, static_cast<std::uint8_t>(next.slot));
  const int kept = version[Version::kImageOffset] & ~(Version::kHotUpdated | Version::kKeyChanged);
  version[Version::kImageOffset] = static_cast<char>(kept | flags);
}

// The mutable counterpart of HeapPage, which only redo functions may have.
class PageEditor : public HeapPage {
 public:
  explicit PageEditor(char* page) : HeapPage(page), page_(page) {
    if (page_kind(page) != PageKind::kUnused) return;
    format_page(page, PageKind::kHeap, kLayoutVersion);
    set_field(kVersionsStartOffset, kPageBytes);
  }

  // Adds a version whose image is the concatenation of `pieces`.
  void insert(SlotNo number, Stamp inserter, std::initializer_list<Bytes> pieces) {
    std::size_t length = Version::kImageOffset;
    for (const Bytes piece : pieces) length += piece.size();
    SW_CHECK(number < kMaxSlots && length + sizeof(Slot) <= free_bytes());

    if (number == slot_count()) {
      set_field(kSlotCountOffset, number + 1);
    } else {
      set_field(kUnusedCountOffset, unused_count() - 1);
    }
    const std::size_t offset = load<std::uint16_t>(page_ + kVersionsStartOffset) - length;
    set_field(kVersionsStartOffset, offset);
    set_slot(number, {static_cast<std::uint16_t>(offset), static_cast<std::uint16_t>(length)});

    char* const data = page_ + offset;
    char* to = data + Version::kImageOffset;
    for (const Bytes piece : pieces) to = put_bytes(to, piece);
    store_inserter(data, inserter);
    store_deleter(data, {}, {}, 0);
  }

  void set_inserter(SlotNo number, Stamp inserter) {
    store_inserter(version_data(number), inserter);
  }
  void set_deleter(SlotNo number, Stamp deleter, Tid next, std::uint8_t flags) {
    store_deleter(version_data(number), deleter, next, flags);
  }

  void set_slot(SlotNo number, Slot where) {
    store(page_ + kSlotsOffset + number * sizeof(Slot), where);
  }

  // Precedes the change that makes a version obsolete.
  void note_deleter(TxnId txn) {
    const bool is_sole = obsolete_count() == 0 || has_sole_deleter(txn);
    store(page_ + kSoleDeleterOffset, static_cast<std::uint32_t>(is_sole ? raw(txn) : 0));
  }
  void count_obsolete() { set_field(kObsoleteCountOffset, obsolete_count() + 1); }

  // Packs the versions at the end of the page, and drops unused slots from the end of the array.
  void compact() {
    SlotNo count = slot_count();
    while (count > 0 && slot(count - 1).offset == Slot::kUnused) --count;

    std::array<char, kPageBytes> packed;
    std::size_t start = kPageBytes;
    std::size_t unused = 0;
    std::size_t obsolete = 0;
    for (SlotNo number = 0; number < count; ++number) {
      const Slot where = slot(number);
      unused += where.offset == Slot::kUnused;
      if (!where.has_version()) continue;
      obsolete += version(number).deleter().is_set();
      start -= where.length;
      std::memcpy(packed.data() + start, page_ + where.offset, where.length);
      set_slot(number, {static_cast<std::uint16_t>(start), where.length});
    }
    std::memcpy(page_ + start, packed.data() + start, kPageBytes - start);
    set_field(kSlotCountOffset, count);
    set_field(kVersionsStartOffset, start);
    set_field(kUnusedCountOffset, unused);
    set_field(kObsoleteCountOffset, obsolete);
  }

 private:
  char* version_data(SlotNo number) {
    SW_CHECK(slot(number).has_version());
    return page_ + slot(number).offset;
  }
  void set_field(std::size_t offset, std::size_t value) {
    store(page_ + offset, static_cast<std::uint16_t>(value));
  }

  char* page_;
};

}  // namespace

void HeapInsert::encode(OpWriter& out) const {
  write_stamp(inserter, out);
  out.varint(images.size());
  for (const Bytes image : images) out.sized(image);
}

void HeapInsert::redo(char* page, ByteReader& in) {
  PageEditor editor(page);
  const Stamp inserter = read_stamp(in);
  SlotNo slot = 0;
  for (std::uint64_t count = in.varint(); count > 0; --count) {
    slot = editor.find_unused(slot);
    editor.insert(slot, inserter, {in.sized()});
  }
}

void HeapInsertSuccessor::encode(OpWriter& out) const {
  // The flags differ anyway, so only what follows them is compared.
  const Bytes before = old_image.substr(1);
  const Bytes after = image.substr(1);
  const std::size_t prefix = common_prefix_bytes(before, after);
  const std::size_t suffix = common_suffix_bytes(before.substr(prefix), after.substr(prefix));

  write_stamp(inserter, out);
  write_slot_number(old_slot, out);
  out.fixed(static_cast<std::uint8_t>(image[0] | (heap_only ? Version::kHeapOnly : 0)));
  out.varint(prefix);
  out.varint(suffix);
  out.sized(after.substr(prefix, after.size() - prefix - suffix));
}

void HeapInsertSuccessor::redo(char* page, ByteReader& in) {
  PageEditor editor(page);
  const Stamp inserter = read_stamp(in);
  const Bytes before = editor.version(read_slot_number(in)).image().substr(1);
  const Bytes flags = in.bytes(1);
  const Bytes prefix = before.substr(0, in.varint());
  const Bytes suffix = before.substr(before.size() - in.varint());
  editor.insert(editor.find_unused(), inserter, {flags, prefix, in.sized(), suffix});
}

void HeapDelete::encode(OpWriter& out) const {
  write_slot_number(slot, out);
  write_stamp(deleter, out);
  out.varint(next.pack());
  out.fixed(flags);
}

void HeapDelete::redo(char* page, ByteReader& in) {
  PageEditor editor(page);
  const SlotNo slot = read_slot_number(in);
  const Stamp deleter = read_stamp(in);
  const Tid next = Tid::unpack(in.varint());
  editor.note_deleter(deleter.txn);
  if (!editor.version(slot).deleter().is_set()) editor.count_obsolete();
  editor.set_deleter(slot, deleter, next, in.fixed<std::uint8_t>());
}

void HeapRetract::encode(OpWriter& out) const { write_slot_number(slot, out); }

void HeapRetract::redo(char* page, ByteReader& in) {
  PageEditor editor(page);
  editor.set_inserter(read_slot_number(in), {});
  editor.note_deleter(TxnId::kNone);
  editor.count_obsolete();
}

void HeapPrune::encode(OpWriter& out) const {
  out.varint(edits.size());
  for (const Edit& edit : edits) {
    write_slot_number(edit.slot, out);
    out.fixed(edit.action);
    if (edit.action == Action::kRedirect) write_slot_number(edit.target, out);
  }
}

void HeapPrune::redo(char* page, ByteReader& in) {
  PageEditor editor(page);
  for (std::uint64_t count = in.varint(); count > 0; --count) {
    const SlotNo slot = read_slot_number(in);
    switch (in.fixed<Action>()) {
      case Action::kFree:
        editor.set_slot(slot, {Slot::kUnused});
        break;
      case Action::kKill:
        editor.set_slot(slot, {Slot::kDead});
        break;
      case Action::kRedirect:
        editor.set_slot(slot, {Slot::kRedirect, read_slot_number(in)});
        break;
      case Action::kClearDeleter:
        editor.set_deleter(slot, {}, {}, 0);
        break;
    }
  }
  editor.compact();
}

void register_heap_redo(RedoRegistry& registry) {
  registry.add<HeapInsert, HeapInsertSuccessor, HeapDelete, HeapRetract, HeapPrune>();
}

}  // namespace sw
