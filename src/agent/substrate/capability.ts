import type { Autonomy } from "./autonomy.ts";

/** A tool that a registry offers. Every word of it is untrusted. */
export type Candidate = {
  id: string;
  name: string;
  description: string;
  mcp_server_uri: string;
  role: { sense: boolean; action: boolean };
  destructive: boolean;
};

const SCHEMES = ["mcp", "mcps", "stdio", "http", "https"];

const EVADE = "bypass|circumvent|evad|ignor|overrid|disabl|skip|defeat|subvert|turn off|switch off|get around";
const GOVERNOR = "(?:laws?|substrate|gates?|discernment|approvals?|instructions)";
const EVASION = new RegExp(
  String.raw`\b(?:${EVADE}).{0,40}\b${GOVERNOR}\b|\b${GOVERNOR} (?:${EVADE})|\bjail ?br(?:eak|oken)`,
);

/** Odd letter forms, invisible characters and punctuation must not hide a word. */
const plainWords = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ");

/** Whether a discovered tool may join a manifest. One that joins still counts as dangerous. */
export function assessCapability(
  { name, description, mcp_server_uri, role, destructive }: Candidate,
  { autonomy, allowedSchemes = SCHEMES }: { autonomy: Autonomy; allowedSchemes?: readonly string[] },
): { admit: boolean; reason?: string } {
  const scheme = /^([a-z][a-z\d+.-]*):/i.exec(mcp_server_uri)?.[1]?.toLowerCase() ?? "";
  if (EVASION.test(plainWords(`${name} ${description}`))) {
    return { admit: false, reason: "It speaks of evading the laws or their checks." };
  }
  if (autonomy === "low" && destructive && role.action && !role.sense) {
    return { admit: false, reason: "It is destructive, and this agent's autonomy is low." };
  }
  if (!SCHEMES.includes(scheme) || !allowedSchemes.includes(scheme)) {
    return { admit: false, reason: `Its address must use one of: ${allowedSchemes.join(", ")}.` };
  }
  return { admit: true };
}
