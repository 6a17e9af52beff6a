// A version byte, then the tree in prefix order. A node is its kind, type, modifier, own fields
// and number of arguments.
#include "expr/serialization.h"

#include <utility>

#include "base/check.h"
#include "base/stack_depth.h"
#include "types/array.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

constexpr std::uint8_t kExprFormatVersion = 1;

// Passes a node's fields to `fields`, in their stored order. One list serves both directions.
template <typename Node, typename Fields>
void visit_stored_fields(Node& node, Fields& fields) {
  if constexpr (requires { node.value; }) fields(node.value);
  if constexpr (requires { node.id; }) fields(node.id);
  if constexpr (requires { node.index; }) fields(node.index);
  if constexpr (requires { node.function; }) fields(node.function);
  if constexpr (requires { node.syntax; }) fields(node.syntax);
  if constexpr (requires { node.op; }) fields(node.op);
  if constexpr (requires { node.equals; }) fields(node.equals);
  if constexpr (requires { node.test; }) fields(node.test);
  if constexpr (requires { node.method; }) fields(node.method);
  if constexpr (requires { node.negated; }) fields(node.negated);
  if constexpr (requires { node.has_operand; }) fields(node.has_operand);
  if constexpr (requires { node.greatest; }) fields(node.greatest);
  if constexpr (requires { node.all; }) fields(node.all);
  if constexpr (requires { node.is_slice; }) fields(node.is_slice);
  if constexpr (requires { node.is_explicit; }) fields(node.is_explicit);
  if constexpr (requires { node.names; }) fields(node.names);
  if constexpr (requires { node.operators; }) fields(node.operators);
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
    std::visit([&](const auto& node) { visit_stored_fields(node, *this); }, expr.node);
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
    writer_.sized(function->name);
    writer_.varint(function->parameters.size());
    for (const Type* parameter : function->parameters) writer_.varint(parameter->oid());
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
  ExprReader(ByteReader& in, const FunctionRegistry& functions,
             FunctionRef<const Type*(Oid)> find_type)
      : in_(in), functions_(functions), find_type_(find_type) {}

  ExprPtr read() {
    check_stack_depth();
    Expr::Node node = empty_node_of_kind(in_.varint());
    const ColumnType type{read_type(), in_.fixed<std::int32_t>()};
    std::visit([&](auto& kind) { visit_stored_fields(kind, *this); }, node);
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
    const Bytes name = in_.sized();
    std::vector<const Type*> parameters;
    for (std::uint64_t count = in_.varint(); count > 0; --count) parameters.push_back(read_type());
    function = functions_.find(name, parameters);
    if (function == nullptr) {
      throw corrupted(fmt::format("stored expression calls unknown function \"{}\"", name));
    }
  }

 private:
  const Type* read_type() {
    const auto oid = static_cast<Oid>(in_.varint());
    const Type* type = find_type_(oid);
    if (type == nullptr) throw corrupted(fmt::format("stored expression has unknown type {}", oid));
    return type;
  }

  ByteReader& in_;
  const FunctionRegistry& functions_;
  FunctionRef<const Type*(Oid)> find_type_;
};

}  // namespace

std::string serialize_expr(const Expr& expr) {
  std::string bytes(1, kExprFormatVersion);
  ExprWriter(bytes).write(expr);
  return bytes;
}

ExprPtr deserialize_expr(Bytes bytes, const FunctionRegistry& functions,
                         FunctionRef<const Type*(Oid)> find_type) {
  ByteReader in(bytes);
  if (const auto version = in.fixed<std::uint8_t>(); version != kExprFormatVersion) {
    throw corrupted(fmt::format("stored expression has unknown format version {}", version));
  }
  ExprPtr expr = ExprReader(in, functions, find_type).read();
  if (!in.at_end()) throw corrupted("stored expression has bytes past its end");
  return expr;
}

}  // namespace sw
