// Where the engine's exceptions become the public one.
#pragma once

#include <exception>

#include <sapwood/error.h>

#include "base/sql_error.h"

namespace sw {

// 53200 if there is no memory to describe it.
sapwood::Error public_error(const std::exception& error) noexcept;

// Calls `work`, and lets only a sapwood::Error escape.
template <typename Work>
auto with_public_errors(Work&& work) {
  try {
    return work();
  } catch (const std::exception& error) {
    throw public_error(error);
  }
}

}  // namespace sw
