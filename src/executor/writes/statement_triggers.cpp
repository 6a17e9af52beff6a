#include "executor/writes/statement_triggers.h"

#include <ranges>

#include "executor/triggers/trigger_queue.h"

namespace sw {
namespace {

class StatementTriggerOperator final : public Operator {
 public:
  struct Code {
    StepPtr write;
    std::vector<TriggeringOperation> operations;
  };

  StatementTriggerOperator(const Code& code, Runtime& runtime)
      : operations_(code.operations),
        queue_(runtime.pending_work().triggers()),
        write_(runtime.open(code.write)) {}

  void restart() override { has_begun_ = false; }

  bool next() override {
    if (!std::exchange(has_begun_, true)) {
      for (const auto& [triggers, named] : operations_) {
        queue_.write_for(triggers).before_statement(named);
      }
      write_->restart();
    }
    if (write_->next()) return true;
    for (const TriggeringOperation& operation : std::views::reverse(operations_)) {
      queue_.write_for(operation.triggers).after_statement();
    }
    return false;
  }

  bool park() noexcept override { return write_->park(); }

 private:
  const std::vector<TriggeringOperation>& operations_;
  TriggerQueue& queue_;
  OperatorPtr write_;
  bool has_begun_ = false;
};

}  // namespace

StepPtr with_statement_triggers(StepPtr write, std::vector<TriggeringOperation> operations) {
  std::erase_if(operations, [](const TriggeringOperation& each) { return !each.triggers; });
  if (operations.empty()) return write;
  return make_step<StatementTriggerOperator>({std::move(write), std::move(operations)});
}

}  // namespace sw
