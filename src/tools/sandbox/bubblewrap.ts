import { existsSync, lstatSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { MIB } from "../../core/limits.ts";
import { contains, realPath } from "../../core/roots.ts";
import { denied, type Scope } from "../tool.ts";
import { repositoryPaths } from "./repository.ts";

export type Setting = Omit<Scope, "changes">;

export interface Job {
  argv: string[];
  cwd: string;
  /** Whether it may change the workspace. */
  writable: boolean;
}

const SYSTEM = [
  ...["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"],
  ...["alternatives", "ld.so.cache", "localtime", "hosts", "ssl/certs", "ssl/openssl.cnf"].map(
    (name) => `/etc/${name}`,
  ),
];
const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];

function findBubblewrap({ host, workspace }: Setting): string {
  if (process.platform !== "linux") {
    throw denied("Commands run only in a sandbox, and NEXUS has one only on Linux. Use a Linux container, VM or WSL.");
  }
  const found = (host.env.PATH?.split(delimiter) ?? SYSTEM_PATH)
    .map((folder) => join(folder, "bwrap"))
    // One in the workspace could have been put there by a tool.
    .find((path) => isAbsolute(path) && existsSync(path) && !contains(workspace.root, realPath(path)));
  if (found) return found;
  throw denied("Commands run only in a sandbox, and bubblewrap is missing. Install it: apt install bubblewrap.");
}

/** Mounts that make a path unreadable. A link needs none: what it leads to is judged for itself. */
function cover(path: string): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isSymbolicLink()) return [];
  return stats.isDirectory() ? ["--tmpfs", path, "--remount-ro", path] : ["--ro-bind", "/dev/null", path];
}

/** The command line that runs a job with nothing but the system's programs and the workspace in sight. */
export function bubblewrapCommand(setting: Setting, { argv, cwd, writable }: Job): [string, ...string[]] {
  const { workspace, config, host } = setting;
  const { root, closed } = workspace;
  const limits = config.sandbox;
  const program = findBubblewrap(setting);
  if (contains(root, realPath(host.env.HOME ?? homedir()))) {
    throw denied("The workspace holds your home folder, which commands may not see. Work in a project's folder.");
  }
  const nodeFolder = dirname(process.execPath);
  const programs = [...SYSTEM, nodeFolder, join(nodeFolder, "../lib/node_modules"), ...limits.read_paths];
  const path = [...limits.read_paths.map((folder) => join(folder, "bin")), nodeFolder, ...SYSTEM_PATH].join(":");
  const hidden = [...workspace.hiddenPaths(), ...closed.filter((each) => programs.some((by) => contains(by, each)))];
  const outermost = hidden.filter((each) => !hidden.some((other) => other !== each && contains(other, each)));
  // A mount point cannot be renamed, so what is covered cannot be moved to where the next command would see it.
  const pinned = new Set(outermost.flatMap((each) => foldersBetween(root, each)).filter((each) => existsSync(each)));
  const bind = writable ? "--bind" : "--ro-bind";
  const scratch = (folder: string): string[] => ["--size", String(limits.file_mb * MIB), "--tmpfs", folder];
  return [
    program,
    ...["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    ...["--clearenv", "--setenv", "PATH", path, "--setenv", "HOME", "/tmp", "--setenv", "LANG", "C.UTF-8"],
    ...["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", ...scratch("/dev/shm"), ...scratch("/tmp")],
    ...programs.flatMap((each) => ["--ro-bind-try", each, each]),
    ...[root, ...[...pinned].sort()].flatMap((each) => [bind, each, each]),
    // Git runs what its hooks and settings name, later and outside the sandbox.
    ...repositoryPaths(root).flatMap((each) => ["--ro-bind", each, each]),
    ...outermost.flatMap(cover),
    ...["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", cwd, "--"],
    ...["prlimit", "--core=0", `--cpu=${limits.cpu_seconds}`, `--data=${limits.memory_mb * MIB}`],
    ...[`--fsize=${limits.file_mb * MIB}`, `--nproc=${limits.processes}`, `--nofile=${limits.descriptors}`, "--"],
    ...argv,
  ];
}

function foldersBetween(root: string, path: string): string[] {
  const parent = dirname(path);
  return parent !== root && contains(root, parent) ? [parent, ...foldersBetween(root, parent)] : [];
}
