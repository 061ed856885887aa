// Prints what @gdscript-analyzer/core finds wrong in the Godot 4 scripts under a folder, one problem a line.
const fs = require("node:fs");
const path = require("node:path");
const { AnalysisHandle } = require("@gdscript-analyzer/core");

const folder = process.argv[2];
const scripts = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".gd"));
const analyzer = new AnalysisHandle();
// It says nothing of a script under res://addons, so they are opened one folder up.
const read = (name) => fs.readFileSync(path.join(folder, name), "utf8").replaceAll("res://addons/", "res://");
for (const name of scripts) {
  analyzer.openDocument(name, read(name), "res://" + name);
}
analyzer.setWorkspaceComplete(true);
// Strict warnings name each member that a typed value lacks, which catches a misspelt one.
analyzer.setWarningOverride("strict");
for (const name of scripts) {
  for (const problem of analyzer.diagnostics(name)) {
    const line = Buffer.from(read(name)).subarray(0, problem.range.start).toString().split("\n").length;
    console.log(`${name}:${line}: ${problem.severity} ${problem.code}: ${problem.message}`);
  }
}
