// Prints a path in PostgreSQL's canonical form, but with parentheses wherever it would otherwise be
// read back as another.
#include "base/stack_depth.h"
#include "types/conversion.h"
#include "types/json/json.h"
#include "types/json/json_path.h"

namespace sw {
namespace {

class JsonPathWriter {
 public:
  explicit JsonPathWriter(std::string& out) : out_(out) {}

  // An operator gets parentheses if it binds no tighter than `context`.
  void write(Bytes expression, int context = 0) {
    check_stack_depth();
    const PathStep first(expression);
    const bool is_enclosed =
        first.rest.empty() ? precedence_of(first) <= context : !takes_accessors(first);
    if (is_enclosed) out_.push_back('(');
    write_head(first);
    if (is_enclosed) out_.push_back(')');
    for (Bytes rest = first.rest; !rest.empty(); rest = PathStep(rest).rest) {
      write_accessor(PathStep(rest));
    }
  }

  static constexpr int kSignPrecedence = 6;

 private:
  using enum PathStepKind;

  static int precedence_of(const PathStep& step) {
    if (step.kind == kPlus || step.kind == kMinus) return kSignPrecedence;
    const int precedence = path_operator_precedence(step.kind);
    return precedence != 0 ? precedence : kSignPrecedence + 1;
  }

  static bool takes_accessors(const PathStep& step) {
    if (step.kind == kConstant)
      return JsonView::of_binary(step.payload).kind() != JsonKind::kNumber;
    return step.kind <= kLast;
  }

  void write_between(std::string_view opening, Bytes expression, std::string_view closing) {
    out_ += opening;
    write(expression);
    out_ += closing;
  }

  void write_head(const PathStep& step) {
    switch (step.kind) {
      case kConstant:
        return append_jsonb_text(JsonView::of_binary(step.payload), out_);
      case kVariable:
        out_.push_back('$');
        return append_json_string(step.payload, out_);
      case kRoot:
        return out_.push_back('$');
      case kCurrent:
        return out_.push_back('@');
      case kLast:
        out_ += "last";
        return;
      case kPlus:
      case kMinus:
        out_ += path_step_name(step.kind);
        return write(step.left(), kSignPrecedence);
      case kNot:
        return write_between("!(", step.left(), ")");
      case kIsUnknown:
        return write_between("(", step.left(), ") is unknown");
      case kExists:
        return write_between("exists (", step.left(), ")");
      case kLikeRegex:
        return write_like_regex(step);
      default:
        write(step.left(), precedence_of(step));
        out_ += fmt::format(" {} ", path_step_name(step.kind));
        write(step.right(), precedence_of(step));
    }
  }

  void write_like_regex(const PathStep& step) {
    write(step.left(), kSignPrecedence);
    out_ += " like_regex ";
    append_json_string(step.pattern(), out_);
    if (!step.flags().empty()) out_ += fmt::format(" flag \"{}\"", step.flags());
  }

  void write_accessor(const PathStep& step) {
    switch (step.kind) {
      case kMember:
        out_.push_back('.');
        return append_json_string(step.payload, out_);
      case kAllMembers:
      case kAllElements:
        out_ += step.kind == kAllMembers ? ".*" : "[*]";
        return;
      case kElements:
        return write_subscripts(step);
      case kDescendants:
        return write_levels(load<PathLevels>(step.payload.data()));
      case kFilter:
        return write_between("?(", step.left(), ")");
      default:
        out_ += fmt::format(".{}(", path_step_name(step.kind));
        if (!step.operands.empty()) write(step.left());
        out_.push_back(')');
    }
  }

  void write_subscripts(const PathStep& step) {
    out_.push_back('[');
    for (ByteReader in(step.operands); !in.at_end();) {
      write(in.sized());
      if (const Bytes end = in.sized(); !end.empty()) write_between(" to ", end, "");
      out_.push_back(in.at_end() ? ']' : ',');
    }
  }

  void write_levels(PathLevels levels) {
    const auto spell = [](std::uint32_t level) {
      return level == PathLevels::kLast ? "last" : std::to_string(level);
    };
    out_ += ".**";
    if (levels.first == levels.last) {
      out_ += fmt::format("{{{}}}", spell(levels.first));
    } else if (levels.first != 0 || levels.last != PathLevels::kLast) {
      out_ += fmt::format("{{{} to {}}}", spell(levels.first), spell(levels.last));
    }
  }

  std::string& out_;
};

}  // namespace

void append_json_path_text(JsonPath path, std::string& out) {
  if (path.is_strict) out += "strict ";
  JsonPathWriter(out).write(path.expression, JsonPathWriter::kSignPrecedence);
}

}  // namespace sw
