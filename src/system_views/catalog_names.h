// Reads and spells the values of regclass and its kin for one session.
#pragma once

#include <functional>

#include "expr/eval_context.h"

namespace sw {

class CatalogSession;
class CatalogSnapshot;
struct CatalogObject;
struct Relation;

// Quoted, and with its schema.
std::string qualified_name_of(const CatalogSnapshot& catalog, const CatalogObject& object);
// Quoted, and with its schema unless the search path finds it.
std::string visible_name_of(CatalogSession& catalog, const Relation& relation);
std::string visible_name_of(CatalogSession& catalog, ColumnType type);

// Of the type that has this oid. Empty if there is none.
std::string visible_type_name(CatalogSession& catalog, Oid type);

class CatalogNames final : public ObjectNames {
 public:
  // `eval_context` serves the checks of domains, which without it cannot call session functions.
  explicit CatalogNames(CatalogSession& catalog, std::function<EvalContext()> eval_context = {})
      : catalog_(catalog), eval_context_(std::move(eval_context)) {}

  void check_regex(std::string_view pattern) const override;
  Oid find_object(Oid reg_type, std::string_view name) const override;
  std::string object_name(Oid reg_type, Oid object) const override;
  std::shared_ptr<const fts::Configuration> search_configuration(Oid oid) const override;
  std::shared_ptr<const fts::Dictionary> search_dictionary(Oid oid) const override;
  std::shared_ptr<const EnumDefinition> enum_definition(Oid type) const override;
  std::shared_ptr<const DomainRules> domain_rules(Oid type) const override;
  void check_domain(const Type& domain, Value value, Arena& arena) const override;

  CatalogSession& catalog() const { return catalog_; }

 private:
  CatalogSession& catalog_;
  std::function<EvalContext()> eval_context_;
};

}  // namespace sw
