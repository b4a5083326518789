// What the server sends, as the records of dev.penstock.server.console have it.

interface Problem {
  code: string;
  problem: string;
  wayOut: string;
}

interface Field {
  name: string;
  type: string;
  family: "number" | "time" | "text";
}

type Values = (string | null)[];

interface Table {
  columns: Field[];
  rows: Values[];
  more: boolean;
}

interface Offer {
  name: string;
  kind: "source" | "transform" | "destination" | "procedure";
  doc: string;
  arguments: { name: string; doc: string; required: boolean; orElse: string | null }[];
  lacks: string | null;
}

interface Facts {
  allowed: string[];
  reserved: string[];
  components: Offer[];
}

interface Box {
  name: string;
  detail: string;
  notes: string[];
  kind: "SOURCE" | "SYNCHRONOUS" | "ASYNCHRONOUS" | "DESTINATION";
  buffer: number;
  badRowsGoTo: string;
  expectsBadRows: boolean;
}

interface Arrow {
  from: number;
  to: number;
  input: number;
}

interface Diagram {
  boxes: Box[];
  arrows: Arrow[];
  withInsides: boolean;
}

interface Counts {
  rows: number;
  filtered: number;
  rejected: number;
  nanos: number;
}

interface Flow {
  step: number;
  diagram: Diagram | null;
  counts: Counts[];
}

interface Timeline {
  millis: number;
  steps: { number: number; place: string; summary: string; millis: number; warnings: string[] }[];
  progress: { rows: number; percent: number } | null;
  withFlows: number[];
  flow: Flow | null;
}

interface State {
  status: "RUNNING" | "PAUSED" | "DONE" | "FAILED" | "CANCELLED";
  inTransaction: boolean;
  error: Problem | null;
  result: { columns: Field[]; rows: number; complete: boolean } | null;
  timeline: Timeline;
}

/** The answer to each call, by its name. */
interface Answers {
  "sign-in": { token: string };
  facts: Facts;
  check: Problem[];
  list: Table;
  query: Table;
  run: { execution: number };
  state: State;
  cancel: State;
  "read-all": State;
  rows: Table;
  sample: Table;
}
