// What several of the console's modules share, and the libraries that the page has loaded.

declare const ace: typeof import("ace");

interface Window {
  trustedTypes?: {
    createPolicy(name: string, rules: { createHTML(text: string): string | null }): unknown;
  };
}

/** What is false, null or empty is left out. */
type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number>;

/** A row by its columns' names, with NULL as empty text. */
type Row = Record<string, string>;

/** Milliseconds since 1970. */
interface Span {
  from: number;
  to: number;
}

interface Listed {
  schema: string;
  name: string;
  /** Its name as a statement writes it. */
  sql: string;
  kind: string;
  remark: string;
  columns: { name: string; type: string; remark: string }[];
}

interface RowSource {
  columns: Field[];
  size: number;
  /** A row, if it is at hand. Long values may be cut. */
  peek(row: number): Values | undefined;
  fetch(row: number): Promise<void>;
  whole(row: number): Promise<Values | undefined>;
}

/** Columns, by their positions. */
interface Axes {
  x: number;
  y: number[];
  by?: number;
}

interface Series {
  name: string;
  values: (number | null)[];
  colour?: string;
}

type Plot = { series: Series[]; note: string } & (
  | { kind: "bars"; labels: string[] }
  | { kind: "time" | "line"; positions: number[] }
);

interface Lines {
  positions: number[];
  series: Series[];
  isTime: boolean;
  format?: (value: number) => string;
  /** Hears of a drag across the chart, which then does not zoom by itself. */
  zoomed?: (from: number, to: number) => void;
}

/** What can be clicked in a flow. */
type Part = { kind: "box" | "errors"; from: number } | ({ kind: "path" } & Arrow);

interface Point {
  x: number;
  y: number;
}

interface Rectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

interface Block {
  breadth: number;
  depth: number;
  /** How far across it arrows meet it. */
  anchor: number;
}

interface Link {
  from: number;
  to: number;
}

interface Position {
  across: number;
  along: number;
}

interface Layout {
  breadth: number;
  depth: number;
  corners: Position[];
  /** For each link, where it enters and leaves each layer. */
  routes: Position[][];
}
