// Converts the statements that create, rename and drop objects, apart from CREATE TABLE.
#include "parser/convert/convert.h"
#include "parser/lexer.h"

namespace sw::convert {
namespace {

ast::QualifiedName object_name(const RawNode& node) {
  return node.type() == "TypeName" ? type_name(node).name : qualified_name(node);
}

// A statement names a relation in one field, and any other object in another.
ast::ObjectRef object_ref(const RawNode& node, const RawNode& kind) {
  const RawNode& relation = node["relation"];
  return {.kind = object_kind(kind),
          .name = relation ? relation_name(relation) : object_name(node["object"])};
}

std::string included_column(const RawNode& node) {
  const ast::IndexElement element = index_element(node);
  if (element.expr) throw unsupported("an expression in INCLUDE");
  if (element.collation || element.operator_class ||
      element.direction != ast::SortDirection::kDefault ||
      element.nulls != ast::NullsOrder::kDefault) {
    throw SqlError(SqlState::kInvalidObjectDefinition,
                   "including column does not support a collation, an operator class or an order");
  }
  return element.column;
}

// What follows the AS of CREATE VIEW, up to its last token.
std::string view_query_text(std::string_view statement_text) {
  Lexer lexer(statement_text);
  Token previous;
  Token token = lexer.next();
  while (token.kind != Token::Kind::kEnd && (!token.is_word("as") || previous.is('.'))) {
    previous = std::exchange(token, lexer.next());
  }
  token = lexer.next();
  const char* const begin = token.text.data();
  const char* end = begin;
  for (; token.kind != Token::Kind::kEnd; token = lexer.next()) {
    end = token.text.data() + token.text.size();
  }
  return {begin, end};
}

}  // namespace

ast::ObjectKind object_kind(const RawNode& node) {
  using enum ast::ObjectKind;
  return node.choose<ast::ObjectKind>({
      {"OBJECT_TABLE", kTable},
      {"OBJECT_INDEX", kIndex},
      {"OBJECT_VIEW", kView},
      {"OBJECT_SEQUENCE", kSequence},
      {"OBJECT_TYPE", kType},
      {"OBJECT_SCHEMA", kSchema},
      {"OBJECT_DATABASE", kDatabase},
      {"OBJECT_ROLE", kRole},
      {"OBJECT_EXTENSION", kExtension},
      {"OBJECT_COLUMN", kColumn},
      {"OBJECT_TABCONSTRAINT", kConstraint},
  });
}

ast::CreateIndex create_index(const RawNode& node) {
  return {.name = node["idxname"].string(),
          .table = relation_name(node["relation"]),
          .method = node["accessMethod"].string(),
          .keys = each(node["indexParams"], index_element),
          .include = each(node["indexIncludingParams"], included_column),
          .where = expr(node["whereClause"]),
          .options = options(node["options"]),
          .unique = node["unique"].flag(),
          .nulls_not_distinct = node["nulls_not_distinct"].flag(),
          .concurrently = node["concurrent"].flag(),
          .if_not_exists = node["if_not_exists"].flag()};
}

ast::CreateView create_view(const RawNode& node, std::string_view statement_text) {
  const RawNode& check_option = node["withCheckOption"];
  if (check_option.text() != "NO_CHECK_OPTION") throw check_option.refusal();
  if (node["options"]) throw unsupported("an option of a view");
  // The grammar rewrites this form, so that the query no longer matches its text.
  const RawNode& with = node["query"]["withClause"];
  if (with && with.offset() < 0) throw unsupported("CREATE RECURSIVE VIEW");
  return {.name = relation_name(node["view"]),
          .persistence = persistence(node["view"]),
          .or_replace = node["replace"].flag(),
          .columns = names(node["aliases"]),
          .query = nested_statement(node["query"]),
          .query_text = view_query_text(statement_text)};
}

ast::CreateSequence create_sequence(const RawNode& node) {
  return {.name = relation_name(node["sequence"]),
          .persistence = persistence(node["sequence"]),
          .if_not_exists = node["if_not_exists"].flag(),
          .options = options(node["options"])};
}

ast::AlterSequence alter_sequence(const RawNode& node) {
  return {.name = relation_name(node["sequence"]),
          .if_exists = node["missing_ok"].flag(),
          .options = options(node["options"])};
}

ast::CreateSchema create_schema(const RawNode& node) {
  ast::CreateSchema result{.name = node["schemaname"].string(),
                           .if_not_exists = node["if_not_exists"].flag()};
  if (const RawNode& owner = node["authrole"]) result.owner = role_name(owner);
  return result;
}

ast::CreateDatabase create_database(const RawNode& node) {
  return {.name = node["dbname"].string(), .options = options(node["options"])};
}

ast::AlterDatabase alter_database(const RawNode& node) {
  return {.name = node["dbname"].string(), .options = options(node["options"])};
}

ast::DropDatabase drop_database(const RawNode& node) {
  // FORCE is the grammar's only option here.
  return {.name = node["dbname"].string(),
          .if_exists = node["missing_ok"].flag(),
          .force = !options(node["options"]).empty()};
}

ast::CreateEnum create_enum(const RawNode& node) {
  return {.name = qualified_name(node["typeName"]), .labels = names(node["vals"])};
}

ast::AlterEnum alter_enum(const RawNode& node) {
  return {.name = qualified_name(node["typeName"]),
          .label = node["newVal"].string(),
          .old_label = optional_string(node["oldVal"]),
          .neighbor = optional_string(node["newValNeighbor"]),
          .after_neighbor = node["newValIsAfter"].flag(),
          .if_not_exists = node["skipIfNewValExists"].flag()};
}

ast::CreateExtension create_extension(const RawNode& node) {
  return {.name = node["extname"].string(),
          .if_not_exists = node["if_not_exists"].flag(),
          .options = options(node["options"])};
}

ast::Drop drop(const RawNode& node) {
  return {.kind = object_kind(node["removeType"]),
          .names = each(node["objects"], object_name),
          .if_exists = node["missing_ok"].flag(),
          .cascade = cascades(node),
          .concurrently = node["concurrent"].flag()};
}

ast::Rename rename(const RawNode& node) {
  node.skip("relationType");
  node.skip("behavior");
  ast::ObjectRef object = object_ref(node, node["renameType"]);
  // A schema, database or role is named where a column would be.
  std::string& subname = object.name.name.empty() ? object.name.name : object.member;
  subname = node["subname"].string();
  return {.object = std::move(object),
          .new_name = node["newname"].string(),
          .if_exists = node["missing_ok"].flag()};
}

ast::SetSchema set_schema(const RawNode& node) {
  return {.object = object_ref(node, node["objectType"]),
          .schema = node["newschema"].string(),
          .if_exists = node["missing_ok"].flag()};
}

ast::AlterOwner alter_owner(const RawNode& node) {
  return {.object = object_ref(node, node["objectType"]), .owner = role_name(node["newowner"])};
}

ast::Comment comment(const RawNode& node) {
  ast::ObjectRef object = object_ref(node, node["objtype"]);
  if (object.kind == ast::ObjectKind::kColumn || object.kind == ast::ObjectKind::kConstraint) {
    // The dotted name ends with the member's.
    const ast::QualifiedName dotted = object.name;
    if (dotted.schema.empty()) {
      throw SqlError(SqlState::kSyntaxError, "column name must be qualified");
    }
    object.name = {.schema = dotted.database, .name = dotted.schema};
    object.member = dotted.name;
  }
  return {.object = std::move(object), .text = optional_string(node["comment"])};
}

}  // namespace sw::convert
