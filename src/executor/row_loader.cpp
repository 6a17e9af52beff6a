#include "executor/row_loader.h"

#include <algorithm>
#include <vector>

#include "catalog/catalog_session.h"
#include "catalog/stored_expression.h"
#include "executor/constraints/foreign_key_queue.h"
#include "executor/row_modifier.h"
#include "expr/domain_rules.h"

namespace sw {

class RowLoader::State {
 public:
  State(const TableEntry& table, std::span<const ColumnNo> columns, Source source,
        const ExecutionContext& context)
      : columns_(columns.begin(), columns.end()),
        context_(context),
        rules_(table, /*is_referenced=*/false),
        row_(table.columns.size()),
        foreign_keys_(context_),
        modifier_(rules_, context.snapshot, context_, &foreign_keys_),
        batch_(modifier_) {
    context_.eval.arena = &arena_;
    for (const ColumnNo number : table.live_columns()) {
      const Column& column = table.columns[number];
      if (std::ranges::count(columns, number) > 0) {
        if (column.type.domain != nullptr && source == Source::kInput) {
          domains_.emplace_back(number, column.type.domain);
        }
      } else if (column.default_value != nullptr || column.type.domain != nullptr) {
        defaults_.push_back(
            {number, CompiledExpr(default_value_of(column, *context.catalog.snapshot()))});
      }
    }
  }

  void add(Row values, std::uint64_t line) {
    arena_.reset();
    for (std::size_t i = 0; i < columns_.size(); ++i) row_[columns_[i]] = values[i];
    for (const auto& [number, domain] : domains_)
      check_domain(*domain, row_[number], context_.eval);
    for (const auto& [number, value] : defaults_) row_[number] = value.evaluate({}, context_.eval);
    if (batch_.is_empty()) batch_lines_.clear();
    batch_lines_.push_back(line);
    batch_.add(row_, context_.eval);
    ++row_count_;
  }

  std::uint64_t finish() {
    batch_.flush();
    foreign_keys_.enforce();
    return row_count_;
  }

  std::optional<std::uint64_t> refused_line() const {
    const std::optional<std::size_t> row = batch_.refused_row();
    return row ? std::optional(batch_lines_[*row]) : std::nullopt;
  }

 private:
  struct Default {
    ColumnNo column = 0;
    CompiledExpr value;
  };

  const std::vector<ColumnNo> columns_;
  Arena arena_;
  ExecutionContext context_;
  const RowRules rules_;
  std::vector<Default> defaults_;
  // Of the given columns, whose values no cast has checked.
  std::vector<std::pair<ColumnNo, const Type*>> domains_;
  std::vector<Value> row_;
  ForeignKeyQueue foreign_keys_;
  RowModifier modifier_;
  InsertBatch batch_;
  std::vector<std::uint64_t> batch_lines_;
  std::uint64_t row_count_ = 0;
};

RowLoader::RowLoader(const TableEntry& table, std::span<const ColumnNo> columns, Source source,
                     const ExecutionContext& context)
    : state_(std::make_unique<State>(table, columns, source, context)) {}

RowLoader::~RowLoader() = default;

void RowLoader::add(Row values, std::uint64_t line) { state_->add(values, line); }

std::uint64_t RowLoader::finish() { return state_->finish(); }

std::optional<std::uint64_t> RowLoader::refused_line() const { return state_->refused_line(); }

}  // namespace sw
