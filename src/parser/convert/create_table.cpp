// Converts CREATE TABLE, with its columns and constraints.
#include "parser/convert/convert.h"

namespace sw::convert {
namespace {

ast::ForeignKeyConstraint::Action referential_action(const RawNode& node) {
  using enum ast::ForeignKeyConstraint::Action;
  return node.choose<ast::ForeignKeyConstraint::Action>(
      {{"a", kNoAction}, {"r", kRestrict}, {"c", kCascade}, {"n", kSetNull}, {"d", kSetDefault}});
}

ast::ForeignKeyConstraint foreign_key(const RawNode& node) {
  return {.columns = names(node["fk_attrs"]),
          .referenced_table = relation_name(node["pktable"]),
          .referenced_columns = names(node["pk_attrs"]),
          .match_full = node["fk_matchtype"].text() == "f",
          .on_update = referential_action(node["fk_upd_action"]),
          .on_delete = referential_action(node["fk_del_action"])};
}

ast::KeyConstraint key_constraint(const RawNode& node) {
  return {.primary = node["contype"].text() == "CONSTR_PRIMARY",
          .columns = names(node["keys"]),
          .include = names(node["including"]),
          .nulls_not_distinct = node["nulls_not_distinct"].flag(),
          .options = options(node["options"]),
          .existing_index = node["indexname"].string()};
}

ast::ExclusionConstraint::Element exclusion_element(const RawNode& pair) {
  return {.key = index_element(pair.items()[0]), .op = qualified_name(pair.items()[1])};
}

ast::ExclusionConstraint exclusion(const RawNode& node) {
  return {.method = node["access_method"].string(),
          .elements = each(node["exclusions"], exclusion_element),
          .include = names(node["including"]),
          .options = options(node["options"]),
          .where = expr(node["where_clause"])};
}

// Folds the clauses that follow a column's type into its definition.
class ColumnClauses {
 public:
  explicit ColumnClauses(ast::ColumnDefinition& column) : column_(column) {}

  void add(const RawNode& node) {
    const std::string_view kind = node["contype"].text();
    offset_ = node.offset();
    if (kind.starts_with("CONSTR_ATTR_")) {
      add_timing(kind);
      return;
    }
    may_defer_ = said_not_deferrable_ = false;
    // PostgreSQL too forgets the name of a clause that is not a real constraint.
    node.skip("conname");
    if (kind == "CONSTR_NULL" || kind == "CONSTR_NOTNULL") {
      set_not_null(kind == "CONSTR_NOTNULL");
    } else if (kind == "CONSTR_DEFAULT") {
      check_has_no_value_source();
      column_.default_value = expr(node["raw_expr"]);
    } else if (kind == "CONSTR_GENERATED") {
      check_has_no_value_source();
      node.skip("generated_when");
      column_.generated = expr(node["raw_expr"]);
    } else if (kind == "CONSTR_IDENTITY") {
      check_has_no_value_source();
      column_.identity = identity(node);
      set_not_null(true);
    } else {
      add_constraint(table_constraint(node));
    }
  }

 private:
  SqlError mistake(std::string message) const {
    return SqlError(SqlState::kSyntaxError, std::move(message)).at(offset_);
  }

  void set_not_null(bool not_null) {
    if (said_nullability_ && column_.not_null != not_null) {
      throw mistake(
          fmt::format("conflicting NULL/NOT NULL declarations for column \"{}\"", column_.name));
    }
    said_nullability_ = true;
    column_.not_null = not_null;
  }

  void check_has_no_value_source() const {
    if (column_.default_value || column_.generated || column_.identity) {
      throw mistake(
          fmt::format("multiple default values specified for column \"{}\"", column_.name));
    }
  }

  void add_constraint(ast::Constraint constraint) {
    if (auto* key = std::get_if<ast::KeyConstraint>(&constraint.node)) {
      key->columns = {column_.name};
      may_defer_ = true;
    } else if (auto* reference = std::get_if<ast::ForeignKeyConstraint>(&constraint.node)) {
      reference->columns = {column_.name};
      may_defer_ = true;
    }
    column_.constraints.push_back(std::move(constraint));
  }

  // DEFERRABLE and its relatives qualify the constraint before them.
  void add_timing(std::string_view kind) {
    if (!may_defer_) throw mistake("misplaced DEFERRABLE or INITIALLY clause");
    ast::Constraint& constraint = column_.constraints.back();
    said_not_deferrable_ |= kind == "CONSTR_ATTR_NOT_DEFERRABLE";
    constraint.initially_deferred |= kind == "CONSTR_ATTR_DEFERRED";
    constraint.deferrable |= kind == "CONSTR_ATTR_DEFERRABLE" || constraint.initially_deferred;
    if (said_not_deferrable_ && constraint.deferrable) {
      throw mistake("conflicting constraint properties");
    }
  }

  ast::ColumnDefinition& column_;
  int offset_ = -1;
  bool said_nullability_ = false;
  // About the latest clause.
  bool may_defer_ = false;
  bool said_not_deferrable_ = false;
};

// Compression, statistics objects and storage modes have bits too, but no table has any to copy.
ast::LikeTable like_table(const RawNode& node) {
  const std::int64_t bits = node["options"].number();
  const auto has_bit = [&](int bit) { return (bits >> bit & 1) != 0; };
  return {.table = relation_name(node["relation"]),
          .comments = has_bit(0),
          .constraints = has_bit(2),
          .defaults = has_bit(3),
          .generated = has_bit(4),
          .identity = has_bit(5),
          .indexes = has_bit(6)};
}

ast::OnCommit on_commit(const RawNode& node) {
  return node.choose<ast::OnCommit>({
      {"ONCOMMIT_NOOP", ast::OnCommit::kDefault},
      {"ONCOMMIT_PRESERVE_ROWS", ast::OnCommit::kPreserveRows},
      {"ONCOMMIT_DELETE_ROWS", ast::OnCommit::kDeleteRows},
      {"ONCOMMIT_DROP", ast::OnCommit::kDrop},
  });
}

void check_table_method(const RawNode& method) {
  if (method && method.text() != "heap") throw unsupported("a table access method other than heap");
}

}  // namespace

ast::Persistence persistence(const RawNode& relation) {
  return relation["relpersistence"].choose<ast::Persistence>({
      {"p", ast::Persistence::kPermanent},
      {"u", ast::Persistence::kUnlogged},
      {"t", ast::Persistence::kTemporary},
  });
}

ast::Identity identity(const RawNode& constraint) {
  constraint.skip("contype");
  const bool always = constraint["generated_when"].text() == "a";
  return {.kind = always ? ast::IdentityKind::kAlways : ast::IdentityKind::kByDefault,
          .sequence_options = options(constraint["options"])};
}

ast::Constraint table_constraint(const RawNode& node) {
  node.skip("initially_valid");
  ast::Constraint result{.name = node["conname"].string(),
                         .deferrable = node["deferrable"].flag(),
                         .initially_deferred = node["initdeferred"].flag(),
                         .not_valid = node["skip_validation"].flag(),
                         .offset = node.offset()};
  const RawNode& kind = node["contype"];
  if (kind.text() == "CONSTR_PRIMARY" || kind.text() == "CONSTR_UNIQUE") {
    result.node = key_constraint(node);
  } else if (kind.text() == "CONSTR_CHECK") {
    result.node = ast::CheckConstraint{expr(node["raw_expr"])};
  } else if (kind.text() == "CONSTR_FOREIGN") {
    result.node = foreign_key(node);
  } else if (kind.text() == "CONSTR_EXCLUSION") {
    result.node = exclusion(node);
  } else {
    throw kind.refusal();
  }
  return result;
}

ast::ColumnDefinition column_definition(const RawNode& node) {
  node.skip("is_local");
  const RawNode& collate = node["collClause"];
  ast::ColumnDefinition column{.name = node["colname"].string(),
                               .type = type_name(node["typeName"]),
                               .collation = optional_name(collate["collname"], collate.offset()),
                               .offset = node.offset()};
  ColumnClauses clauses(column);
  for (const RawNode& clause : node["constraints"].items()) clauses.add(clause);
  return column;
}

ast::CreateTable create_table(const RawNode& node) {
  check_table_method(node["accessMethod"]);
  ast::CreateTable result{.name = relation_name(node["relation"]),
                          .persistence = persistence(node["relation"]),
                          .if_not_exists = node["if_not_exists"].flag(),
                          .options = options(node["options"]),
                          .on_commit = on_commit(node["oncommit"])};
  for (const RawNode& element : node["tableElts"].items()) {
    if (element.type() == "ColumnDef") {
      result.elements.emplace_back(column_definition(element));
    } else if (element.type() == "Constraint") {
      result.elements.emplace_back(table_constraint(element));
    } else {
      result.elements.emplace_back(like_table(element));
    }
  }
  return result;
}

ast::CreateTableAs select_into(const RawNode& node, const RawNode& into) {
  if (node.type() != "SelectStmt") throw unsupported("CREATE TABLE AS EXECUTE");
  check_table_method(into["accessMethod"]);
  return {.name = relation_name(into["rel"]),
          .persistence = persistence(into["rel"]),
          .columns = names(into["colNames"]),
          .options = options(into["options"]),
          .on_commit = on_commit(into["onCommit"]),
          .query = nested_statement(node),
          .with_data = !into["skipData"].flag()};
}

ast::CreateTableAs create_table_as(const RawNode& node) {
  if (node["objtype"].text() != "OBJECT_TABLE") throw node["objtype"].refusal();
  ast::CreateTableAs result = select_into(node["query"], node["into"]);
  result.if_not_exists = node["if_not_exists"].flag();
  return result;
}

}  // namespace sw::convert
