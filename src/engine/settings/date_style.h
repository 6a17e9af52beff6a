#pragma once

#include "engine/settings/setting.h"

namespace sw {

// DateStyle, which lists a style and an order of fields. Whichever it leaves out stays as it was.
Setting date_style_setting();

}  // namespace sw
