#include <utility>

#include <sapwood/connection.h>

#include "api/handles.h"
#include "api/row_spool.h"

namespace sapwood {

using sw::EmbeddedSession;
using sw::unless_moved;

Statement::Statement(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Statement::Statement(Statement&&) noexcept = default;
Statement& Statement::operator=(Statement&&) noexcept = default;
Statement::~Statement() = default;

std::size_t Statement::parameter_count() const {
  return unless_moved(impl_).use([](auto&, const sw::StatementPart& part) {
    return part.statement->parameter_types().size();
  });
}

std::uint64_t Statement::execute(std::span<const Value> arguments) {
  return unless_moved(impl_).use([&](EmbeddedSession& session, const sw::StatementPart& part) {
    return session.execute(part.statement, arguments);
  });
}

Rows Statement::query(std::span<const Value> arguments) {
  const Impl& prepared = unless_moved(impl_);
  return Rows(sw::make_handle<Rows::Impl>(prepared.session(), [&](EmbeddedSession& session) {
    auto result = std::make_unique<sw::RowsPart>(session);
    session.query(prepared.part().statement, arguments, *result->rows);
    return result;
  }));
}

struct Transaction::Impl {
  explicit Impl(std::shared_ptr<sw::SharedSession> shared)
      : session(std::move(shared)),
        block(session->use([](EmbeddedSession& embedded) { return embedded.begin(); })) {}

  ~Impl() { roll_back(); }

  void roll_back() const noexcept {
    try {
      session->use([&](EmbeddedSession& embedded) { embedded.roll_back(block); });
    } catch (const Error&) {
      // Closing is the one way to end the transaction that cannot fail.
      session->close();
    }
  }

  const std::shared_ptr<sw::SharedSession> session;
  const std::uint64_t block;
};

Transaction::Transaction(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Transaction::Transaction(Transaction&&) noexcept = default;
Transaction& Transaction::operator=(Transaction&&) noexcept = default;
Transaction::~Transaction() = default;

void Transaction::commit() {
  const Impl& open = unless_moved(impl_);
  open.session->use([&](EmbeddedSession& session) { session.commit(open.block); });
}

void Transaction::rollback() { unless_moved(impl_).roll_back(); }

struct Appender::Impl : sw::PartHandle<sw::RowSpool> {
  using PartHandle::PartHandle;
};

Appender::Appender(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Appender::Appender(Appender&&) noexcept = default;
Appender& Appender::operator=(Appender&&) noexcept = default;
Appender::~Appender() = default;

void Appender::add(std::span<const Value> row) {
  unless_moved(impl_).use([&](auto&, sw::RowSpool& spool) { spool.add(row); });
}

std::uint64_t Appender::finish() {
  return unless_moved(impl_).use([](auto&, sw::RowSpool& spool) { return spool.finish(); });
}

Connection::Connection(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Connection::Connection(Connection&&) noexcept = default;
Connection& Connection::operator=(Connection&&) noexcept = default;
Connection::~Connection() = default;

std::uint64_t Connection::execute(std::string_view sql, std::span<const Value> arguments) {
  return unless_moved(impl_).session->use([&](EmbeddedSession& session) {
    if (arguments.empty()) return session.execute(sql);
    return session.execute(session.prepare(sql), arguments);
  });
}

Rows Connection::query(std::string_view sql, std::span<const Value> arguments) {
  return prepare(sql).query(arguments);
}

Statement Connection::prepare(std::string_view sql) {
  return Statement(
      sw::make_handle<Statement::Impl>(unless_moved(impl_).session, [&](EmbeddedSession& session) {
        return std::make_unique<sw::StatementPart>(session.prepare(sql));
      }));
}

Transaction Connection::begin() {
  return Transaction(sw::make_handle<Transaction::Impl>(unless_moved(impl_).session));
}

Appender Connection::append(std::string_view table, const std::vector<std::string>& columns) {
  return Appender(
      sw::make_handle<Appender::Impl>(unless_moved(impl_).session, [&](EmbeddedSession& session) {
        return std::make_unique<sw::RowSpool>(session, table, columns);
      }));
}

void Connection::cancel() noexcept {
  if (impl_ != nullptr) impl_->session->cancel();
}

void Connection::close() noexcept {
  if (impl_ != nullptr) impl_->session->close();
}

}  // namespace sapwood
