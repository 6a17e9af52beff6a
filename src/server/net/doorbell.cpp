#include "server/net/doorbell.h"

#include <sys/eventfd.h>

#include "io/descriptor_cache.h"

namespace sw {

void Doorbell::ring() const {
  if (is_installed_) eventfd_write(event_.get(), 1);
}

void Doorbell::install() {
  if (is_installed_) return;
  event_ = FileDescriptor(open_beside_files([] { return eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK); }));
  if (!event_.is_open()) throw system_call_error("wait for", "notifications");
  is_installed_ = true;
}

void Doorbell::silence() const {
  eventfd_t rings = 0;
  eventfd_read(event_.get(), &rings);
}

}  // namespace sw
