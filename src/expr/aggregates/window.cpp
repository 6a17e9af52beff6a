// The signatures of the window functions, which the executor implements.
#include "expr/function_family.h"

namespace sw {

void add_window_functions(FunctionRegistry& registry) {
  using enum WindowKind;
  registry.add_window("row_number() -> int8", kRowNumber);
  registry.add_window("rank() -> int8", kRank);
  registry.add_window("dense_rank() -> int8", kDenseRank);
  registry.add_window("percent_rank() -> float8", kPercentRank);
  registry.add_window("cume_dist() -> float8", kCumeDist);
  registry.add_window("ntile(int4) -> int4", kNtile);
  registry.add_window("first_value(anyelement) -> anyelement", kFirstValue);
  registry.add_window("last_value(anyelement) -> anyelement", kLastValue);
  registry.add_window("nth_value(anyelement, int4) -> anyelement", kNthValue);
  for (const WindowKind kind : {kLag, kLead}) {
    const std::string name = kind == kLag ? "lag" : "lead";
    registry.add_window(name + "(anyelement) -> anyelement", kind);
    registry.add_window(name + "(anyelement, int4) -> anyelement", kind);
    registry.add_window(name + "(anycompatible, int4, anycompatible) -> anycompatible", kind);
  }
}

}  // namespace sw
