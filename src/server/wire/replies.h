// The messages to the client that have more than a field or two.
#pragma once

#include "engine/client.h"
#include "engine/notifications/notification.h"
#include "server/wire/wire.h"
#include "types/type.h"

namespace sw {

// NoData, if it has no rows.
void send_row_description(Wire& wire, ResultShape shape);
void send_parameter_description(Wire& wire, std::span<const Type* const> types);
void send_data_row(Wire& wire, ResultShape shape, Row row, const FormatContext& format);
void send_notification(Wire& wire, const Notification& notification);

// `source` is the text into which the diagnostic's offset points.
void send_notice(Wire& wire, Severity severity, const Diagnostic& diagnostic,
                 std::string_view source);
void send_error(Wire& wire, const Diagnostic& diagnostic, std::string_view source);
// An error that ends the connection. It is flushed, if the client will still take it.
void send_fatal(Wire& wire, const Diagnostic& diagnostic) noexcept;

}  // namespace sw
