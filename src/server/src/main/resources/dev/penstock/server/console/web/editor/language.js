// Penstock's SQL, as far as colours and completion need to know it.
const UNRESERVED = `ADD ALTER ANALYZE ASC ASSERT ATTACH BEGIN BOOKMARK BOOKMARKS CALL COLUMN COMMENT
  COMMIT COPY CREATE CURRENT DATABASES DECLARE DELETE DESC DESCRIBE DETACH DROP END ERRORS EXPLAIN
  FILTER FIRST FOLLOWING FORMAT FUNCTION IF ILIKE INDEX INSERT KEY LAST LOG MATCHED MERGE NULLS PARTITION
  PERCENT PIVOT PRECEDING PRIMARY RANGE REJECT RENAME REPLACE RESET ROLLBACK ROWS SHOW TABLES TRUNCATE
  UNBOUNDED UNIQUE UNPIVOT UPDATE VIEW VIRTUAL BIGINT BOOLEAN DECIMAL DOUBLE INT INTEGER REAL
  SMALLINT TIMESTAMP TINYINT VARBINARY VARCHAR`.split(/\s+/);

/** @param {Facts} facts */
export function keywordsOf(facts) {
  return [...facts.reserved, ...UNRESERVED];
}

/**
 * Ace's own mode for SQL takes quoted names for text, and knows few of these words.
 * @param {string[]} keywords
 * @returns {import("ace").Ace.SyntaxMode}
 */
export function sqlMode(keywords) {
  const known = new Set(keywords);
  /** @type {(token: string, end: string) => object[]} */
  const upTo = (token, end) => [{ token, regex: end, next: "start" }, { defaultToken: token }];
  const { TextHighlightRules } = ace.require("ace/mode/text_highlight_rules");
  const mode = new (ace.require("ace/mode/text").Mode)();
  mode.lineCommentStart = "--";
  mode.HighlightRules = class extends TextHighlightRules {
    $rules = {
      start: [
        { token: "comment", regex: "--.*" },
        { token: "comment", regex: "/\\*", next: "comment" },
        { token: "string", regex: "'", next: "text" },
        { token: "string", regex: "\\$\\$", next: "code" },
        { token: "identifier", regex: '"[^"]*"' },
        { token: "variable", regex: "@\\w+" },
        { token: "constant", regex: "\\b\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d+)?\\b" },
        {
          token: (/** @type {string} */ word) =>
            known.has(word.toUpperCase()) ? "keyword" : "function",
          regex: "\\w+(?=\\()",
        },
        {
          token: (/** @type {string} */ word) =>
            known.has(word.toUpperCase()) ? "keyword" : "identifier",
          regex: "\\w+",
        },
        { token: "paren", regex: "[()]" },
      ],
      comment: upTo("comment", "\\*/"),
      text: upTo("string", "'"),
      code: upTo("string", "\\$\\$"),
    };
  };
  return mode;
}
