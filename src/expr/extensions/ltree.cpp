// The functions and operators of ltree. Its comparisons are registered with those of the other
// types.
#include "types/extensions/ltree.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "expr/extensions/aliases.h"
#include "expr/extensions/members.h"
#include "types/extensions/extension.h"

namespace sw {
namespace {

Value path_of_labels(const Call& call, LtreeLabels labels) {
  check_label_count(labels.size());
  return call.copy(fmt::format("{}", fmt::join(labels, ".")));
}

// From the label at `start` up to the one at `end`, counting from zero.
Value labels_between(const Call& call, LtreeLabels labels, std::int64_t start, std::int64_t end) {
  if (start < 0 || start >= std::ssize(labels) || start > end) {
    throw SqlError(SqlState::kInvalidParameterValue, "invalid positions");
  }
  return path_of_labels(call, labels.first(std::min(end, std::ssize(labels))).subspan(start));
}

Value ltree_subpath(const Call& call) {
  const std::vector<Bytes> labels = labels_of(call.bytes(0));
  const std::int64_t count = std::ssize(labels);
  std::int64_t start = call.integer(1);
  // As in PostgreSQL, an offset from the end may go round a second time.
  for (int round = 0; round < 2 && start < 0; ++round) start += count;
  const std::int64_t length = call.args.size() == 3 ? call.integer(2) : count;
  return labels_between(call, labels, start, length < 0 ? count + length : start + length);
}

Value ltree_position(const Call& call) {
  const std::vector<Bytes> labels = labels_of(call.bytes(0));
  const std::vector<Bytes> sought = labels_of(call.bytes(1));
  std::int64_t start = call.args.size() == 3 ? call.integer(2) : 0;
  if (start < 0) start = std::max<std::int64_t>(start + std::ssize(labels), 0);
  InterruptPacer pacer(call.context.interrupt);
  for (; !sought.empty() && start + std::ssize(sought) <= std::ssize(labels); ++start) {
    pacer.step(sought.size());
    if (std::equal(sought.begin(), sought.end(), labels.begin() + start)) {
      return Value::from_int(start);
    }
  }
  return Value::from_int(-1);
}

// Here a path is not its own ancestor, so the empty one has none.
Value longest_common_ancestor(const Call& call) {
  std::vector<Bytes> paths;
  if (call.args.size() == 1) {
    paths = ltree_array_elements(call[0]);
  } else {
    for (const Value path : call.args) paths.push_back(path.as_bytes());
  }
  if (paths.empty() || std::ranges::count(paths, "") > 0) return {};
  std::vector<Bytes> common = labels_of(paths.front());
  for (const Bytes path : paths) {
    const std::vector<Bytes> labels = labels_of(path);
    const LtreeLabels parent = LtreeLabels(labels).first(labels.size() - 1);
    common.erase(std::ranges::mismatch(common, parent).in1, common.end());
  }
  return path_of_labels(call, common);
}

Value text_as_path(const Call& call, std::size_t index) {
  if (&call.type(index) == &call.result_type()) return call[index];
  return call.result_type().parse_text(call.bytes(index), {}, call.arena());
}

Value concatenate_paths(const Call& call) {
  std::vector<Bytes> labels = labels_of(text_as_path(call, 0).as_bytes());
  for (const Bytes label : labels_of(text_as_path(call, 1).as_bytes())) labels.push_back(label);
  return path_of_labels(call, labels);
}

enum class PathTest : std::uint8_t { kIsAncestor, kIsDescendant, kMatches };

// Argument number `kSubject` is a path or an array of them. Gives the first that passes the test
// against the other argument, or else NULL. `kOther` is the oid of that argument's type: a call
// under ANY has the type of the array there instead.
template <PathTest kTest, bool kIsArray, std::size_t kSubject, Oid kOther>
Value first_passing_path(const Call& call) {
  const Value other = call[1 - kSubject];
  std::optional<PathPattern> pattern;
  if (kTest == PathTest::kMatches) pattern.emplace(*find_extension_type(kOther), other);
  InterruptPacer pacer(call.context.interrupt);
  const auto passes = [&](Bytes path) {
    if (pattern) return pattern->matches(path, pacer);
    return kTest == PathTest::kIsAncestor ? is_ancestor_path(path, other.as_bytes())
                                          : is_ancestor_path(other.as_bytes(), path);
  };
  if (!kIsArray) return passes(call.bytes(kSubject)) ? call[kSubject] : Value();
  const std::vector<Bytes> paths = ltree_array_elements(call[kSubject]);
  const auto found = std::ranges::find_if(paths, passes);
  return found == paths.end() ? Value() : Value::from_bytes(*found);
}

template <ScalarFunction kFind>
Value has_passing_path(const Call& call) {
  return Value::from_bool(!kFind(call).is_null());
}

struct PathTestNames {
  std::string_view op;
  // With the operands swapped.
  std::string_view commuted_op;
  // The functions behind those two, for a path.
  std::string_view function;
  std::string_view commuted_function;
};

// Each operator has a twin after a ^, which never uses an index.
template <PathTest kTest, Oid kOther>
void add_path_test(FunctionRegistry& registry, const PathTestNames& names, SearchStrategy of_path,
                   SearchStrategy of_array) {
  const std::string other = find_extension_type(kOther)->display_name();
  const auto add = [&](std::string_view op, std::string_view left, std::string_view right,
                       ScalarFunction test) -> Function& {
    const std::string shape = fmt::format("({}, {}) -> bool", left, right);
    return add_under_names(registry, {op, fmt::format("^{}", op)}, shape, test);
  };
  constexpr ScalarFunction kOfPath = has_passing_path<first_passing_path<kTest, false, 0, kOther>>;
  add(names.op, "ltree", other, kOfPath).asks(of_path);
  registry.add(fmt::format("{}(ltree, {}) -> bool", names.function, other), kOfPath);
  if (kTest == PathTest::kMatches) {
    constexpr ScalarFunction kSwapped =
        has_passing_path<first_passing_path<kTest, false, 1, kOther>>;
    add(names.commuted_op, other, "ltree", kSwapped).asks(of_path);
    registry.add(fmt::format("{}({}, ltree) -> bool", names.commuted_function, other), kSwapped);
  }

  constexpr ScalarFunction kFirst = first_passing_path<kTest, true, 0, kOther>;
  add(names.op, "ltree[]", other, has_passing_path<kFirst>).asks(of_array);
  add(names.commuted_op, other, "ltree[]",
      has_passing_path<first_passing_path<kTest, true, 1, kOther>>)
      .asks(commute(of_array));
  if (names.op != "?")
    registry.add(fmt::format("?{}(ltree[], {}) -> ltree", names.op, other), kFirst);
}

void add_path_tests(FunctionRegistry& registry) {
  using namespace type_oid;
  using enum SearchStrategy;
  add_path_test<PathTest::kIsAncestor, kLtree>(registry, {"@>", "<@", "ltree_isparent"}, kContains,
                                               kHasAncestorOf);
  add_path_test<PathTest::kIsDescendant, kLtree>(registry, {"<@", "@>", "ltree_risparent"},
                                                 kContainedBy, kHasDescendantOf);
  add_path_test<PathTest::kMatches, kLquery>(registry, {"~", "~", "ltq_regex", "ltq_rregex"},
                                             kMatchesPath, kMatchesPath);
  add_path_test<PathTest::kMatches, kLquery + 1>(registry, {"?", "?", "lt_q_regex", "lt_q_rregex"},
                                                 kMatchesPath, kMatchesPath);
  add_path_test<PathTest::kMatches, kLtxtquery>(registry, {"@", "@", "ltxtq_exec", "ltxtq_rexec"},
                                                kMatchesPath, kMatchesPath);
}

}  // namespace

void add_ltree_members(FunctionRegistry& registry) {
  add_path_tests(registry);
  add_named_comparisons(registry, "ltree", "ltree");

  add_under_names(registry, {"||", "ltree_addltree"}, "(ltree, ltree) -> ltree", concatenate_paths);
  add_under_names(registry, {"||", "ltree_addtext"}, "(ltree, text) -> ltree", concatenate_paths);
  add_under_names(registry, {"||", "ltree_textadd"}, "(text, ltree) -> ltree", concatenate_paths);
  registry.add("text2ltree(text) -> ltree", [](const Call& call) { return text_as_path(call, 0); });
  registry.add("ltree2text(ltree) -> text", [](const Call& call) { return call[0]; });

  registry.add("nlevel(ltree) -> int4", [](const Call& call) {
    return Value::from_int(call.bytes(0).empty() ? 0 : std::ranges::count(call.bytes(0), '.') + 1);
  });
  registry.add("subltree(ltree, int4, int4) -> ltree", [](const Call& call) {
    return labels_between(call, labels_of(call.bytes(0)), call.integer(1), call.integer(2));
  });
  registry.add("subpath(ltree, int4) -> ltree", ltree_subpath);
  registry.add("subpath(ltree, int4, int4) -> ltree", ltree_subpath);
  registry.add("index(ltree, ltree) -> int4", ltree_position);
  registry.add("index(ltree, ltree, int4) -> int4", ltree_position);

  registry.add("lca(ltree[]) -> ltree", longest_common_ancestor);
  std::string parameters = "ltree";
  for (int count = 2; count <= 8; ++count) {
    parameters += ", ltree";
    registry.add("lca(" + parameters + ") -> ltree", longest_common_ancestor);
  }
}

}  // namespace sw
