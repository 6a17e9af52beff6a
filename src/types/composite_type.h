// The Type of a composite, and the versions of its attributes. Thread-safe for readers; the caller
// keeps writers apart.
//
// One object stands for the type through all its versions, because types are compared by address.
// Comparing, hashing and making keys need the attributes but are given no session, so the type
// holds two versions itself: the committed one, and that of the one transaction that may be
// altering it. A thread gets the second if it works for that transaction's session.
#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <string>

#include "base/working_session.h"
#include "types/composite.h"

namespace sw {

struct CompositeVersion {
  // As messages spell the type.
  std::string display_name;
  CompositeAttributes attributes;

  bool operator==(const CompositeVersion&) const = default;
};

class CompositeType final : public Type {
 public:
  // Also makes the type of its arrays, which it owns.
  CompositeType(Oid oid, Oid array_oid, Oid relation, std::string name, CompositeVersion first);

  // That whose row type it is.
  Oid relation() const { return relation_; }
  // Lasts as long as the type.
  const CompositeVersion& version() const;

  // Shows `next` to the calling thread's session alone. Returns what withdraw() takes to undo that.
  const CompositeVersion* propose(CompositeVersion next);
  void withdraw(const CompositeVersion* earlier_proposal) noexcept;
  // Shows the proposed version, if any, to all.
  void commit() noexcept;
  // Requires: nobody has read a version, and none is proposed.
  void free_old_versions() noexcept;

  std::string display_name(std::int32_t modifier = -1) const override;
  // Both check the domains of the attributes.
  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override;
  Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const override;
  void append_text(Value value, const FormatContext& context, std::string& out) const override;
  void append_binary(Value value, const FormatContext& context, std::string& out) const override;

  bool is_ordered() const override;
  int compare(Value left, Value right) const override;
  // Adding an attribute changes no key. Dropping one does.
  void append_key(Value value, std::string& out) const override;
  Value read_key(Bytes& key, Arena& arena) const override;
  bool key_is_lossless() const override { return false; }

 private:
  const Oid relation_;
  std::unique_ptr<Type> array_;
  std::list<CompositeVersion> versions_;
  std::atomic<const CompositeVersion*> committed_;
  std::atomic<const CompositeVersion*> proposed_{nullptr};
  std::atomic<WorkingSession::Id> proposer_{nullptr};
};

// Requires: is_composite(type).
inline const CompositeType& as_composite(const Type& type) {
  return static_cast<const CompositeType&>(type);
}

}  // namespace sw
