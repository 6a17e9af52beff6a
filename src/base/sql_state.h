// The SQLSTATEs that Sapwood reports. Drivers branch on them, so each matches PostgreSQL's.
//
// Every file depends on this one, so it lists only the codes that are raised all over. Any other is
// declared with sql_state() beside the code that raises it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sw {

constexpr std::uint64_t pack_sql_state(std::string_view code) {
  std::uint64_t packed = 0;
  for (const char c : code) packed = (packed << 8) | static_cast<unsigned char>(c);
  return packed;
}

enum class SqlState : std::uint64_t {
  kSuccessfulCompletion = pack_sql_state("00000"),
  kWarning = pack_sql_state("01000"),
  kConnectionFailure = pack_sql_state("08006"),
  kConnectionDoesNotExist = pack_sql_state("08003"),
  kProtocolViolation = pack_sql_state("08P01"),
  kFeatureNotSupported = pack_sql_state("0A000"),
  kInvalidGrantOperation = pack_sql_state("0LP01"),
  kCardinalityViolation = pack_sql_state("21000"),
  kDataException = pack_sql_state("22000"),
  kNumericValueOutOfRange = pack_sql_state("22003"),
  kNullValueNotAllowed = pack_sql_state("22004"),
  kInvalidDatetimeFormat = pack_sql_state("22007"),
  kDatetimeFieldOverflow = pack_sql_state("22008"),
  kInvalidTimeZoneDisplacement = pack_sql_state("22009"),
  kInvalidUseOfEscapeCharacter = pack_sql_state("2200C"),
  kSubstringError = pack_sql_state("22011"),
  kDivisionByZero = pack_sql_state("22012"),
  kInvalidArgumentForWidthBucket = pack_sql_state("2201G"),
  kInvalidRowCountInLimit = pack_sql_state("2201W"),
  kCharacterNotInRepertoire = pack_sql_state("22021"),
  kInvalidParameterValue = pack_sql_state("22023"),
  kInvalidEscapeSequence = pack_sql_state("22025"),
  kArraySubscriptError = pack_sql_state("2202E"),
  kInvalidTextRepresentation = pack_sql_state("22P02"),
  kInvalidBinaryRepresentation = pack_sql_state("22P03"),
  kBadCopyFileFormat = pack_sql_state("22P04"),
  kUntranslatableCharacter = pack_sql_state("22P05"),
  kNotNullViolation = pack_sql_state("23502"),
  kForeignKeyViolation = pack_sql_state("23503"),
  kUniqueViolation = pack_sql_state("23505"),
  kCheckViolation = pack_sql_state("23514"),
  kInvalidCursorState = pack_sql_state("24000"),
  kActiveSqlTransaction = pack_sql_state("25001"),
  kReadOnlySqlTransaction = pack_sql_state("25006"),
  kNoActiveSqlTransaction = pack_sql_state("25P01"),
  kInFailedSqlTransaction = pack_sql_state("25P02"),
  kTransactionTimeout = pack_sql_state("25P04"),
  kInvalidAuthorizationSpecification = pack_sql_state("28000"),
  kDependentObjectsStillExist = pack_sql_state("2BP01"),
  kInvalidTransactionTermination = pack_sql_state("2D000"),
  kInvalidCursorName = pack_sql_state("34000"),
  kInvalidCatalogName = pack_sql_state("3D000"),
  kInvalidSchemaName = pack_sql_state("3F000"),
  kSerializationFailure = pack_sql_state("40001"),
  kInsufficientPrivilege = pack_sql_state("42501"),
  kSyntaxError = pack_sql_state("42601"),
  kInvalidName = pack_sql_state("42602"),
  kDuplicateColumn = pack_sql_state("42701"),
  kAmbiguousColumn = pack_sql_state("42702"),
  kUndefinedColumn = pack_sql_state("42703"),
  kUndefinedObject = pack_sql_state("42704"),
  kDuplicateObject = pack_sql_state("42710"),
  kDuplicateAlias = pack_sql_state("42712"),
  kDuplicateFunction = pack_sql_state("42723"),
  kAmbiguousFunction = pack_sql_state("42725"),
  kGroupingError = pack_sql_state("42803"),
  kDatatypeMismatch = pack_sql_state("42804"),
  kWrongObjectType = pack_sql_state("42809"),
  kCannotCoerce = pack_sql_state("42846"),
  kUndefinedFunction = pack_sql_state("42883"),
  kReservedName = pack_sql_state("42939"),
  kUndefinedTable = pack_sql_state("42P01"),
  kDuplicateCursor = pack_sql_state("42P03"),
  kDuplicateSchema = pack_sql_state("42P06"),
  kDuplicateTable = pack_sql_state("42P07"),
  kInvalidColumnReference = pack_sql_state("42P10"),
  kInvalidFunctionDefinition = pack_sql_state("42P13"),
  kInvalidTableDefinition = pack_sql_state("42P16"),
  kInvalidObjectDefinition = pack_sql_state("42P17"),
  kIndeterminateDatatype = pack_sql_state("42P18"),
  kInvalidRecursion = pack_sql_state("42P19"),
  kWindowingError = pack_sql_state("42P20"),
  kInsufficientResources = pack_sql_state("53000"),
  kDiskFull = pack_sql_state("53100"),
  kOutOfMemory = pack_sql_state("53200"),
  kTooManyConnections = pack_sql_state("53300"),
  kProgramLimitExceeded = pack_sql_state("54000"),
  kStatementTooComplex = pack_sql_state("54001"),
  kTooManyColumns = pack_sql_state("54011"),
  kTooManyArguments = pack_sql_state("54023"),
  kObjectNotInPrerequisiteState = pack_sql_state("55000"),
  kObjectInUse = pack_sql_state("55006"),
  kCantChangeRuntimeParam = pack_sql_state("55P02"),
  kLockNotAvailable = pack_sql_state("55P03"),
  kQueryCanceled = pack_sql_state("57014"),
  kAdminShutdown = pack_sql_state("57P01"),
  kCannotConnectNow = pack_sql_state("57P03"),
  kSystemError = pack_sql_state("58000"),
  kIoError = pack_sql_state("58030"),
  kUndefinedFile = pack_sql_state("58P01"),
  kConfigFileError = pack_sql_state("F0000"),
  kLockFileExists = pack_sql_state("F0001"),
  kInternalError = pack_sql_state("XX000"),
  kDataCorrupted = pack_sql_state("XX001"),
  kIndexCorrupted = pack_sql_state("XX002"),
};

consteval SqlState sql_state(std::string_view code) { return SqlState{pack_sql_state(code)}; }

// The five characters that go to the client.
std::string to_string(SqlState state);

}  // namespace sw
