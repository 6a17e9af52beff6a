#include "commands/commands.h"

#include "commands/statements.h"

namespace sw {
namespace {

template <typename Node, typename... Kinds>
constexpr bool kIsOneOf = (std::is_same_v<Node, Kinds> || ...);

template <typename Node>
bool is_allowed_when_read_only(const Node& node, Command& command) {
  if constexpr (std::is_same_v<Node, ast::Copy>) {
    if (!node.is_from) return true;
    const RelationPtr table = command.catalog().peek_relation(command.resolve(node.table));
    return table != nullptr && table->lifespan == Lifespan::kTemporary;
  }
  return kIsOneOf<Node, ast::Vacuum, ast::Reindex, ast::Checkpoint, ast::Lock, ast::SetConstraints>;
}

template <typename Node>
std::string dispatch_command(const Node& node, Command& command) {
  if constexpr (requires { execute(node, command); }) {
    if (command.context().is_read_only && !is_allowed_when_read_only(node, command)) {
      const bool is_copy = std::is_same_v<Node, ast::Copy>;
      throw SqlError(SqlState::kReadOnlySqlTransaction,
                     fmt::format("cannot execute {} in a read-only transaction",
                                 is_copy ? "COPY FROM" : "a data definition command"));
    }
    return execute(node, command);
  } else if constexpr (std::is_same_v<Node, ast::Rejected>) {
    throw SqlError(node.error);
  } else {
    throw unsupported("this statement");
  }
}

}  // namespace

std::string run_command(const ast::Statement& statement, CommandContext& context) {
  Command command(context);
  return std::visit([&](const auto& node) { return dispatch_command(node, command); },
                    statement.node);
}

std::string_view keyword_of(ast::ObjectKind kind) {
  switch (kind) {
    case ast::ObjectKind::kTable:
    case ast::ObjectKind::kColumn:
    case ast::ObjectKind::kConstraint:
      return "TABLE";
    case ast::ObjectKind::kIndex:
      return "INDEX";
    case ast::ObjectKind::kView:
      return "VIEW";
    case ast::ObjectKind::kMaterializedView:
      return "MATERIALIZED VIEW";
    case ast::ObjectKind::kStatistics:
      return "STATISTICS";
    case ast::ObjectKind::kSequence:
      return "SEQUENCE";
    case ast::ObjectKind::kType:
      return "TYPE";
    case ast::ObjectKind::kDomain:
      return "DOMAIN";
    case ast::ObjectKind::kFunction:
      return "FUNCTION";
    case ast::ObjectKind::kProcedure:
      return "PROCEDURE";
    case ast::ObjectKind::kRoutine:
      return "ROUTINE";
    case ast::ObjectKind::kAggregate:
      return "AGGREGATE";
    case ast::ObjectKind::kOperator:
      return "OPERATOR";
    case ast::ObjectKind::kCast:
      return "CAST";
    case ast::ObjectKind::kSchema:
      return "SCHEMA";
    case ast::ObjectKind::kSearchConfiguration:
      return "TEXT SEARCH CONFIGURATION";
    case ast::ObjectKind::kSearchDictionary:
      return "TEXT SEARCH DICTIONARY";
    case ast::ObjectKind::kDatabase:
      return "DATABASE";
    case ast::ObjectKind::kRole:
      return "ROLE";
    case ast::ObjectKind::kExtension:
      break;
  }
  return "EXTENSION";
}

std::optional<ObjectKind> relation_kind_of(ast::ObjectKind kind) {
  switch (kind) {
    case ast::ObjectKind::kTable:
      return ObjectKind::kTable;
    case ast::ObjectKind::kIndex:
      return ObjectKind::kIndex;
    case ast::ObjectKind::kView:
      return ObjectKind::kView;
    case ast::ObjectKind::kMaterializedView:
      return ObjectKind::kMaterializedView;
    case ast::ObjectKind::kSequence:
      return ObjectKind::kSequence;
    default:
      return std::nullopt;
  }
}

void check_kind_for_alter(const Relation& relation, ast::ObjectKind written) {
  const ObjectKind expected = relation_kind_of(written).value_or(ObjectKind::kTable);
  if (relation.kind == ObjectKind::kVirtualTable || relation.kind == ObjectKind::kComposite ||
      (expected != ObjectKind::kTable && expected != relation.shown_kind())) {
    throw wrong_kind(relation, expected);
  }
}

}  // namespace sw
