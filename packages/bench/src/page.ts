// A page of the docs holds a marked block for each section: the conditions, and then the tables.
import { render, type Table } from "./report.ts";

export interface Block {
  conditions: string;
  tables: Table[];
}

const END = "<!-- end of figures -->";

function split(page: string, section: string): [before: string, block: string, after: string] {
  const marker = `<!-- figures: written by ./verify.sh bench ${section} --write -->`;
  const start = page.indexOf(marker);
  const end = page.indexOf(END, start);
  if (start < 0 || end < 0) throw new Error(`The page needs the line ${marker} and, after it, ${END}`);
  return [page.slice(0, start + marker.length), page.slice(start + marker.length, end), page.slice(end)];
}

export function readBlock(page: string, section: string): Block {
  const [conditions = "", ...tables] = split(page, section)[1].trim().split("\n\n");
  const cellsOf = (line: string) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim());
  return { conditions, tables: tables.map((table) => table.split("\n").toSpliced(1, 1).map(cellsOf)) };
}

export const renderBlock = ({ conditions, tables }: Block): string =>
  [conditions, ...tables.filter((table) => table.length > 1).map(render)].join("\n\n");

export function replaceBlock(page: string, section: string, block: Block): string {
  const [before, , after] = split(page, section);
  return `${before}\n\n${renderBlock(block)}\n\n${after}`;
}

/** The cell of a row and a column, which are known by their headings, in the table with that corner. */
export function cellIn(tables: readonly Table[], corner: string, row: string, column: string): string | undefined {
  const table = tables.find(([header]) => header?.[0] === corner);
  return table?.find(([title]) => title === row)?.[table[0]?.indexOf(column) ?? -1];
}

/** Fills each row that has only its title with the cells that it had before. A row that had none is left out. */
export function keepUnmeasured([header = [], ...body]: Table, before: readonly Table[]): Table {
  const [corner = ""] = header;
  const rows = body.flatMap((row) => {
    const [title = ""] = row;
    if (row.length > 1) return [row];
    if (!cellIn(before, corner, title, corner)) return [];
    return [header.map((column) => cellIn(before, corner, title, column) ?? "–")];
  });
  return [header, ...rows];
}
