// The signatures of the window functions, which the executor implements.
#include "expr/function_family.h"

namespace sw {

void add_window_functions(FunctionRegistry& registry) {
  registry.add_window("row_number() -> int8");
  registry.add_window("rank() -> int8");
  registry.add_window("dense_rank() -> int8");
  registry.add_window("percent_rank() -> float8");
  registry.add_window("cume_dist() -> float8");
  registry.add_window("ntile(int4) -> int4");
  registry.add_window("first_value(anyelement) -> anyelement");
  registry.add_window("last_value(anyelement) -> anyelement");
  registry.add_window("nth_value(anyelement, int4) -> anyelement");
  for (const std::string name : {"lag", "lead"}) {
    registry.add_window(name + "(anyelement) -> anyelement");
    registry.add_window(name + "(anyelement, int4) -> anyelement");
    registry.add_window(name + "(anycompatible, int4, anycompatible) -> anycompatible");
  }
}

}  // namespace sw
