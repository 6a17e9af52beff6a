// A version byte, then the tree in prefix order. A node is its kind, type, modifier, domain, own
// fields and number of arguments. Version 1 had no domain, and named a function by its signature.
#include "expr/serialization.h"

#include <tuple>
#include <type_traits>
#include <utility>

#include "base/check.h"
#include "base/stack_depth.h"
#include "types/array.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

constexpr std::uint8_t kExprFormatVersion = 2;

// The stored fields of each kind of node, in order. One list serves both directions.
auto stored_fields(ConstantNode& node) { return std::tie(node.value); }
auto stored_fields(ColumnNode& node) { return std::tie(node.id); }
auto stored_fields(ParameterNode& node) { return std::tie(node.index); }
auto stored_fields(CallNode& node) { return std::tie(node.function, node.syntax); }
auto stored_fields(LogicNode& node) { return std::tie(node.op); }
auto stored_fields(NullTestNode& node) { return std::tie(node.negated); }
auto stored_fields(SubqueryNode& node) { return std::tie(node.index); }
auto stored_fields(CaseNode& node) { return std::tie(node.has_operand); }
auto stored_fields(NullIfNode& node) { return std::tie(node.equals); }
auto stored_fields(MinMaxNode& node) { return std::tie(node.greatest); }
auto stored_fields(DistinctNode& node) { return std::tie(node.equals, node.negated); }
auto stored_fields(BooleanTestNode& node) { return std::tie(node.test, node.negated); }
auto stored_fields(QuantifiedNode& node) { return std::tie(node.op, node.all); }
auto stored_fields(SubscriptNode& node) { return std::tie(node.is_slice); }
auto stored_fields(CastNode& node) { return std::tie(node.method, node.is_explicit); }
auto stored_fields(RowNode& node) { return std::tie(node.names); }
auto stored_fields(FieldNode& node) { return std::tie(node.index); }
auto stored_fields(RowOrderNode& node) { return std::tie(node.operators); }
template <typename Node>
  requires std::is_empty_v<Node>
std::tuple<> stored_fields(Node&) {
  return {};
}

template <typename Visitor>
void visit_stored_fields(Expr::Node& node, Visitor& visit) {
  const auto visit_each = [&](auto&... fields) { (visit(fields), ...); };
  std::visit([&](auto& kind) { std::apply(visit_each, stored_fields(kind)); }, node);
}

class ExprWriter {
 public:
  explicit ExprWriter(std::string& out) : out_(out), writer_(out) {}

  void write(const Expr& expr) {
    check_stack_depth();
    SW_CHECK(expr.as<SubqueryNode>() == nullptr);
    const Type* type = expr.type.type;
    const auto* constant = expr.as<ConstantNode>();
    if (constant != nullptr && !constant->value.get().is_null() &&
        (type == record_type() || type->element_type() == record_type())) {
      throw unsupported("storing a constant of type record");
    }
    writer_.varint(expr.node.index());
    writer_.varint(type->oid());
    writer_.fixed(expr.type.modifier);
    writer_.varint(expr.type.domain == nullptr ? 0 : expr.type.domain->oid());
    Expr::Node node = expr.node;
    visit_stored_fields(node, *this);
    writer_.varint(expr.args.size());
    for (const ExprPtr& arg : expr.args) write(*arg);
  }

  template <typename Number>
  void operator()(Number number) {
    writer_.varint(static_cast<std::uint64_t>(number));
  }
  void operator()(const OwnedValue& value) { append_element(value.get(), out_); }
  void operator()(const std::vector<std::string>& names) {
    writer_.varint(names.size());
    for (const std::string& name : names) writer_.sized(name);
  }
  void operator()(const std::vector<const Function*>& functions) {
    writer_.varint(functions.size());
    for (const Function* function : functions) (*this)(function);
  }
  void operator()(const Function* function) {
    SW_CHECK(function->oid != kNoOid);
    writer_.varint(function->oid);
  }

 private:
  std::string& out_;
  ByteWriter writer_;
};

template <std::size_t kKind = 0>
Expr::Node empty_node_of_kind(std::uint64_t kind) {
  if constexpr (kKind == std::variant_size_v<Expr::Node>) {
    throw corrupted(fmt::format("stored expression has a node of unknown kind {}", kind));
  } else {
    return kind == kKind ? Expr::Node(std::in_place_index<kKind>)
                         : empty_node_of_kind<kKind + 1>(kind);
  }
}

class ExprReader {
 public:
  ExprReader(ByteReader& in, std::uint8_t version, const FunctionRegistry& functions,
             FunctionRef<const Type*(Oid)> find_type,
             FunctionRef<const Function*(Oid)> find_user_function)
      : in_(in),
        version_(version),
        functions_(functions),
        find_type_(find_type),
        find_user_function_(find_user_function) {}

  ExprPtr read() {
    check_stack_depth();
    Expr::Node node = empty_node_of_kind(in_.varint());
    ColumnType type{read_type(), in_.fixed<std::int32_t>()};
    if (const auto domain = static_cast<Oid>(version_ > 1 ? in_.varint() : 0)) {
      type.domain = type_of(domain);
    }
    visit_stored_fields(node, *this);
    std::vector<ExprPtr> args;
    for (std::uint64_t count = in_.varint(); count > 0; --count) args.push_back(read());
    return make_expr(std::move(node), type, std::move(args));
  }

  template <typename Number>
  void operator()(Number& number) {
    number = static_cast<Number>(in_.varint());
  }
  void operator()(OwnedValue& value) { value = OwnedValue(read_element(in_)); }
  void operator()(std::vector<std::string>& names) {
    for (std::uint64_t count = in_.varint(); count > 0; --count) names.emplace_back(in_.sized());
  }
  void operator()(std::vector<const Function*>& functions) {
    for (std::uint64_t count = in_.varint(); count > 0; --count) (*this)(functions.emplace_back());
  }
  void operator()(const Function*& function) {
    function = version_ > 1 ? read_function() : read_function_by_signature();
  }

 private:
  const Function* read_function() {
    const auto oid = static_cast<Oid>(in_.varint());
    if (const Function* function = functions_.find(oid)) return function;
    if (const Function* function = find_user_function_(oid)) return function;
    throw corrupted(fmt::format("stored expression calls unknown function {}", oid));
  }
  const Function* read_function_by_signature() {
    const Bytes name = in_.sized();
    std::vector<const Type*> parameters;
    for (std::uint64_t count = in_.varint(); count > 0; --count) parameters.push_back(read_type());
    if (const Function* function = functions_.find(name, parameters)) return function;
    throw corrupted(fmt::format("stored expression calls unknown function \"{}\"", name));
  }
  const Type* read_type() { return type_of(static_cast<Oid>(in_.varint())); }
  const Type* type_of(Oid oid) const {
    const Type* type = find_type_(oid);
    if (type == nullptr) throw corrupted(fmt::format("stored expression has unknown type {}", oid));
    return type;
  }

  ByteReader& in_;
  std::uint8_t version_;
  const FunctionRegistry& functions_;
  FunctionRef<const Type*(Oid)> find_type_;
  FunctionRef<const Function*(Oid)> find_user_function_;
};

}  // namespace

std::string serialize_expr(const Expr& expr) {
  std::string bytes(1, kExprFormatVersion);
  ExprWriter(bytes).write(expr);
  return bytes;
}

ExprPtr deserialize_expr(Bytes bytes, const FunctionRegistry& functions,
                         FunctionRef<const Type*(Oid)> find_type,
                         FunctionRef<const Function*(Oid)> find_user_function) {
  ByteReader in(bytes);
  const auto version = in.fixed<std::uint8_t>();
  if (version == 0 || version > kExprFormatVersion) {
    throw corrupted(fmt::format("stored expression has unknown format version {}", version));
  }
  ExprPtr expr = ExprReader(in, version, functions, find_type, find_user_function).read();
  if (!in.at_end()) throw corrupted("stored expression has bytes past its end");
  return expr;
}

}  // namespace sw
