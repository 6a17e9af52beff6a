// Spells a user's routine as pg_get_functiondef() and its kin do. Clients parse it.
#pragma once

#include <string>

#include "catalog/catalog_session.h"
#include "catalog/entries/routine_entry.h"

namespace sw {

class RoutineWriter {
 public:
  RoutineWriter(CatalogSession& session, const RoutineEntry& routine)
      : session_(session), routine_(routine) {}

  std::string definition() const;
  std::string arguments(bool with_defaults) const;
  std::string result() const;
  std::string default_of(const RoutineParameter& parameter) const;
  // Requires: it has `queries`.
  std::string standard_body() const;

 private:
  std::string type(ColumnType type) const;
  std::string properties() const;

  CatalogSession& session_;
  const RoutineEntry& routine_;
};

}  // namespace sw
