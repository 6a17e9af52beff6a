#include "server/wire/replies.h"

#include <array>

#include "binder/bound_statement.h"
#include "server/wire/message_types.h"
#include "server/wire/transcoding.h"
#include "types/utf8.h"

namespace sw {
namespace {

// In the order of the enumerators.
constexpr std::array kSeverityNames{"DEBUG", "LOG", "INFO", "NOTICE", "WARNING", "ERROR"};

// In characters, from one. Empty if it points nowhere.
std::string position_of(int offset, std::string_view source) {
  if (offset < 0 || source.empty()) return {};
  return std::to_string(utf8_length(source.substr(0, offset)) + 1);
}

void send_diagnostic(Wire& wire, char type, std::string_view severity, const Diagnostic& diagnostic,
                     std::string_view source) {
  MessageWriter message = wire.begin(type);
  const auto field = [&](char code, std::string_view value) {
    if (!value.empty()) message.byte(code).string(value);
  };
  field('S', severity);
  field('V', severity);
  field('C', to_string(diagnostic.state));
  field('M', diagnostic.message);
  field('D', diagnostic.detail);
  field('H', diagnostic.hint);
  field('P', position_of(diagnostic.offset, source));
  field('p', position_of(diagnostic.inner_offset, diagnostic.inner_text));
  field('q', diagnostic.inner_text);
  field('W', diagnostic.context);
  field('s', diagnostic.schema);
  field('t', diagnostic.table);
  field('c', diagnostic.column);
  field('d', diagnostic.data_type);
  field('n', diagnostic.constraint);
  field('R', diagnostic.routine);
  message.byte('\0').finish();
}

}  // namespace

void send_row_description(Wire& wire, ResultShape shape) {
  if (!shape.has_rows()) {
    wire.begin(to_client::kNoData).finish();
    return;
  }
  MessageWriter message = wire.begin(to_client::kRowDescription);
  message.int16(shape.columns->size());
  for (std::size_t i = 0; i < shape.columns->size(); ++i) {
    const ResultColumn& column = (*shape.columns)[i];
    const Type& type = *column.type.type;
    message.string(column.name).int32(column.table_oid).int16(column.column_number);
    message.int32(type.oid()).int16(type.length()).int32(column.type.modifier);
    message.int16(static_cast<int>(format_at(shape.formats, i)));
  }
  message.finish();
}

void send_parameter_description(Wire& wire, std::span<const Type* const> types) {
  MessageWriter message = wire.begin(to_client::kParameterDescription);
  message.int16(types.size());
  for (const Type* type : types) message.int32(type->oid());
  message.finish();
}

void send_data_row(Wire& wire, ResultShape shape, Row row, const FormatContext& format) {
  MessageWriter message = wire.begin(to_client::kDataRow);
  message.int16(row.size());
  for (std::size_t i = 0; i < row.size(); ++i) {
    const Type& type = *(*shape.columns)[i].type.type;
    const WireFormat wire_format = format_at(shape.formats, i);
    const auto append = [&](std::string& out) {
      if (wire_format == WireFormat::kBinary) {
        type.append_binary(row[i], format, out);
      } else {
        type.append_text(row[i], format, out);
      }
    };
    if (row[i].is_null()) {
      message.int32(-1);
    } else if (wire.encoding() == Encoding::kUtf8 || !is_sent_as_text(type, wire_format)) {
      message.sized(append);
    } else {
      std::string text;
      append(text);
      message.sized([&](std::string& out) { convert_from_utf8(wire.encoding(), text, out); });
    }
  }
  message.finish();
}

void send_notification(Wire& wire, const Notification& notification) {
  MessageWriter message = wire.begin(to_client::kNotificationResponse);
  message.int32(notification.sender_pid).string(notification.channel).string(notification.payload);
  message.finish();
}

void send_notice(Wire& wire, Severity severity, const Diagnostic& diagnostic,
                 std::string_view source) {
  send_diagnostic(wire, to_client::kNoticeResponse,
                  kSeverityNames[static_cast<std::size_t>(severity)], diagnostic, source);
}

void send_error(Wire& wire, const Diagnostic& diagnostic, std::string_view source) {
  send_diagnostic(wire, to_client::kErrorResponse, "ERROR", diagnostic, source);
}

void send_fatal(Wire& wire, const Diagnostic& diagnostic) noexcept {
  try {
    wire.link().mark_broken();
    send_diagnostic(wire, to_client::kErrorResponse, "FATAL", diagnostic, {});
    wire.flush();
  } catch (const std::exception&) {
    // There is no one left to tell.
  }
}

}  // namespace sw
