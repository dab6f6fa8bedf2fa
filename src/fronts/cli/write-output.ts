import { writeFileSync } from "node:fs";
import { errorCode, invalid } from "../../core/errors.ts";

const FAULTS: Record<string, string> = {
  ENOENT: "its folder does not exist. Create it",
  ENOTDIR: "its folder does not exist. Create it",
  EISDIR: "it is a folder. Name a file",
  EACCES: "that is not permitted. Choose another place",
  EROFS: "that is not permitted. Choose another place",
};

/** Writes to the file that the user named, or to stdout for `-`. */
export function writeOutput(path: string, text: string): void {
  try {
    if (path === "-") process.stdout.write(text);
    else writeFileSync(path, text);
  } catch (error) {
    const fault = FAULTS[errorCode(error) ?? ""];
    throw fault ? invalid(`${path} cannot be written: ${fault}.`) : error;
  }
}
