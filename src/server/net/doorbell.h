// Wakes a thread that waits for its socket. It takes a descriptor only once it is installed.
#pragma once

#include <atomic>

#include "server/net/file_descriptor.h"

namespace sw {

class Doorbell {
 public:
  // Any thread may ring. A ring lasts until silence(), but one before install() is lost.
  void ring() const;

  // These are for the thread that waits. Installing twice does nothing.
  void install();
  void silence() const;
  int descriptor() const { return event_.get(); }

 private:
  FileDescriptor event_;
  std::atomic<bool> is_installed_{false};
};

}  // namespace sw
