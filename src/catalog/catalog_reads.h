// What some work, such as binding or planning, asked of the catalog, and the answers that it got.
// The work would come out the same under any snapshot that gives the same answers. Immutable once
// its recording has ended, and then thread-safe.
//
// Every lookup in a CatalogSnapshot comes down to a few questions, and those are what is recorded,
// so no kind of object needs code here. "Nothing has that name" is an answer like any other, which
// is how a new table earlier on the search path is noticed.
//
// Objects are immutable, so an answer is the same if it is the same pointer. The answers are kept
// alive, or a new object could take the address of an old one.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "catalog/entries/catalog_object.h"

namespace sw {

class CatalogSnapshot;

class CatalogReads {
 public:
  // While one exists, the lookups of its thread go to `reads`, or nowhere if that is null. It goes
  // by the thread because lookups are also made from far below the binder, as when a type reads a
  // literal, and one that was missed would leave a wrong plan in use.
  class Recording {
   public:
    explicit Recording(CatalogReads* reads) : outer_(std::exchange(recording_, reads)) {}
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording() { recording_ = outer_; }

   private:
    CatalogReads* outer_;
  };

  // For CatalogSnapshot. These do nothing outside a recording.
  static void note_object(Oid oid, const ObjectPtr& answer);
  static void note_name(const std::string& key, const ObjectPtr& answer);
  static void note_namesakes(const std::string& key, const std::vector<ObjectPtr>& answer);
  static void note_dependents(Oid oid, std::optional<ObjectKind> kind,
                              const std::vector<ObjectPtr>& answer);
  static void note_scan();

  // Whether `catalog` gives the same answers. The caller keeps in `known_version` the latest
  // version that did, which at first is the one under which the work began.
  bool hold_in(const CatalogSnapshot& catalog, std::uint64_t& known_version) const;

 private:
  template <typename Question, typename Answer>
  void note(std::map<Question, Answer>& answers, const Question& question, const Answer& answer);
  bool are_answered_alike_by(const CatalogSnapshot& catalog) const;

  static inline constinit thread_local CatalogReads* recording_ = nullptr;

  std::map<Oid, ObjectPtr> objects_;
  std::map<std::string, ObjectPtr> names_;
  std::map<std::string, std::vector<ObjectPtr>> namesakes_;
  std::map<std::pair<Oid, std::optional<ObjectKind>>, std::vector<ObjectPtr>> dependents_;
  // Set if the work read every object, or if an answer changed under it while it waited for a lock.
  bool suit_no_other_version_ = false;
};

}  // namespace sw
