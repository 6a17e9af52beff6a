#include "executor/row_loader.h"

#include <algorithm>
#include <vector>

#include "catalog/catalog_session.h"
#include "catalog/stored_expression.h"
#include "catalog/triggers.h"
#include "executor/pending_work.h"
#include "executor/row_modifier.h"
#include "executor/triggers/trigger_queue.h"
#include "expr/domain_rules.h"

namespace sw {

class RowLoader::State {
 public:
  State(const Relation& table, std::span<const ColumnNo> columns, Source source,
        const ExecutionContext& context)
      : columns_(columns.begin(), columns.end()),
        context_(context),
        row_(table.columns.size()),
        pending_(context_) {
    context_.eval.arena = &arena_;
    for (const ColumnNo number : table.live_columns()) {
      const Column& column = table.columns[number];
      if (std::ranges::count(columns, number) > 0) {
        if (column.type.domain != nullptr && source == Source::kInput) {
          domains_.emplace_back(number, column.type.domain);
        }
      } else if (column.default_value != nullptr || column.type.domain != nullptr) {
        const ExprPtr value = default_value_of(column, *context.catalog.snapshot());
        has_watching_default_ |= sees_earlier_writes(*value);
        defaults_.push_back({number, CompiledExpr(value)});
      }
    }
    open(table);
  }

  void add(Row values, std::uint64_t line) {
    arena_.reset();
    // A trigger may have set any column of the last row.
    if (triggered_ != nullptr) std::ranges::fill(row_, Value());
    for (std::size_t i = 0; i < columns_.size(); ++i) row_[columns_[i]] = values[i];
    for (const auto& [number, domain] : domains_)
      check_domain(*domain, row_[number], context_.eval);
    for (const auto& [number, value] : defaults_) row_[number] = value.evaluate({}, context_.eval);
    if (!batch_) {
      triggered_->before_row({}, row_, {}, arena_);
      // As in PostgreSQL, even a row that a view's trigger skips is counted.
      ++row_count_;
      return;
    }
    if (batch_->is_empty()) batch_lines_.clear();
    batch_lines_.push_back(line);
    if (batch_->add(row_, context_.eval)) ++row_count_;
    if (has_watching_default_) batch_->flush();
  }

  std::uint64_t finish() {
    if (batch_) batch_->flush();
    if (triggered_ != nullptr) triggered_->after_statement();
    pending_.finish();
    return row_count_;
  }

  std::optional<std::uint64_t> refused_line() const {
    const std::optional<std::size_t> row = batch_ ? batch_->refused_row() : std::nullopt;
    return row ? std::optional(batch_lines_[*row]) : std::nullopt;
  }

 private:
  struct Default {
    ColumnNo column = 0;
    CompiledExpr value;
  };

  void open(const Relation& table) {
    const CatalogSnapshot& catalog = *context_.catalog.snapshot();
    const std::vector<TriggerPtr> all = triggers_of(catalog, table.oid);
    const RelationPtr shared = catalog.find<Relation>(table.oid);
    TriggerSetPtr triggers;
    if (const auto* entry = table.as<TableEntry>()) {
      rules_.emplace(all.empty() ? RowRules(*entry, /*is_referenced=*/false)
                                 : RowRules(shared, /*is_referenced=*/false, all));
      batch_.emplace(modifier_.emplace(*rules_, context_.snapshot, context_, &pending_));
      triggers = rules_->triggers(TriggerOperation::kInsert);
    } else {
      triggers = TriggerSet::compile(shared, all, TriggerOperation::kInsert);
    }
    if (triggers == nullptr) return;
    triggered_ = &pending_.triggers().write_for(triggers);
    triggered_->before_statement();
  }

  const std::vector<ColumnNo> columns_;
  Arena arena_;
  ExecutionContext context_;
  std::vector<Default> defaults_;
  bool has_watching_default_ = false;
  // Of the given columns, whose values no cast has checked.
  std::vector<std::pair<ColumnNo, const Type*>> domains_;
  std::vector<Value> row_;
  PendingWork pending_;
  // Null if it has no triggers.
  TriggeredWrite* triggered_ = nullptr;
  // A view has none of these three.
  std::optional<RowRules> rules_;
  std::optional<RowModifier> modifier_;
  std::optional<InsertBatch> batch_;
  std::vector<std::uint64_t> batch_lines_;
  std::uint64_t row_count_ = 0;
};

RowLoader::RowLoader(const Relation& table, std::span<const ColumnNo> columns, Source source,
                     const ExecutionContext& context)
    : state_(std::make_unique<State>(table, columns, source, context)) {}

RowLoader::~RowLoader() = default;

void RowLoader::add(Row values, std::uint64_t line) { state_->add(values, line); }

std::uint64_t RowLoader::finish() { return state_->finish(); }

std::optional<std::uint64_t> RowLoader::refused_line() const { return state_->refused_line(); }

}  // namespace sw
