// Checks the shipped schemas with Ajv in its strict mode, and writes the types that client.ts uses.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";

import Ajv from "ajv/dist/2020.js";
import { compile } from "json-schema-to-typescript";

const GOLDEN = "../storage/golden";
const FOR_THE_HOST = ["state", "record", "table"];
const PYTHON = process.env.PYTHON ?? "../../.venv/bin/python";
const REWRITE = `
import fileinput, cardrules
for line in fileinput.input(encoding="utf-8"):
    print(cardrules.to_json(cardrules.from_json(line)))
`;

// The schema is of what this release writes, so the golden documents are read and written again.
const files = fs
  .readdirSync(GOLDEN)
  .filter((name) => name.endsWith(".jsonl"))
  .map((name) => `${GOLDEN}/${name}`);
const documents = execFileSync(PYTHON, ["-c", REWRITE, ...files], { encoding: "utf8" })
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter((document) => !FOR_THE_HOST.includes(document.type));

fs.mkdirSync("build", { recursive: true });
for (const game of ["president", "king"]) {
  const path = `../../src/cardrules/schemas/${game}.schema.json`;
  const schema = JSON.parse(fs.readFileSync(path, "utf8"));
  const isValid = new Ajv({ strict: true }).compile(schema);
  const own = documents.filter((document) => document.game === game);
  assert(own.length > 0);
  for (const document of own) {
    assert(isValid(document), `The schema refuses ${JSON.stringify(document)}`);
    const { format, ...withoutFormat } = document;
    assert(!isValid(withoutFormat), `A ${document.type} passes without its format.`);
  }
  // The compiler then checks each real document against the types too.
  const samples = `export const samples: Document[] = ${JSON.stringify(own)};\n`;
  const types = await compile({ ...schema, title: "Document" }, game);
  fs.writeFileSync(`build/${game}.ts`, types + samples);
  console.log(`${game}: Ajv's strict mode accepts the schema and ${own.length} documents.`);
}
