import { execFileSync } from "node:child_process";

/** Tests of the command line run the built binary. */
export default function build() {
  execFileSync("./nexus", ["--version"], { stdio: ["ignore", "ignore", "inherit"] });
}
