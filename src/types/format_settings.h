// The settings that decide how values are read from text and written as text.
#pragma once

#include <cstdint>
#include <string>

namespace sw {

struct FormatSettings {
  std::string default_text_search_config = "pg_catalog.english";
  std::string time_zone = "UTC";
  std::int64_t extra_float_digits = 1;
};

}  // namespace sw
