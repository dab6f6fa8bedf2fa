import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { Prose, parseFields } from "../../core/fields.ts";
import { isLoopback } from "../../models/origins.ts";
import { protect } from "../../scrubber/scrub.ts";
import { Name } from "../spec.ts";
import type { Agent } from "../store/agent.ts";

/** How an agent is known to others. */
export const Card = z.object({
  lattice_id: z.string().check(z.regex(/^[\w.-]{1,64}$/, "must be up to 64 letters, digits and _.-")),
  name: Name,
  essence: Prose(300),
  mcp_uri: z.string().check(
    z.maxLength(200),
    z.refine((uri) => URL.canParse(uri) && isLoopback(new URL(uri)), "must be a loopback URL"),
  ),
});

export type Card = z.output<typeof Card>;

const Invite = z.extend(Card, { version: z.literal(1), token: z.string().check(z.regex(/^[\w-]{32,128}$/)) });

export type Invite = z.output<typeof Invite>;

export const essenceOf = ({ spec }: Agent): string => `Works as a ${spec.role}.`;

/** The token travels only in this file, so that no operation takes it or gives it. */
export function readInvite(path: string): Invite {
  let written: unknown;
  try {
    written = JSON.parse(readFileSync(path, "utf8"));
  } catch {
    throw invalid('That is no invite. "nexus agent share NAME" writes one.');
  }
  const invite = parseFields(Invite, written, { subject: "The invite" });
  protect(invite.token);
  return invite;
}

export const saveInvite = (path: string, invite: Invite): void =>
  writeFileAtomic.sync(path, JSON.stringify(invite), { mode: 0o600 });

export function writeInvite(agent: Agent, port: number): void {
  const { name, files, spec } = agent;
  const token = existsSync(files.invite) ? readInvite(files.invite).token : randomBytes(32).toString("base64url");
  const card = {
    lattice_id: spec.lattice_id,
    name,
    essence: essenceOf(agent),
    mcp_uri: `http://127.0.0.1:${port}/mcp`,
  };
  saveInvite(files.invite, { version: 1, ...card, token });
}
