// A routine's SECURITY DEFINER and its SET clauses, for as long as it runs.
#pragma once

#include "catalog/entries/routine_entry.h"
#include "engine/settings/session_settings.h"

namespace sw {

struct SessionState;

class RoutineSettings {
 public:
  RoutineSettings(SessionState& session, RoutinePtr routine);
  RoutineSettings(const RoutineSettings&) = delete;
  RoutineSettings& operator=(const RoutineSettings&) = delete;
  // Without leave(), it undoes every change. The rollback that follows an error would too, but by
  // then the error has been made ready for the client, with the wrong role's privileges.
  ~RoutineSettings();

  // Undoes the routine's own clauses, and keeps what its statements have set.
  void leave();

 private:
  void enter(SessionState& session);

  SessionSettings& settings_;
  RoutinePtr routine_;
  const SessionSettings::Mark before_;
  SessionSettings::Mark entered_;
  bool has_left_ = false;
};

}  // namespace sw
