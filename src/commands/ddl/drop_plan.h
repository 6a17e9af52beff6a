// Dropping objects together with whatever depends on them.
//
// A table's indexes, statistics and owned sequences go with it unasked. Views, foreign keys,
// defaults, what uses a type and the contents of a schema go only with CASCADE, and otherwise make
// the drop fail.
#pragma once

#include <map>

#include "commands/command.h"

namespace sw {

class DropPlan {
 public:
  explicit DropPlan(Command& command) : command_(command) {}

  // Locks an object, and what goes with it unasked.
  void add(Oid oid);
  // The same, unless it no longer belongs to or depends on `owner` once it is locked.
  void add_part(Oid oid, Oid owner);
  // The same for an object that needs CASCADE. `cause` is such as "column a of table t".
  void add_dependent(Oid oid, Oid owner, const std::string& cause);
  // Notes a dependent that the caller removes by itself.
  void note_dependent(std::string description, std::string cause);

  // Throws 2BP01 if there are dependents and no `cascade`. `subject` is what the statement asked to
  // drop, or empty if that was several things.
  void execute(bool cascade, const std::string& subject);
  // Drops everything, and reports nothing.
  void execute_quietly();

 private:
  struct Dependent {
    std::string description;
    std::string cause;
  };

  ObjectPtr lock(Oid oid);
  // Null if the tie to `owner` is gone by then.
  ObjectPtr lock_if_tied(Oid oid, Oid owner);
  void find_dependents();
  void find_dependents_of(const CatalogObject& object);
  void find_surviving_tables();
  void describe_references(const TableEntry& table);
  void refuse(const std::string& subject) const;
  void announce() const;
  void remove_references(TableEntry& table) const;
  void remove_all();
  bool is_doomed(Oid oid) const { return doomed_.contains(oid); }

  Command& command_;
  std::map<Oid, ObjectPtr> doomed_;
  std::vector<ObjectPtr> unexamined_;
  // Tables that stay, but lose a foreign key or a default.
  std::map<Oid, TablePtr> survivors_;
  std::vector<Dependent> dependents_;
};

// Gives back the files or the counter of an object, and takes it out of the catalog.
void remove_object(Command& command, const CatalogObject& object, bool with_its_table);

}  // namespace sw
