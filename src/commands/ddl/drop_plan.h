// Dropping objects, or parts of them, together with whatever depends on them. It follows the edges
// of the dependency graph, and knows no kind of object's own rules.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "commands/command.h"

namespace sw {

class DropPlan {
 public:
  explicit DropPlan(Command& command) : command_(command) {}

  // Locks it. Does nothing if it is gone by then.
  void add(const ObjectAddress& address);

  // Throws 2BP01 if something goes that was not asked for and does not go unasked, unless
  // `cascade`. `subject` is what the statement asked to drop, or empty if that was several things.
  void execute(bool cascade, const std::string& subject);
  // Drops everything, and reports nothing.
  void execute_quietly();

 private:
  void doom(const ObjectAddress& address, std::optional<ObjectAddress> cause);
  void follow_edges();
  Dependencies locked_dependencies_on(const ObjectAddress& address);
  bool is_doomed(const ObjectAddress& address) const;
  // The doomed that need CASCADE, in the order in which they were found.
  std::vector<ObjectAddress> unasked() const;
  std::string describe(const ObjectAddress& address) const;
  void refuse(const std::vector<ObjectAddress>& dependents, const std::string& subject) const;
  void announce(const std::vector<ObjectAddress>& dependents) const;
  void remove_all();

  Command& command_;
  // Each with what it depends on, if that is the only reason why it goes.
  std::map<ObjectAddress, std::optional<ObjectAddress>> doomed_;
  std::vector<ObjectAddress> in_order_;
};

// Gives back the files or the counter of an object, and takes it out of the catalog.
void remove_object(Command& command, const CatalogObject& object, bool with_its_table);

}  // namespace sw
