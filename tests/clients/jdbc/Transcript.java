import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.UUID;
import org.postgresql.PGConnection;

/** Uses a database that holds shop.sql through JDBC, and prints everything that it sees. */
public class Transcript {
  private final Connection connection;

  private Transcript(Connection connection) {
    this.connection = connection;
  }

  public static void main(String[] arguments) throws Exception {
    String url = "jdbc:postgresql://%s:%s/postgres?user=postgres"
        .formatted(System.getenv("PGHOST"), System.getenv("PGPORT"));
    try (Connection connection = DriverManager.getConnection(url)) {
      Transcript transcript = new Transcript(connection);
      transcript.describeDatabase();
      transcript.describeTables();
      transcript.describeStatement();
      transcript.readAsTextAndThenBinary();
      transcript.insertBatches();
      transcript.useTransaction();
      transcript.updateThroughResultSet();
      transcript.outliveMigration();
    }
  }

  private void describeDatabase() throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    print("server", database.getDatabaseProductName(), database.getDatabaseMajorVersion());
    print("limits", database.getMaxColumnsInIndex(), database.getMaxTableNameLength());
    print("isolation", database.getDefaultTransactionIsolation());
    print("session", connection.getSchema(), connection.isValid(0));
    print("keywords", database.getSQLKeywords().contains("ilike"));
    printRows("catalogs", database.getCatalogs());
    printRows("schemas", database.getSchemas());
    printRows("functions", database.getFunctions(null, "shop", "%"));
    printRows("procedures", database.getProcedures(null, "shop", "%"));
    printRows("user types", database.getUDTs(null, "shop", "%", new int[] {Types.DISTINCT}));
    for (ResultSet types = database.getTypeInfo(); types.next(); ) {
      if (types.getString("TYPE_NAME").matches("int8|_text|finish")) printRow("type", types);
    }
  }

  private void describeTables() throws SQLException {
    DatabaseMetaData database = connection.getMetaData();
    for (String schema : new String[] {"public", "shop"}) {
      printRows("tables", database.getTables(null, schema, "%", null));
      printRows("columns", database.getColumns(null, schema, "%", "%"));
      printRows("privileges", database.getTablePrivileges(null, schema, "%"));
    }
    for (String table : new String[] {"parts", "makers", "Bookings"}) {
      printRows("primary key", database.getPrimaryKeys(null, null, table));
      printRows("imported keys", database.getImportedKeys(null, null, table));
      printRows("exported keys", database.getExportedKeys(null, null, table));
      printRows("row identifier", database.getBestRowIdentifier(null, null, table, 0, true));
      printRows("indexes", database.getIndexInfo(null, null, table, false, true));
    }
    printRows("column privileges", database.getColumnPrivileges(null, "public", "parts", "code"));
  }

  private void describeStatement() throws SQLException {
    String query = "SELECT id, code AS c, price, finish, 1 + 1 FROM parts WHERE added < ? AND id = ?";
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      ParameterMetaData parameters = statement.getParameterMetaData();
      print("parameters", parameters.getParameterTypeName(1), parameters.getParameterTypeName(2));
      ResultSetMetaData result = statement.getMetaData();
      for (int i = 1; i <= result.getColumnCount(); i++) {
        print("result", result.getColumnLabel(i), result.getTableName(i),
            result.getColumnTypeName(i), result.getPrecision(i), result.getScale(i),
            result.isNullable(i), result.isAutoIncrement(i));
      }
    }
  }

  /** The driver asks for binary results from a statement's sixth run on. */
  private void readAsTextAndThenBinary() throws SQLException {
    Object[] values = {
      (short) 1, 2L, 0.5f, new BigDecimal("-1234.50"), "text", true, new byte[] {0, -1},
      LocalDate.of(2024, 2, 29), OffsetDateTime.parse("2024-02-29T12:00:00.000001+05:30"),
      new UUID(1, 2), connection.createArrayOf("int4", new Integer[] {1, null}),
    };
    String query = "SELECT " + "?, ".repeat(values.length) + "* FROM every_type ORDER BY a";
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      for (int i = 0; i < values.length; i++) statement.setObject(i + 1, values[i]);
      for (int run = 1; run <= 7; run++) printRows("run " + run, statement.executeQuery());
    }
  }

  private void insertBatches() throws Exception {
    execute("CREATE TABLE sales (id bigserial PRIMARY KEY, receipt int UNIQUE, note text)");
    String insert = "INSERT INTO sales (receipt, note) VALUES (?, ?)";
    try (PreparedStatement statement = connection.prepareStatement(insert, new String[] {"id"})) {
      addSales(statement, 0, 12);
      print("batch", Arrays.toString(statement.executeBatch()));
      printRows("generated keys", statement.getGeneratedKeys());

      addSales(statement, 20, 22);
      addSales(statement, 11, 13);
      try {
        statement.executeBatch();
      } catch (BatchUpdateException error) {
        print("failed batch", error.getSQLState());
      }
    }
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(
          "INSERT INTO sales (receipt) VALUES (50)", Statement.RETURN_GENERATED_KEYS);
      printRows("all generated", statement.getGeneratedKeys());
    }
    print("copied", connection.unwrap(PGConnection.class).getCopyAPI()
        .copyIn("COPY sales (receipt) FROM STDIN", new StringReader("60\n61\n")));
  }

  private static void addSales(PreparedStatement statement, int first, int end)
      throws SQLException {
    for (int receipt = first; receipt < end; receipt++) {
      statement.setInt(1, receipt);
      statement.setString(2, receipt % 2 == 0 ? null : "odd");
      statement.addBatch();
    }
  }

  /** With a fetch size, the driver suspends a portal, which must not see later writes. */
  private void useTransaction() throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      statement.setFetchSize(4);
      ResultSet sales = statement.executeQuery("SELECT receipt FROM sales ORDER BY id");
      execute("DELETE FROM sales WHERE receipt > 5");
      printRows("fetched", sales);
    }
    Savepoint savepoint = connection.setSavepoint();
    execute("DELETE FROM sales");
    connection.rollback(savepoint);
    print("isolation", connection.getTransactionIsolation());
    connection.setAutoCommit(true);
  }

  private void updateThroughResultSet() throws SQLException {
    String query = "SELECT * FROM sales ORDER BY id";
    try (Statement statement =
        connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE)) {
      ResultSet sales = statement.executeQuery(query);
      sales.next();
      sales.updateString("note", "first");
      sales.updateRow();
      printRows("sales", statement.executeQuery(query));
    }
  }

  /** The driver prepares a statement again only if it recognizes the server's error. */
  private void outliveMigration() throws SQLException {
    execute("CREATE TABLE widening AS SELECT 1 AS a");
    try (PreparedStatement select = connection.prepareStatement("SELECT * FROM widening")) {
      // The fifth run makes it a statement on the server.
      for (int run = 0; run < 6; run++) select.executeQuery().close();
      execute("ALTER TABLE widening ADD b int DEFAULT 2");
      printRows("after a migration", select.executeQuery());
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static void printRows(String label, ResultSet rows) throws SQLException {
    while (rows.next()) printRow(label, rows);
  }

  private static void printRow(String label, ResultSet row) throws SQLException {
    StringJoiner cells = new StringJoiner(" ");
    ResultSetMetaData columns = row.getMetaData();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      String name = columns.getColumnLabel(i);
      // These are estimates of an index's size, which are the server's own business.
      if (name.matches("(?i)pages|cardinality")) continue;
      Object value = row.getObject(i);
      cells.add(name + "=" + (value instanceof byte[] bytes ? Arrays.toString(bytes) : value));
    }
    print(label, cells);
  }

  private static void print(String label, Object... values) {
    StringJoiner line = new StringJoiner(", ", label + ": ", "");
    for (Object value : values) line.add(String.valueOf(value));
    System.out.println(line);
  }
}
