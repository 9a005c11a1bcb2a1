/* SPDX-License-Identifier: GPL-3.0-or-later */
/* SQLite's part of the driver: statements on a small shop's database, held
   in memory.  A step parses, plans and runs one script, and undoes whatever
   it wrote, so that all steps do the same work.  */

#include <sqlite3.h>

#include "../driver.h"

static const char fixture[] = "shop.db";

/* The numbers from 1 to COUNT, as the column i of the table n.  */
#define NUMBERS(count)                                                        \
  "WITH RECURSIVE n (i) AS"                                                   \
  " (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < " #count ") "

#define UNDONE(statement)                                                     \
  "BEGIN;" statement "; SELECT changes (), count (*), sum (amount)"           \
  " FROM orders WHERE id < 50; ROLLBACK"

static const char schema[]
    = "CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, city INT);"
      "CREATE TABLE orders"
      " (id INTEGER PRIMARY KEY, customer INT, amount INT, note TEXT);"
      "CREATE INDEX customers_by_name ON customers (name);"
      "CREATE INDEX orders_by_customer ON orders (customer);";

static const char add_customers[] = NUMBERS (
    500) "INSERT INTO customers SELECT i,"
         " printf ('name %x', i * 7919 % 10007), i * 31 % 37 FROM n";

static const char add_orders[]
    = NUMBERS (2000) "INSERT INTO orders SELECT i, 1 + i * 613 % 500,"
                     " i * i % 997, printf ('item %d of lot %x', i * 37 % 211,"
                     " i * 104729 % 65521) FROM n";

struct session
{
  sqlite3 *database;
  const char *script;
};

/* Fold a row's text into the result, however many rows there are.  */
static int
fold_row (void *context, int columns, char **values, char **names)
{
  (void)names;
  uint64_t *sum = context;
  for (int i = 0; i < columns; i++)
    for (const char *c = values[i]; c && *c; c++)
      *sum = *sum * 31 + *c;
  return 0;
}

static uint64_t
execute (sqlite3 *database, const char *script)
{
  uint64_t sum = 0;
  if (sqlite3_exec (database, script, fold_row, &sum, NULL) != SQLITE_OK)
    fail (sqlite3_errmsg (database), script);
  return sum;
}

static sqlite3 *
open_empty (void)
{
  sqlite3 *database;
  REQUIRE (sqlite3_open (":memory:", &database) == SQLITE_OK);
  return database;
}

void
prepare_fixtures (void)
{
  sqlite3 *database = open_empty ();
  execute (database, schema);
  execute (database, add_customers);
  execute (database, add_orders);

  sqlite3_int64 size;
  void *image = sqlite3_serialize (database, "main", &size, 0);
  REQUIRE (image);
  save_fixture (fixture, image, size);
  sqlite3_free (image);
  sqlite3_close (database);
}

static void
step (void *state, struct bytes *result)
{
  const struct session *session = state;
  uint64_t sum = execute (session->database, session->script);
  REQUIRE (sum != 0);
  set_result (result, sum);
}

static void *
set_up (const struct operation *operation)
{
  struct session *session = allocate (sizeof *session);
  session->database = open_empty ();
  session->script = operation->algorithm;

  size_t size;
  uint8_t *image = load_fixture (fixture, &size);
  REQUIRE (
      sqlite3_deserialize (session->database, "main", image, size, size, 0)
      == SQLITE_OK);

  /* The first step reads the schema and fills the page cache.  */
  struct bytes unused;
  step (session, &unused);
  return session;
}

#define SCRIPT(name, text)                                                    \
  {                                                                           \
    "sql-" name, set_up, step, text, 0                                        \
  }

static const struct operation sql_operations[] = {
  SCRIPT ("prepare", "SELECT c.name, o.note FROM orders o JOIN customers c"
                     " ON c.id = o.customer WHERE o.id = 7 AND c.city >= 0"),
  SCRIPT ("lookup",
          NUMBERS (500) "SELECT sum ((SELECT city FROM customers WHERE name"
                        " = printf ('name %x', i * 7919 % 10007))) FROM n"),
  SCRIPT ("scan", "SELECT count (*), sum (amount) FROM orders"
                  " WHERE amount BETWEEN 100 AND 700 AND id % 3 <> 0"),
  SCRIPT ("like", "SELECT count (*) FROM orders WHERE note LIKE '%7%lot%a%'"),
  SCRIPT ("sort", "SELECT max (note) FROM (SELECT note FROM orders"
                  " ORDER BY note LIMIT 100 OFFSET 1000)"),
  SCRIPT ("group", "SELECT amount % 20, count (*), max (note) FROM orders"
                   " GROUP BY 1"),
  SCRIPT ("join", "SELECT sum (o.amount) FROM customers c JOIN orders o"
                  " ON o.customer = c.id WHERE c.city < 20"),
  SCRIPT ("distinct", "SELECT count (DISTINCT amount) FROM orders"),
  SCRIPT ("window",
          "SELECT max (total) FROM (SELECT sum (id) OVER"
          " (PARTITION BY city ORDER BY name) total FROM customers)"),
  SCRIPT ("insert",
          UNDONE (NUMBERS (500) "INSERT INTO orders SELECT 2000 + i,"
                                " i * 89 % 500, i, 'a new order' FROM n")),
  SCRIPT ("update", UNDONE ("UPDATE orders SET amount = amount + 1,"
                            " customer = 501 - customer WHERE id % 4 = 0")),
  SCRIPT ("delete", UNDONE ("DELETE FROM orders WHERE amount < 300")),
  { 0 },
};

const struct operation *const operation_tables[] = { sql_operations, NULL };
