// A view: its query's text, and what each table name in that text meant when it was created.
//
// Binding the text against those sources, instead of the search path, keeps the view's meaning
// when a table or a column is renamed, moved or added.
#pragma once

#include "catalog/entries/relation.h"

namespace sw {

struct ViewSource {
  // As written in the query; the schema may be empty.
  std::string schema;
  std::string name;
  Oid relation = kNoOid;
  // By column number, as they were then: empty for a dropped column, and absent for a later one.
  std::vector<std::string> column_names;
  std::vector<ColumnNo> used_columns;
  // The places in the query's text where the name is written.
  std::vector<int> offsets;
  // Those of the offsets at which an alias follows.
  std::vector<int> aliased_offsets;
};

// The name of a user-defined type in the query.
struct ViewTypeName {
  // As written; the schema may be empty.
  std::string schema;
  std::string name;
  Oid type = kNoOid;
  std::vector<int> offsets;
};

struct ViewEntry : EntryOf<ObjectKind::kView, Relation> {
  std::vector<Oid> dependencies() const override;

  // One SELECT, whose result columns are this relation's, by position.
  std::string query;
  // What the query itself calls them.
  std::vector<std::string> result_names;
  std::vector<ViewSource> sources;
  std::vector<ViewTypeName> type_names;
};

using ViewPtr = std::shared_ptr<const ViewEntry>;

}  // namespace sw
