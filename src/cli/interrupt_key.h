// Catches Ctrl-C for as long as it exists. There may be only one at a time.
#pragma once

#include <csignal>

#include "base/interrupt.h"

namespace sw {

class InterruptKey {
 public:
  // Each press cancels `interrupt`, unless that is null, and makes a blocked call fail with EINTR.
  explicit InterruptKey(Interrupt* interrupt);
  InterruptKey(const InterruptKey&) = delete;
  InterruptKey& operator=(const InterruptKey&) = delete;
  ~InterruptKey();

  // Throws 57014 if it was pressed since the last forget().
  static void check();
  static void forget();

 private:
  struct sigaction previous_{};
};

}  // namespace sw
