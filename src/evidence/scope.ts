import { relative, resolve } from "node:path";
import { invalid } from "../core/errors.ts";
import { contains, realPath } from "../core/roots.ts";
import { isSecretPath } from "./secret-files.ts";

/** Where files may be read. All paths in it are real paths. */
export interface Scope {
  /** What a relative path starts from. Default: the current folder. */
  cwd?: string;
  /** For a caller who is not the user: only these folders, and no secret file in them even by name. */
  roots?: string[];
  /** Folders that are never read, such as the auth root. */
  closed?: string[];
}

export const isClosed = ({ closed = [] }: Scope, real: string): boolean =>
  closed.some((folder) => contains(folder, real));

/** A pipe, such as the shell's `<(command)`, has no real path. */
function realOrPipe(path: string): string | undefined {
  try {
    return realPath(path);
  } catch {
    return undefined;
  }
}

/** The full form of a path that the scope allows. Whether a refused path exists is not revealed. */
export function pathInScope(path: string, scope: Scope): string {
  const full = resolve(scope.cwd ?? "", path);
  const real = realOrPipe(full);
  if (real && isClosed(scope, real)) throw invalid(`${path} holds the credentials of NEXUS. Name another file.`);
  if (!scope.roots) return full;
  const root = real && scope.roots.find((folder) => contains(folder, real));
  if (!root) throw invalid(`${path} is outside the folders that may be read. Add its folder with --root.`);
  if (isSecretPath(relative(root, real))) throw invalid(`${path} is a secret file. Name another file.`);
  return real;
}
