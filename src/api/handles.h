// What each public object holds.
#pragma once

#include <memory>
#include <utility>

#include <sapwood/connection.h>
#include <sapwood/error.h>
#include <sapwood/rows.h>

#include "api/errors.h"
#include "api/shared_session.h"

namespace sw {

struct StatementPart : SessionPart {
  explicit StatementPart(SharedStatement prepared) : statement(std::move(prepared)) {}

  SharedStatement statement;
};

struct RowsPart : SessionPart {
  explicit RowsPart(EmbeddedSession& embedded) : session(embedded), rows(embedded.open_rows()) {}
  ~RowsPart() override { session.close_rows(std::move(rows)); }

  EmbeddedSession& session;
  std::unique_ptr<RowBuffer> rows;
};

template <typename Impl>
Impl& unless_moved(const std::unique_ptr<Impl>& impl) {
  if (impl == nullptr) throw sapwood::Error("55000", "the object was moved from");
  return *impl;
}

// As std::make_unique, but it throws only sapwood::Error.
template <typename Impl, typename... Arguments>
std::unique_ptr<Impl> make_handle(Arguments&&... arguments) {
  return with_public_errors(
      [&] { return std::make_unique<Impl>(std::forward<Arguments>(arguments)...); });
}

}  // namespace sw

namespace sapwood {

struct Connection::Impl {
  explicit Impl(std::shared_ptr<sw::SharedSession> opened) : session(std::move(opened)) {}
  ~Impl() { session->close(); }

  const std::shared_ptr<sw::SharedSession> session;
};

struct Statement::Impl : sw::PartHandle<sw::StatementPart> {
  using PartHandle::PartHandle;
};

struct Rows::Impl : sw::PartHandle<sw::RowsPart> {
  using PartHandle::PartHandle;
};

}  // namespace sapwood
