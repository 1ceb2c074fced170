// Reads named tables of a SQLite database, a few pages at a time. It follows only the schema and the
// table asked for, since an agent may keep credentials in the same file.
// The format: https://www.sqlite.org/fileformat2.html

import { Unreadable } from "./bytes.js";
import { layoutOf } from "./sqlite/columns.js";
import { openPages } from "./sqlite/pages.js";
import { valuesOf } from "./sqlite/record.js";
import { cellsOf } from "./sqlite/tree.js";

/**
 * @typedef {object} Database
 * @property {string[]} tables In lower case.
 * @property {(table: string) => boolean} has
 * @property {(table: string) => AsyncIterable<Record<string, unknown>>} rows In the order of their rowids;
 *   none if there is no such table. A value is null, a number, a string or a Uint8Array.
 */

const SCHEMA_ROOT = 1;

/**
 * It and `rows` throw `Unreadable` on a mangled file. So does `rows` on a table WITHOUT ROWID.
 * @param {Blob} file
 * @param {Blob} [wal] Its write-ahead log.
 * @returns {Promise<Database>}
 */
export async function openDatabase(file, wal) {
  const pages = await openPages(file, wal);
  /** @type {Map<string, {root: number, sql: string}>} */
  const tables = new Map();
  for await (const cells of cellsOf(pages, SCHEMA_ROOT)) {
    for (const { payload } of cells) {
      const [type, name, , root, sql] = valuesOf(payload, pages.decoder);
      if (type !== "table" || root === 0) continue; // A virtual table has no pages.
      if (typeof name !== "string" || typeof root !== "number" || typeof sql !== "string")
        throw new Unreadable("broken");
      tables.set(name.toLowerCase(), { root, sql });
    }
  }

  return {
    tables: [...tables.keys()],
    has: (name) => tables.has(name.toLowerCase()),
    async *rows(name) {
      const table = tables.get(name.toLowerCase());
      if (!table) return;
      const { columns, rowidAlias } = layoutOf(table.sql);
      for await (const cells of cellsOf(pages, table.root)) {
        for (const { rowid, payload } of cells) {
          const values = valuesOf(payload, pages.decoder);
          /** @type {Record<string, unknown>} */
          const row = {};
          columns.forEach(({ name, fallback }, index) => {
            row[name] = index < values.length ? values[index] : fallback;
          });
          if (rowidAlias !== undefined) row[rowidAlias] = rowid;
          yield row;
        }
      }
    },
  };
}
